/** An attempt turns real time into ticks and stamped inputs, as game/player/playing/attempt.py does. */

import { trapped } from "../rules/route.js";
import { PAUSE, PRESS, RELEASE, Run } from "../rules/run.js";

/** @typedef {import("../rules/run.js").Style} Style */
/** @typedef {{style: Style, inputs: import("../rules/run.js").Input[], tick: number, assisted: boolean, undos?: number}} State */

const TICK_MS = 10, SLEEP_MS = 500;
const wallLead = () => Date.now() - performance.now();

export class Attempt {
  /**
   * With `blind`, the clock runs from now, and a pause does not stop it.
   * @param {import("../rules/maze.js").Maze} maze @param {State} state @param {boolean} blind
   */
  constructor(maze, { style, inputs, tick, assisted }, blind) {
    this.inputs = [...inputs];
    this.run = new Run(maze, style, this.inputs);
    /** These events have not been shown yet. */
    this.news = this.run.advance(tick);
    /** The time is in ticks, with the fraction that makes motion smooth. */
    this.time = this.run.tick;
    this.blind = blind;
    this.assisted = assisted;
    this.begun = blind || inputs.length > 0;
    this.paused = this.held = false;
    /** The directions that are held down. @type {Set<number>} */
    this.down = new Set();
    this.now = performance.now();
    this.lead = wallLead();
    this.letGo();
  }

  /** @returns {State} */
  get state() {
    return { style: this.run.style, inputs: [...this.inputs], tick: this.run.tick, assisted: this.assisted };
  }

  get ticks() {
    return this.run.over ? this.run.tick : Math.floor(this.time);
  }

  get over() {
    return this.run.over;
  }

  get trapped() {
    return !this.run.over && trapped(this.run.maze, this.run.nextCell, this.run.nextCarried);
  }

  /** Plays on to a moment of `performance.now`. @param {number} now */
  update(now) {
    // That clock may stand still while a tablet sleeps, but the time of day does not.
    const lead = wallLead(), slept = this.blind && lead - this.lead > SLEEP_MS ? lead - this.lead : 0;
    const passed = Math.max(0, now - this.now) + slept;
    this.now = Math.max(now, this.now);
    this.lead = lead;
    if (this.begun && !this.held && (this.blind || !this.paused)) this.catchUp(this.time + passed / TICK_MS);
  }

  /** @param {number} time */
  catchUp(time) {
    if (time < this.time) return;
    this.time = time;
    // The tick in progress is played at once, so a new input belongs to the next one.
    this.news = this.news.concat(this.run.advance(Math.floor(time) + 1));
  }

  /** Gives the run a style, unless an input has already settled it. @param {Style} style */
  choose(style) {
    if (this.inputs.length) return false;
    const { maze, tick } = this.run;
    this.run = new Run(maze, style, this.inputs);
    this.run.advance(tick);
    return true;
  }

  /** @param {number} way @param {Style} style @param {number} now */
  press(way, style, now) {
    this.update(now);
    this.choose(style);
    // The clock starts with the first step, so a press into a wall costs nothing.
    const { run } = this, trial = this.begun ? [] : run.branch([[run.tick, PRESS[way]]]).advance(run.tick + 1);
    this.begun ||= trial.some((event) => event.kind === "stepped");
    if (!this.begun) this.news.push(...trial);
    else if (this.record(PRESS[way])) this.down.add(way);
  }

  /** @param {number} way @param {number} now */
  release(way, now) {
    this.update(now);
    if (this.down.delete(way)) this.record(RELEASE[way]);
  }

  /** Lets go of every key, and stops a glide. */
  letGo() {
    this.down.clear();
    if (this.inputs.length && this.inputs[this.inputs.length - 1][1] !== PAUSE) this.record(PAUSE);
  }

  /** @param {string} action */
  record(action) {
    return !this.run.over && this.inputs.push([this.run.tick, action]);
  }
}
