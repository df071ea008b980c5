/** Classmates are ghosts whose inputs grow. Each plays a little behind its last line. */

import { turns } from "../play/extras.js";
import { mazeOf } from "../rules/maze.js";
import { Run } from "../rules/run.js";
import { joined, room } from "./room.js";

const MOST_TICKS_BEHIND = 70, MOST_TICKS_A_FRAME = 1000, FADE_MS = 3000;

export class Classmates {
  /** @param {import("../rules/maze.js").MazeData} data */
  constructor(data) {
    this.maze = mazeOf(data);
    /** @type {Map<string, {attempt: string, inputs: [number, string][], run: Run, reached: number, time: number, heardAt: number}>} */
    this.runners = new Map();
    this.playedAt = performance.now();
  }

  /** @param {import("./messages.js").Line[]} lines */
  hear(lines) {
    for (const { player, attempt, style = "manual", first = 0, tick = 0, inputs = [] } of lines) {
      let runner = this.runners.get(player);
      if (runner?.attempt !== attempt) {
        if (first) continue;
        const all = /** @type {[number, string][]} */ ([]);
        runner = { attempt, inputs: all, run: new (this.maze.data.turns ? turns.TurnRun : Run)(this.maze, style, all), reached: 0, time: -MOST_TICKS_BEHIND / 2, heardAt: 0 };
        this.runners.set(player, runner);
      }
      if (first > runner.inputs.length) continue;
      runner.inputs.push(...inputs.slice(runner.inputs.length - first));
      Object.assign(runner, { reached: tick, heardAt: performance.now() });
    }
  }

  ghosts() {
    const now = performance.now(), ticks = (now - this.playedAt) / 10, ghosts = [];
    this.playedAt = now;
    for (const [name, runner] of this.runners) {
      const look = room.news?.looks[name], { run, reached } = runner;
      const due = Math.max(runner.time + ticks, reached - MOST_TICKS_BEHIND);
      runner.time = Math.min(due, reached, runner.time + MOST_TICKS_A_FRAME);
      run.advance(Math.min(Math.floor(runner.time) + 1, reached));
      const isHere = look && name !== joined()?.name && now - runner.heardAt < FADE_MS;
      if (isHere) ghosts.push({ name, look, run, time: Math.max(0, runner.time) });
    }
    return ghosts;
  }
}
