/** A trail is what a runner leaves behind and has seen: the yarn, and the cells in the dark. */

import { OPPOSITE } from "../rules/maze.js";

/** @typedef {import("../rules/run.js").Stepped} Stepped */

export class Trail {
  /** @param {import("../rules/maze.js").Maze} maze */
  constructor(maze) {
    const { sight } = maze.data;
    this.maze = maze;
    this.sight = sight && sight < Math.hypot(maze.width, maze.height) ? sight : 0;
    this.seen = new Uint8Array(maze.cells.length).fill(+!this.sight);
    /** How often the yarn passes through each side of each cell. */
    this.yarn = new Uint16Array(maze.cells.length * 4);
    /** @type {Stepped[]} */
    this.steps = [];
    /** @type {Stepped | null} */
    this.unrolling = null;
    /** The yarn is laid as far as this cell. The rest is drawn in each frame. */
    this.anchor = maze.start;
    /** These cells have to be painted again. @type {Set<number>} */
    this.changed = new Set();
    this.seeFrom(maze.start);
  }

  /** @param {Stepped} step */
  begin(step) {
    this.arrive();
    this.seeFrom(step.target);
    const last = this.steps[this.steps.length - 1];
    const back = last?.origin === step.target && last.target === step.origin;
    if (back) this.lay(/** @type {Stepped} */ (this.steps.pop()), -1);
    [this.unrolling, this.anchor] = back ? [null, step.target] : [step, step.origin];
  }

  arrive() {
    if (!this.unrolling) return;
    this.steps.push(this.unrolling);
    this.lay(this.unrolling, 1);
    [this.unrolling, this.anchor] = [null, this.unrolling.target];
  }

  /** @param {Stepped} step @param {number} change */
  lay({ origin, target, direction }, change) {
    this.yarn[origin * 4 + Math.log2(direction)] += change;
    this.yarn[target * 4 + Math.log2(OPPOSITE[direction])] += change;
    this.changed.add(origin).add(target);
  }

  /** @param {number} cell */
  seeFrom(cell) {
    const { maze, sight, seen } = this, [x, y] = maze.point(cell);
    for (let row = Math.max(0, y - sight); row <= Math.min(maze.height - 1, y + sight); row++) {
      const reach = Math.floor(Math.sqrt(sight ** 2 - (row - y) ** 2)), base = row * maze.width;
      for (let at = base + Math.max(0, x - reach); at <= base + Math.min(maze.width - 1, x + reach); at++) {
        if (!seen[at]) this.changed.add(at);
        seen[at] = 1;
      }
    }
  }

  /** @param {number[]} place */
  hasSeen([x, y]) {
    return this.seen[Math.round(y) * this.maze.width + Math.round(x)] > 0;
  }
}
