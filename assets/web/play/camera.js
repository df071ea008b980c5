/** The camera follows a runner on a critically damped spring, aimed a little ahead. */

const STIFFNESS = 8, LEAD_SECONDS = 0.33, TOP_SPEED = 17;

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Camera {
  /** @param {number[]} cells The maze's width and height. @param {boolean} dark */
  constructor(cells, dark) {
    this.cells = cells;
    this.dark = dark;
    this.view = [1, 1];
    /** The width of a cell, in pixels. */
    this.size = 1;
    this.zoom = 0;
    this.centre = [0, 0];
    this.speed = [0, 0];
    this.heading = [0, 0];
    /** The centre of cell (-1, -1) falls on this pixel. */
    this.origin = [0, 0];
    /** @type {number[] | null} */
    this.last = null;
  }

  /** Fits a view, in which a layout unit has `scale` pixels. @param {number[]} view @param {number} scale */
  frame(view, scale) {
    const fit = Math.min(view[0] / (this.cells[0] + 1), view[1] / (this.cells[1] + 1));
    const usual = fit >= (this.dark ? 16 : 9) * scale ? Math.min(fit, 84 * scale) : 25 * scale;
    const least = Math.min(usual, Math.max(fit, 9 * scale)), most = Math.max(usual, Math.min(...view) / 9);
    this.zoom = clamp(this.zoom, Math.floor(4 * Math.log(least / usual)), Math.ceil(4 * Math.log(most / usual)));
    this.size = Math.max(3, Math.floor(clamp(usual * Math.exp(this.zoom / 4), least, most)));
    this.view = view;
    this.last = null;
  }

  get showsAll() {
    return this.cells.every((cells, axis) => (cells + 1) * this.size <= this.view[axis]);
  }

  /** @param {number[]} place @returns {[number, number]} */
  toScreen(place) {
    return [this.origin[0] + (place[0] + 1) * this.size, this.origin[1] + (place[1] + 1) * this.size];
  }

  /** Says whether a place is in view, or within so many pixels of it. @param {number[]} place */
  shows(place, margin = this.size) {
    const at = this.toScreen(place);
    return at[0] > -margin && at[1] > -margin && at[0] < this.view[0] + margin && at[1] < this.view[1] + margin;
  }

  /** @param {number[]} place @param {number} seconds @param {boolean} lead */
  follow(place, seconds, lead) {
    const last = this.last ?? place, decay = Math.exp(-STIFFNESS * seconds);
    const jumped = Math.hypot(place[0] - last[0], place[1] - last[1]) > 1 + TOP_SPEED * seconds;
    const cut = !this.last || !this.shows(place, jumped ? -0.15 * Math.min(...this.view) : 0);
    for (const axis of [0, 1]) {
      const half = this.view[axis] / this.size / 2, cells = this.cells[axis];
      const margin = Math.min(2, (cells + 1) / 2 - half);
      const pace = lead && !jumped && seconds > 0 ? (place[axis] - last[axis]) / seconds : 0;
      this.heading[axis] = cut ? 0 : pace + (this.heading[axis] - pace) * Math.exp(-6 * seconds);
      const ahead = place[axis] + this.heading[axis] * LEAD_SECONDS;
      const target = margin <= 0 ? (cells - 1) / 2 : clamp(ahead, half - 1 - margin, cells - half + margin);
      const gap = cut ? 0 : this.centre[axis] - target, speed = cut ? 0 : this.speed[axis];
      const push = (speed + gap * STIFFNESS) * seconds;
      this.centre[axis] = target + (gap + push) * decay;
      this.speed[axis] = (speed - push * STIFFNESS) * decay;
      this.origin[axis] = Math.round(this.view[axis] / 2 - (this.centre[axis] + 1) * this.size);
    }
    this.last = place;
  }
}
