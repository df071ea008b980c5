/** Classmates run as ghosts, each under a name tag if there is room for one. */

import { newPen, sprite, stamp } from "../common/pictures.js";
import { readLook } from "../common/runners.js";
import { inkOn } from "../common/theme.js";
import { DIRECTIONS, RIGHT } from "../rules/maze.js";
import { clamp } from "./camera.js";
import { ANGLE, VECTOR } from "./ground.js";

/** @typedef {import("../rules/run.js").Run} Run */
/** @typedef {{name: string, look: string, run: Run, time: number}} Ghost */

const SHY_SECONDS = 0.4, LONGEST_NAME = 14;

/** Returns a runner's place in cells, between two ticks. @param {Run} run @param {number} time */
export function position({ latestStep: step, maze, cell }, time) {
  if (step?.kind !== "stepped" || time >= step.tick + step.ticks) return maze.point(cell);
  const done = Math.max(0, time - step.tick) / step.ticks;
  const place = maze.point(step.origin), way = VECTOR[step.direction];
  place[0] += way[0] * done;
  place[1] += way[1] * done;
  return place;
}

/** A quarter turn loses nothing, and is far quicker than drawing.
 * @param {string} animal @param {number} size @param {string} fur @param {number} angle */
function body(animal, size, fur, angle) {
  const pen = newPen(size);
  pen.globalAlpha = 0.6;
  pen.translate(size / 2, size / 2);
  pen.rotate((angle * Math.PI) / 180);
  pen.drawImage(sprite(animal, size, fur), -size / 2, -size / 2);
  return pen.canvas;
}

/** @param {string} name @param {number} size @param {string} colour */
function nameTag(name, size, colour) {
  const letters = [...name], text = letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
  const pen = newPen(1, Math.round(size * 1.3)), font = (pen.font = `700 ${size}px Mazerun, sans-serif`);
  const width = Math.min(pen.measureText(text).width, 7 * size);
  pen.canvas.width = width + size / 2;
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 8 * size, 2 * size);
  Object.assign(pen, { font, fillStyle: inkOn(colour) }).fillText(text, size / 4, size, width);
  return pen.canvas;
}

/** A figure keeps one ghost's pictures, so that a frame need not look any of them up. */
export class Figure {
  /** @param {Ghost} ghost @param {number} size @param {number} scale */
  constructor({ name, look }, size, scale) {
    const { animal, fur } = readLook(look);
    this.look = look;
    this.bodies = Object.fromEntries(DIRECTIONS.map((way) => [way, body(animal, size, fur, ANGLE[way])]));
    this.tag = nameTag(name, Math.round(14 * scale), fur);
    this.width = this.tag.width;
    this.height = this.tag.height;
    this.x = this.y = this.awayUntil = 0;
  }
}

/** Returns the figures that should have their names. @param {import("./view.js").View} view @param {Ghost[]} ghosts */
export function drawGhosts({ pen, camera, trail, runnerSize, scale, figures }, ghosts) {
  const named = [];
  for (const ghost of ghosts) {
    const { name, look, run, time } = ghost, place = position(run, time);
    if (!camera.shows(place, 0) || !trail.hasSeen(place)) continue;
    let figure = figures.get(name);
    if (figure?.look !== look) figures.set(name, (figure = new Figure(ghost, runnerSize, scale)));
    const [x, y] = camera.toScreen(place);
    pen.drawImage(figure.bodies[run.latestStep?.direction ?? RIGHT], Math.round(x - runnerSize / 2), Math.round(y - runnerSize / 2));
    figure.x = x;
    figure.y = y;
    if (name && !run.over) named.push(figure);
  }
  return named;
}

/** In a crush only the earlier ghosts get their names, and none covers the player.
 * @param {import("./view.js").View} view @param {Figure[]} named @param {number[]} own @param {number} now */
export function drawNames({ pen, camera, runnerSize }, named, own, now) {
  const taken = [{ x: own[0], y: own[1], width: runnerSize * 0.8, height: runnerSize * 0.8 }];
  /** @param {number} x @param {number} y @param {Figure} tag */
  const isFree = (x, y, { width, height }) =>
    y > height / 2 && taken.every((box) => 2 * Math.abs(box.x - x) >= box.width + width || 2 * Math.abs(box.y - y) >= box.height + height);
  for (const figure of named) {
    const { width, height } = figure, x = clamp(figure.x, width / 2, camera.view[0] - width / 2);
    const above = figure.y - (runnerSize + height) / 2, y = isFree(x, above, figure) ? above : above + runnerSize + height;
    // A name that had no room stays away for a moment, so that it does not flicker.
    if (y !== above && !isFree(x, y, figure)) figure.awayUntil = now + SHY_SECONDS;
    else if (now >= figure.awayUntil) {
      stamp(pen, figure.tag, x, y);
      taken.push({ x, y, width, height });
    }
  }
}
