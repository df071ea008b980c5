/** A view shows a run in three layers: the ground, the moonlight, and a canvas for all that moves. */

import { el } from "../common/dom.js";
import { album, disc, newPen, sprite, stamp, trace } from "../common/pictures.js";
import { readLook } from "../common/runners.js";
import { isCalm, theme } from "../common/theme.js";
import { DIRECTIONS, RIGHT } from "../rules/maze.js";
import { FASTEST, SLOWEST } from "../rules/run.js";
import { Camera, clamp } from "./camera.js";
import { Effects } from "./effects.js";
import { drawGhosts, drawNames, position } from "./ghosts.js";
import { ANGLE, Ground, pad, slide, towards, VECTOR, yarnWidth } from "./ground.js";
import { Trail } from "./trail.js";

/** @typedef {import("../rules/run.js").Run} Run */

const MOST_FLAGS = 12, MOST_LARGE_PADS = 40, FLAG_PHASES = 12;

export class View {
  /** @param {import("../rules/maze.js").Maze} maze @param {string} look */
  constructor(maze, look) {
    this.maze = maze;
    this.look = look;
    this.pen = newPen(1);
    this.trail = new Trail(maze);
    this.camera = new Camera([maze.width, maze.height], this.trail.sight > 0);
    this.ground = new Ground(this.trail, this.camera, newPen(1, 1, false));
    this.moonlight = el("div", { className: "moonlight", hidden: !this.trail.sight });
    this.layers = [this.ground.pen.canvas, this.moonlight, this.pen.canvas];
    this.effects = new Effects();
    this.exits = maze.data.exits.slice(0, MOST_FLAGS);
    this.facing = DIRECTIONS.find((way) => maze.cells[maze.start] & way) ?? RIGHT;
    this.angle = ANGLE[this.facing];
    this.scale = this.runnerSize = 1;
    this.drawnAt = this.bumpedAt = -1;
    /** When each key or cheese was picked up, by its cell. @type {Map<number, number>} */
    this.taken = new Map();
    /** @type {Map<string, import("./ghosts.js").Figure>} */
    this.figures = new Map();
    this.wish = { until: 0, door: 0, key: 0 };
    this.hint = { until: 0, steps: /** @type {number[][]} */ ([]) };
  }

  /** Gives the canvas a pixel for each of the screen's. @param {HTMLElement} stage */
  fit({ clientWidth, clientHeight }) {
    const { canvas } = this.pen, { camera } = this, ratio = devicePixelRatio;
    const view = [clientWidth, clientHeight].map((side) => Math.max(1, Math.round(side * ratio)));
    [canvas.width, canvas.height] = view;
    canvas.style.width = `${view[0] / ratio}px`;
    this.scale = ratio * clamp(Math.min(innerWidth / 960, innerHeight / 600), 1, 1.6);
    camera.frame(view, this.scale);
    this.figures.clear();
    this.ground = new Ground(this.trail, camera, this.ground.pen);
    this.moonlight.style.setProperty("--reach", `${((this.trail.sight + 0.8) * camera.size) / ratio}px`);
    this.runnerSize = Math.round(Math.max(camera.size * 0.95, Math.min(camera.size * 1.7, 24 * ratio)));
  }

  /** @param {import("../rules/run.js").RunEvent[]} events @param {number} now In seconds, or -Infinity for no effects. */
  follow(events, now) {
    const { maze, trail, effects } = this, lively = isCalm() ? -Infinity : now;
    for (const event of events) {
      if (event.kind === "stepped") {
        this.facing = event.direction;
        trail.begin(event);
      } else if (event.kind === "teleported") {
        trail.arrive();
        trail.seeFrom(event.landing);
        const colour = album.palette[maze.pairs.findIndex((pair) => pair.includes(event.origin)) % album.palette.length];
        effects.beam = { born: now, from: maze.point(event.origin), to: maze.point(event.landing), colour };
      } else if (event.kind === "scraped") {
        const wall = towards(maze.point(event.cell), event.side, 0.36);
        effects.burst(now, wall, ["#ff9614", "#ff9614", "#fff"], 6, isCalm() ? 0 : 3, 0.35);
      } else if (event.kind === "bumped") {
        [this.facing, this.bumpedAt] = [event.side, lively];
      } else if (event.kind === "locked") {
        this.wish = { ...event, until: now + 1.6 };
      } else if (event.kind === "foundKey" || event.kind === "foundCheese") {
        const colour = "key" in event ? album.keyColours[event.key] : album.cheeseColour;
        this.taken.set(event.cell, lively);
        effects.burst(lively, maze.point(event.cell), [colour, colour, "#fff"], 18, 7, 0.55);
      } else if (event.kind === "finished") {
        effects.burst(lively, maze.point(trail.unrolling?.target ?? trail.anchor), album.palette, 96, 14, 1.2);
      }
    }
  }

  /** @param {HTMLCanvasElement} picture @param {number[]} place */
  put(picture, place) {
    if (this.camera.shows(place, picture.width)) stamp(this.pen, picture, ...this.camera.toScreen(place));
  }

  /** @param {Run} run @param {number} time @param {import("./ghosts.js").Ghost[]} ghosts @param {number} now */
  draw(run, time, ghosts, now) {
    const { pen, camera, trail, maze } = this, { size } = camera, place = position(run, time);
    const seconds = clamp(now - this.drawnAt, 0, 0.1), anchor = maze.point(trail.anchor);
    this.drawnAt = now;
    camera.follow(place, seconds, !isCalm());
    const centre = camera.toScreen(place);
    this.ground.update();
    if (trail.sight) slide(this.moonlight, ...centre);
    pen.clearRect(0, 0, camera.view[0], camera.view[1]);
    pen.strokeStyle = theme.thread;
    if (Math.hypot(anchor[0] - place[0], anchor[1] - place[1]) <= 1) trace(pen, [yarnWidth(size), ...camera.toScreen(anchor), ...centre]);
    this.drawPieces(now);
    this.drawFlags(run, now);
    for (const [cell, way] of now < this.hint.until ? this.hint.steps : []) {
      const ahead = towards(maze.point(cell), way, 0.6);
      this.put(sprite("pointer", Math.max(8, size / 2), theme.route, ANGLE[way]), ahead);
    }
    const named = drawGhosts(this, ghosts);
    this.drawRunner(run, time, centre, seconds);
    drawNames(this, named, centre, now);
    this.effects.draw(pen, camera, now);
    if (now < this.wish.until) this.drawWish();
    if (!camera.showsAll && !run.over) this.drawPointer(place);
  }

  /** In tiny cells, the pieces and a few pads are drawn larger than life. @param {number} now */
  drawPieces(now) {
    const { maze, pen, camera, trail, taken } = this;
    const size = Math.round(Math.max(camera.size, Math.min(20 * this.scale, 1.7 * camera.size)));
    /** @param {number} cell */
    const shows = (cell) => trail.seen[cell] && camera.shows(maze.point(cell));
    /** @param {number} cell */
    const age = (cell) => Math.max(0, now - (taken.get(cell) ?? now));
    if (size > camera.size && maze.pads.size <= MOST_LARGE_PADS) {
      maze.pairs.forEach((pair, number) => pair.filter(shows).forEach((cell) => this.put(pad(number, size), maze.point(cell))));
    }
    for (const [cell, key] of maze.doors) {
      if (!shows(cell)) continue;
      const [x, y] = camera.toScreen(maze.point(cell)), swung = age(maze.keys[key]) / 0.45, narrow = Math.cos(1.36 * swung);
      if (swung && swung < 1) pen.drawImage(sprite(`door${key}`, size), x - size * (0.34 + 0.16 * narrow), y - size / 2, size * narrow, size);
      else stamp(pen, sprite(`${swung ? "open" : "door"}${key}`, size), x, y);
    }
    [...maze.keys, ...maze.cheese].forEach((cell, number) => {
      const popped = age(cell) / 0.3, side = size * (1 + 1.2 * popped), [x, y] = camera.toScreen(maze.point(cell));
      if (popped >= 1 || !shows(cell)) return;
      const bob = isCalm() ? 0 : size * 0.04 * Math.sin(3 * now + cell);
      pen.globalAlpha = 1 - popped;
      pen.drawImage(sprite(number < maze.keys.length ? `key${number}` : "cheese", size), Math.round(x - side / 2), Math.round(y + bob - side / 2), side, side);
      pen.globalAlpha = 1;
    });
  }

  /** A flag shows in the dark too, since it gives nothing of the way away. @param {Run} run @param {number} now */
  drawFlags(run, now) {
    const size = Math.max(this.camera.size * 1.6, 44 * this.scale), beat = isCalm() ? 0 : now;
    const raised = !this.maze.cheeseLeft(run.carried);
    for (const exit of this.exits) {
      if (raised) disc(this.pen, `${theme.accent}50`, ...this.camera.toScreen(exit), size * (0.36 + Math.sin(3 * beat) / 20));
      this.put(sprite(raised ? `flag${Math.floor(beat * 12) % FLAG_PHASES}` : "furled", size, theme.accent), exit);
    }
  }

  /** @param {Run} run @param {number} time @param {number[]} centre @param {number} seconds */
  drawRunner(run, time, [x, y], seconds) {
    const { pen, camera: { size }, scale } = this, { animal, fur } = readLook(this.look), [dx, dy] = VECTOR[this.facing];
    const bump = (this.drawnAt - this.bumpedAt) / 0.16, squash = bump < 1 ? 0.22 * Math.sin(Math.PI * bump) : 0;
    this.angle += (((((ANGLE[this.facing] - this.angle) % 360) + 540) % 360) - 180) * (1 - Math.exp(-40 * seconds));
    if (!run.latestStep && size < 24 * scale) disc(pen, `${theme.accent}70`, x, y, 20 * scale);
    const streak = run.step && !isCalm() ? ((SLOWEST - run.pace) / (SLOWEST - FASTEST)) ** 2 * size * 0.2 : 0;
    for (let at = 1; streak && at < 5; at++) disc(pen, `${theme.accent}48`, x - dx * at * streak, y - dy * at * streak, size * (0.3 - at / 25));
    const stride = run.step ? (Math.floor(time / 5) % 2 ? "1" : "-1") : "";
    pen.translate(Math.round(x + (dx * squash * size) / 2), Math.round(y + (dy * squash * size) / 2));
    pen.scale(1 - squash * (dx ? 1 : -1), 1 - squash * (dy ? 1 : -1));
    pen.rotate((Math.round(this.angle / 15) * Math.PI) / 12);
    stamp(pen, sprite(animal + stride, this.runnerSize, fur), 0, 0);
    pen.resetTransform();
  }

  /** A door says in a speech bubble which key it wants. */
  drawWish() {
    const { pen, camera, wish } = this, size = Math.max(56 * this.scale, camera.size * 1.3);
    const [x, y] = camera.toScreen(this.maze.point(wish.door)), top = Math.max(size / 2, y - camera.size * 0.3 - size / 2);
    stamp(pen, sprite("wish", size), x, top);
    stamp(pen, sprite(`key${wish.key}`, size * 0.62), x, top - size / 10);
  }

  /** Points from the edge of the view to the nearest goal, unless that is in view. @param {number[]} place */
  drawPointer(place) {
    const { pen, camera, maze, scale } = this, [width, height] = camera.view;
    const cheese = maze.cheese.filter((cell) => this.trail.seen[cell] && !this.taken.has(cell)).map((cell) => maze.point(cell));
    /** @param {number[]} goal */
    const distance = ([x, y]) => Math.hypot(x - place[0], y - place[1]);
    const goal = (cheese.length ? cheese : this.exits).reduce((a, b) => (distance(b) < distance(a) ? b : a));
    if (camera.shows(goal, 0)) return;
    const [dx, dy] = camera.toScreen(goal).map((at, axis) => at - camera.view[axis] / 2), turn = Math.atan2(dy, dx);
    const reach = Math.min((width / 2 - 38 * scale) / Math.abs(dx), (height / 2 - 38 * scale) / Math.abs(dy));
    const x = width / 2 + dx * reach, y = height / 2 + dy * reach, angle = Math.round((turn * 36) / Math.PI) * 5;
    for (const [size, ink] of [[30, "#221a26"], [22, theme.accent]]) {
      stamp(pen, sprite("pointer", size * scale, ink, angle), x + 21 * scale * Math.cos(turn), y + 21 * scale * Math.sin(turn));
    }
    disc(pen, theme.panel, x, y, 17 * scale);
    if (cheese.length) stamp(pen, sprite("cheese", 28 * scale), x, y);
    else stamp(pen, sprite("flag0", 44 * scale, theme.accent), x - 7 * scale, y + 10 * scale);
  }
}
