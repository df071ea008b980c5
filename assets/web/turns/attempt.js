/** By turns, seconds only pace the picture, as in game/player/playing/turn_attempt.py. */

import { Attempt } from "../play/attempt.js";
import { route, trapped } from "../rules/route.js";
import { PRESS } from "../rules/run.js";
import { searchEscape, TURN_TICKS, TurnRun, WAIT } from "../rules/turns.js";

/** @import {State} from "../play/attempt.js" */

const BEAT_MS = 140, SEARCH_MS = 4;

/** Each press is one turn, and waits for those before it. Being caught does not end it. */
export class TurnAttempt extends Attempt {
  /** @param {import("../rules/maze.js").Maze} maze @param {State} state */
  constructor(maze, { inputs, assisted, undos = 0 }) {
    // It never counts as begun, since there is no clock for a pause to stop.
    super(maze, { style: "manual", inputs: [], tick: 0, assisted }, false);
    this.inputs = [...inputs];
    this.run = new TurnRun(maze, "manual", this.inputs);
    this.undos = undos;
    /** These ways have been asked for, and 0 is a wait. @type {number[]} */
    this.queue = [];
    /** A turn is shown in beats: the runner's step, and then any Minotaur's two. */
    this.beats = this.beatsATurn = maze.data.minotaur ? 3 : 1;
    /** @type {ReturnType<typeof searchEscape> | undefined} */
    this.search = undefined;
    /** It is null if there is no way on, and undefined until that is known. @type {number[][] | null | undefined} */
    this.escape = undefined;
    this.changed = () => {};
    this.playAgain();
  }

  /** @returns {State} */
  get state() {
    return { ...super.state, tick: this.ticks, undos: this.undos };
  }

  /** A turn counts as soon as it begins. */
  get ticks() {
    return TURN_TICKS * this.inputs.length;
  }

  get over() {
    return this.run.finished;
  }

  /** A turn is shown to its end before the player is told that it was a mistake. */
  get trapped() {
    return this.beats === this.beatsATurn && this.escape === null;
  }

  /** @param {number} now */
  update(now) {
    const passed = Math.max(0, now - this.now);
    this.now += passed;
    // The picture speeds up for a player who is ahead of it.
    if (!this.held) this.show((passed / BEAT_MS) * (1 + this.queue.length));
    this.think();
  }

  catchUp() {}

  release() {}

  letGo() {}

  /** @param {number} way @param {unknown} _style @param {number} now */
  press(way, _style, now) {
    this.update(now);
    this.queue.push(way);
    this.show(0);
  }

  /** Takes back the turn that was asked for last, and says whether there was one. */
  undo() {
    this.hurry();
    if (this.over || !this.inputs.pop()) return false;
    this.undos++;
    this.playAgain();
    this.changed();
    return true;
  }

  hurry() {
    this.show(this.beatsATurn * (1 + this.queue.length));
  }

  /** Afterwards, `news` holds every event of the run. */
  playAgain() {
    this.run = new TurnRun(this.run.maze, "manual", this.inputs);
    this.news = this.run.advance((this.time = this.ticks));
    this.search = this.escape = undefined;
  }

  /** Shows so many more beats of the turns that were asked for. @param {number} beats */
  show(beats) {
    for (;;) {
      const spent = Math.min(beats, this.beatsATurn - this.beats);
      this.beats = spent < beats ? this.beatsATurn : this.beats + spent;
      beats -= spent;
      this.time = this.ticks - TURN_TICKS * Math.max(0, 1 - this.beats);
      this.news.push(...this.run.advance(Math.floor(this.time)));
      if (this.run.over) this.queue = [];
      if (this.beats < this.beatsATurn || !this.queue.length) return;
      this.beginTurn(/** @type {number} */ (this.queue.shift()));
    }
  }

  /** A press into a wall is no turn. @param {number} way */
  beginTurn(way) {
    const { run } = this;
    if (way && !(run.maze.ways(run.cell, run.carried) & way)) {
      this.news.push({ kind: "bumped", cell: run.cell, side: way });
      return run._meetDoors([way], this.news);
    }
    this.inputs.push([run.tick, PRESS[way] ?? WAIT]);
    this.news.push(...run.advance(run.tick + 1));
    this.beats = 0;
    this.search = this.escape = undefined;
    this.changed();
  }

  /** Looks for a way on, for no longer than a frame can spare. */
  think() {
    const { maze, step, cell, carried, minotaur } = this.run, until = performance.now() + SEARCH_MS;
    if (step || this.escape !== undefined) return;
    if (minotaur === null) {
      if (trapped(maze, cell, carried)) this.escape = null;
      return;
    }
    this.search ??= searchEscape(maze, cell, carried, minotaur);
    do {
      const { done, value } = this.search.next();
      if (done) this.escape = value;
    } while (this.escape === undefined && performance.now() < until);
  }

  /** Gives the next steps of a shortest route, once they are known. @param {number} most */
  nextSteps(most) {
    const { maze, cell, carried, minotaur } = this.run;
    return minotaur === null ? route(maze, cell, carried, most) : this.escape?.slice(0, most);
  }
}
