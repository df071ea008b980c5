/** The Minotaur has a layer of his own, for his two hops, the walls that he butts, and whom he has caught. */

import { newPen, sprite, stamp } from "../common/pictures.js";
import { readLook } from "../common/runners.js";
import { isCalm } from "../common/theme.js";
import { clamp } from "../play/camera.js";
import { ANGLE, towards } from "../play/ground.js";
import { View } from "../play/view.js";
import { DOWN, LEFT, RIGHT, UP } from "../rules/maze.js";

const TOSS_SECONDS = 0.7, ON_HIS_HEAD = 0.56;

/** Returns the way that he tries first, which is where he looks and what he butts. @param {number[]} him @param {number[]} runner */
function wantedWay([x, y], [toX, toY]) {
  if (x !== toX) return x < toX ? RIGHT : LEFT;
  return y === toY ? 0 : y < toY ? DOWN : UP;
}

export class TurnView extends View {
  /** @param {import("../rules/maze.js").Maze} maze @param {string} look */
  constructor(maze, look) {
    super(maze, look);
    this.over = newPen(1);
    this.layers.push(this.over.canvas);
    /** The runner has sat on his head since then, or else it is 0. */
    this.caughtAt = 0;
  }

  /** @param {HTMLElement} stage */
  fit(stage) {
    super.fit(stage);
    const { canvas } = this.over;
    [canvas.width, canvas.height] = this.camera.view;
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
  }

  /** Shows a run afresh, but what has been seen stays seen. @param {import("../rules/run.js").RunEvent[]} events */
  rewind(events) {
    const { trail } = this;
    for (const step of trail.steps.splice(0)) trail.lay(step, -1);
    [trail.unrolling, trail.anchor] = [null, this.maze.start];
    this.taken.clear();
    this.follow(events, -Infinity);
  }

  /** @param {Parameters<View["drawRunner"]>} values */
  drawRunner(...values) {
    if (!this.caughtAt) super.drawRunner(...values);
  }

  /** @param {string} name @param {number} size @param {number[]} place @param {string} [tint] */
  putOver(name, size, place, tint, angle = 0) {
    const [x, y] = this.camera.toScreen(place);
    stamp(this.over, sprite(name, size, tint, angle), x, y);
  }

  /** @param {import("./attempt.js").TurnAttempt} attempt @param {number} now */
  drawMinotaur({ run, beats }, now) {
    if (run.minotaur === null) return;
    const { maze, camera, trail } = this, step = run.latestStep, runner = maze.point(run.nextCell);
    const path = (step?.chase ?? Array(3).fill(run.minotaur)).map((cell) => maze.point(cell));
    const hops = clamp(beats - 1, 0, 2), hop = Math.min(Math.floor(hops), 1), share = hops - hop;
    const place = path[hop].map((at, axis) => at + (path[hop + 1][axis] - at) * share), way = wantedWay(place, runner);
    const moves = wantedWay(path[hop], path[hop + 1]), swing = isCalm() ? 0 : Math.sin(Math.PI * share);
    const isStuck = step && way && !moves && hops > 0 && !run.finished;
    this.caughtAt = run.caught && !way ? this.caughtAt || now : 0;
    this.over.clearRect(0, 0, camera.view[0], camera.view[1]);
    for (let at = 0; at < hops; at++) {
      const went = wantedWay(path[at], path[at + 1]);
      if (went && trail.hasSeen(path[at]) && `${path[at]}` !== `${runner}`) this.putOver("hoofprints", camera.size, path[at], undefined, ANGLE[went]);
    }
    // Where the runner has not yet seen the maze, his eyes still tell where he is.
    const face = !trail.hasSeen(place) ? "eyes" : isStuck ? "cross" : this.caughtAt ? "glad" : "keen";
    const spot = isStuck ? towards(place, way, 0.24 * swing) : towards(place, UP, moves && 0.22 * swing);
    this.putOver(face + way, this.runnerSize * 1.1, spot);
    if (isStuck) this.drawTemper(place, way, isCalm() ? 0.5 : (now * 1.3) % 1);
    if (this.caughtAt) this.drawTossed(place, isCalm() ? 1 : Math.min((now - this.caughtAt) / TOSS_SECONDS, 1));
  }

  /** Draws a star on the wall that he has butted, and the steam from his ears. @param {number[]} place @param {number} way @param {number} age */
  drawTemper(place, way, age) {
    const { size } = this.camera, [x, y] = place;
    if (this.trail.hasSeen(place)) this.putOver("bang", size * 0.42, towards(place, way, 0.52));
    for (const side of [-1, 1]) this.putOver("steam", size * (0.2 + Math.round(age * 5) / 28), [x + side * (0.44 + age / 6), y - 0.3 - age / 3]);
  }

  /** A caught runner somersaults onto his head. @param {number[]} place @param {number} share */
  drawTossed(place, share) {
    const { animal, fur } = readLook(this.look), height = ON_HIS_HEAD * share + 0.8 * Math.sin(Math.PI * share);
    this.putOver(animal, this.runnerSize * 0.8, towards(place, UP, height), fur, (Math.round(48 * share) * 15) % 360);
  }
}
