/** The rules of movement. They mirror game/rules/run.py, and a test holds the two equal. */

import { DIRECTIONS, DOWN, LEFT, OPPOSITE, RIGHT, UP, WAY_NAMED } from "./maze.js";

/** @typedef {import("./maze.js").Maze} Maze */
/** @typedef {"manual" | "glide"} Style */
/** @typedef {[tick: number, action: string]} Input An action is "+up", "-up" and so on, or PAUSE. */
/**
 * A step begins on `tick` and takes `ticks`. It enters `target` and ends on `landing`.
 * @typedef {{kind: "stepped" | "waited", tick: number, ticks: number, origin: number, direction: number,
 *   target: number, landing: number, carried: number, chase: number[]}} Stepped
 */
/**
 * @typedef {Stepped
 *   | {kind: "scraped" | "bumped", cell: number, side: number}
 *   | {kind: "locked", door: number, key: number}
 *   | {kind: "foundKey", cell: number, key: number}
 *   | {kind: "foundCheese", cell: number, left: number}
 *   | {kind: "passedGate" | "caught", cell: number}
 *   | {kind: "teleported", origin: number, landing: number}
 *   | {kind: "finished" | "timedOut", ticks: number}} RunEvent
 */

export const TICKS_PER_SECOND = 100;
export const MAX_TICKS = 24 * 60 * 60 * TICKS_PER_SECOND;
export const SLOWEST = 16, FASTEST = 6;
export const PAUSE = "pause";
/** @type {Record<number, string>} */
export const PRESS = { [UP]: "+up", [RIGHT]: "+right", [DOWN]: "+down", [LEFT]: "+left" };
/** @type {Record<number, string>} */
export const RELEASE = { [UP]: "-up", [RIGHT]: "-right", [DOWN]: "-down", [LEFT]: "-left" };

/** @param {number} way */
const otherAxis = (way) => (way & (UP | DOWN) ? LEFT | RIGHT : UP | DOWN);

/** A runner in a maze. `inputs` may grow while it runs, stamped `tick` or later. */
export class Run {
  /** @param {Maze} maze @param {Style} style @param {Input[]} inputs */
  constructor(maze, style, inputs) {
    this.maze = maze;
    this.style = style;
    this.inputs = inputs;
    /** The next tick to happen, which is also the time so far. */
    this.tick = 0;
    this.cell = maze.start;
    this.carried = 0;
    /** The step under way. @type {Stepped | null} */
    this.step = null;
    /** @type {Stepped | null} */
    this.latestStep = null;
    this.pace = SLOWEST;
    this.finished = false;
    this.over = false;
    this.limit = (maze.data.time_limit ?? 0) * TICKS_PER_SECOND || MAX_TICKS;
    // These three are sums of directions.
    this.held = 0;
    this._pending = 0;
    this._lastUsed = 0;
    this._byLatestPress = DIRECTIONS;
    this._wayBack = 0;
    this._moving = false;
    this._applied = 0;
    this._glides = style === "glide";
  }

  /**
   * Makes an independent copy. Any `inputs` replace those that it has yet to apply.
   * @param {Input[]} [inputs] @returns {Run}
   */
  branch(inputs) {
    return Object.assign(Object.create(Object.getPrototypeOf(this)), this, inputs && { inputs, _applied: 0 });
  }

  /** The cell in which the runner next has a choice. */
  get nextCell() {
    return this.step ? this.step.landing : this.cell;
  }

  get nextCarried() {
    return this.step ? this.step.carried : this.carried;
  }

  /** Plays every tick before `until`, a whole number. @param {number} until */
  advance(until) {
    /** @type {RunEvent[]} */
    const events = [];
    until = Math.min(until, this.limit);
    while (this.tick < until && !this.over) {
      if (!this.step) {
        this._applyInputs(this.tick);
        this._atCentre(until, events);
      }
      if (this.step) {
        const arrival = this.step.tick + this.step.ticks;
        this.tick = Math.min(arrival, until);
        if (arrival <= until) this._arrive(this.step, events);
      }
    }
    this._applyInputs(this.tick - 1);
    if (this.tick >= this.limit && !this.over) {
      this.over = true;
      events.push({ kind: "timedOut", ticks: this.tick });
    }
    return events;
  }

  /** @param {number} tick */
  _applyInputs(tick) {
    while (this._applied < this.inputs.length && this.inputs[this._applied][0] <= tick) {
      const action = this.inputs[this._applied++][1];
      const way = WAY_NAMED[action.slice(1)];
      if (action === PRESS[way]) {
        this.held |= way;
        this._pending |= way;
        this._lastUsed &= otherAxis(way);
        this._byLatestPress = [way, ...this._byLatestPress.filter((other) => other !== way)];
      } else if (action === RELEASE[way]) {
        this.held &= ~way;
      } else if (action === PAUSE) {
        this.held = this._pending = 0;
        this.pace = SLOWEST;
        this._moving = false;
      }
    }
  }

  /** @param {number} until @param {RunEvent[]} events */
  _atCentre(until, events) {
    const pressed = this._pending;
    this._pending = 0;
    const sides = this.maze.ways(this.cell, this.carried);
    const live = this._glides
      ? this._byLatestPress.filter((way) => pressed & way)
      : this._liveKeys(this.held | pressed);
    const way = this._glides ? this._glide(live, sides) : this._steer(live, sides, events);
    if (way) {
      this._beginStep(way, events);
      return;
    }
    if (pressed || this._moving) {
      if (live.length) events.push({ kind: "bumped", cell: this.cell, side: live[0] });
      this._meetDoors(live, events);
    }
    // A tap may have masked a held key on this tick. Otherwise nothing changes before an input.
    const nextStamp = this.inputs[this._applied]?.[0] ?? this.limit;
    this._stand(pressed ? 1 : Math.min(until, nextStamp) - this.tick);
  }

  /**
   * Finds the locked doors in the way. A glide has no key pressed, so any way counts.
   * @param {number[]} live @param {RunEvent[]} events
   */
  _meetDoors(live, events) {
    for (const way of this._glides && !live.length ? DIRECTIONS : live) {
      if (!(this.maze.cells[this.cell] & way)) continue;
      const door = this.maze.beside(this.cell, way);
      const key = this.maze.wantedKey(door, this.carried);
      if (key !== null) events.push({ kind: "locked", door, key });
    }
  }

  /** Picks the keys that steer: at most one of each axis, the latest first. @param {number} keys */
  _liveKeys(keys) {
    const live = [];
    for (const way of this._byLatestPress) {
      if (keys & way) {
        live.push(way);
        keys &= otherAxis(way);
      }
    }
    return live;
  }

  /** @param {number[]} live @param {number} sides @param {RunEvent[]} events */
  _steer(live, sides, events) {
    let choice = 0;
    for (const way of live) {
      if (sides & way && (!choice || choice === this._wayBack)) choice = way;
    }
    if (!choice) return 0;
    if (choice === this._wayBack && !this.maze.pads.has(this.maze.beside(this.cell, choice))) {
      this.pace = SLOWEST;
    }
    for (const way of live) {
      if (way !== choice && !(this._lastUsed & way)) {
        this.pace = Math.min(SLOWEST, this.pace + 1);
        events.push({ kind: "scraped", cell: this.cell, side: way });
      }
    }
    this._lastUsed = (this._lastUsed & otherAxis(choice)) | choice;
    return choice;
  }

  /** @param {number[]} pressed @param {number} sides */
  _glide(pressed, sides) {
    const onward = this._moving && this._wayBack ? sides & ~this._wayBack : 0;
    return pressed.find((way) => sides & way) ?? (DIRECTIONS.includes(onward) ? onward : 0);
  }

  /** @param {number} direction @param {RunEvent[]} events */
  _beginStep(direction, events) {
    const { tick, pace: ticks, cell: origin } = this;
    const target = this.maze.beside(origin, direction);
    const [landing, carried] = this.maze.enter(target, this.carried);
    this.step = { kind: "stepped", tick, ticks, origin, direction, target, landing, carried, chase: [] };
    this.latestStep = this.step;
    events.push(this.step);
    this._wayBack = OPPOSITE[direction];
    this._moving = true;
    if (!this._glides && this.pace > FASTEST) this.pace -= 1;
  }

  /** @param {number} ticks */
  _stand(ticks) {
    this.tick += ticks;
    this._moving = false;
    this.pace = Math.min(SLOWEST, this.pace + ticks);
    if (this.pace === SLOWEST) this._wayBack = 0;
  }

  /** @param {Stepped} step @param {RunEvent[]} events */
  _arrive(step, events) {
    const { maze } = this;
    const cell = (this.cell = step.landing);
    const found = step.carried ^ this.carried;
    this.step = null;
    if (cell !== step.target) {
      this._wayBack = 0;
      events.push({ kind: "teleported", origin: step.target, landing: cell });
    } else if (maze.isFinish(cell, this.carried)) {
      this.finished = this.over = true;
      events.push({ kind: "finished", ticks: this.tick });
    } else if (found) {
      // Turning round at a pick-up costs no pace, or the perfect time would not hold.
      this.carried = step.carried;
      this._wayBack = 0;
      events.push(
        found & maze.allKeys
          ? { kind: "foundKey", cell, key: maze.keys.indexOf(cell) }
          : { kind: "foundCheese", cell, left: maze.cheeseLeft(this.carried) },
      );
    } else if (maze.gates.has(cell)) {
      events.push({ kind: "passedGate", cell });
    }
  }
}
