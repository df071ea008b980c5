/** The ground is a canvas of its own, a little larger than the view, which the browser slides about. */

import { album, cached, newPen, sprite, stamp, trace } from "../common/pictures.js";
import { inkOn, theme } from "../common/theme.js";
import { clamp } from "./camera.js";
import { OUTSIDE, tilesOf } from "./tiles.js";

/** @typedef {import("../common/pictures.js").Pen} Pen */

/** These two are indexed by a direction's bit. @type {Record<number, number>} */
export const ANGLE = { 1: 270, 2: 0, 4: 90, 8: 180 };
/** @type {Record<number, number[]>} */
export const VECTOR = { 1: [0, -1], 2: [1, 0], 4: [0, 1], 8: [-1, 0] };
const SPARE_TILES = 3, MOST_MENDED = 400;
/** The moonlight in style.css has this colour too, so that it does not show on what is unseen. */
const NIGHT = [2, 10, 56];
/** @type {WeakMap<HTMLElement, string>} */
const slidTo = new WeakMap();

/** @param {number[]} place @param {number} way @param {number} cells */
export const towards = (place, way, cells) => place.map((at, axis) => at + cells * VECTOR[way][axis]);

/** @param {number} size */
export const yarnWidth = (size) => Math.max(2, Math.floor(size / 15) * 2);

/** The first pairs have a symbol each, and the rest their number. @param {number} pair @param {number} size */
export const pad = (pair, size) => cached(`pair${pair} ${size}`, () => {
  const pen = newPen(size), kind = pair % album.palette.length, symbol = album.padSymbols[pair];
  const ink = (pen.fillStyle = inkOn(album.palette[kind]));
  pen.drawImage(sprite(`pad${kind}`, size), 0, 0);
  pen.font = `700 ${size * 0.42}px Mazerun, sans-serif`;
  pen.textAlign = "center";
  if (symbol) stamp(pen, sprite(symbol, size / 2, ink), size / 2, size / 2);
  else pen.fillText(`${pair + 1}`, size / 2, size * 0.64, size * 0.56);
  return pen.canvas;
});

/** Fog fades from the corners that have been seen to the night at the others. @param {number[]} seen @param {number} size */
const fog = (seen, size) => cached(`fog${seen} ${size}`, () => {
  const pen = newPen(size), image = pen.createImageData(size, size), [a, b, c, d] = seen;
  for (let at = 0; at < size * size; at++) {
    const x = (at % size) / (size - 1), y = Math.floor(at / size) / (size - 1);
    const light = Math.min(1, 1.5 * ((a + (b - a) * x) * (1 - y) + (c + (d - c) * x) * y));
    image.data.set(NIGHT, 4 * at);
    image.data[4 * at + 3] = 255 * (1 - light * light * (3 - 2 * light));
  }
  pen.putImageData(image, 0, 0);
  return pen.canvas;
});

export class Ground {
  /** @param {import("./trail.js").Trail} trail @param {import("./camera.js").Camera} camera @param {Pen} pen */
  constructor(trail, camera, pen) {
    const { maze } = trail, { size, view, cells } = camera;
    this.trail = trail;
    this.camera = camera;
    this.pen = pen;
    this.size = size;
    this.tile = tilesOf(size);
    /** The canvas holds so many tiles across and down, from this corner on. */
    this.span = view.map((side, axis) => Math.min(cells[axis] + 1, Math.ceil(side / size) + 1 + 2 * SPARE_TILES));
    this.corner = [-Infinity, -Infinity];
    [pen.canvas.width, pen.canvas.height] = this.span.map((tiles) => tiles * size);
    pen.canvas.style.width = `${pen.canvas.width / devicePixelRatio}px`;
    /** @type {Map<number, () => HTMLCanvasElement>} */
    this.props = new Map([[maze.start, () => sprite("spool", size, theme.thread)]]);
    for (const cell of maze.exits) this.props.set(cell, () => sprite("exit", size));
    for (const [cell, way] of maze.gates) this.props.set(cell, () => sprite("gate", size, undefined, ANGLE[way]));
    maze.pairs.forEach((pair, number) => pair.forEach((cell) => this.props.set(cell, () => pad(number, size))));
  }

  /** Paints what has come near or has changed, and moves the canvas to where the camera has it. */
  update() {
    const { pen, size, span, corner: old, camera: { origin, cells }, trail: { changed, maze } } = this;
    const corner = (this.corner = old.map((at, axis) => {
      const wanted = Math.floor(-origin[axis] / size) - SPARE_TILES;
      return Math.abs(wanted - at) <= SPARE_TILES ? at : clamp(wanted, 0, cells[axis] + 1 - span[axis]);
    }));
    const [left, top] = corner, [across, down] = span, dx = left - old[0], dy = top - old[1];
    if (dx || dy) pen.setTransform(1, 0, 0, 1, -left * size, -top * size);
    if (changed.size > MOST_MENDED || Math.abs(dx) >= across || Math.abs(dy) >= down) this.paint(left, top, across, down);
    else {
      if (dx || dy) pen.drawImage(pen.canvas, old[0] * size, old[1] * size);
      if (dx) this.paint(dx > 0 ? left + across - dx : left, top, Math.abs(dx), down);
      if (dy) this.paint(left, dy > 0 ? top + down - dy : top, across, Math.abs(dy));
      for (const cell of changed) this.paint(...maze.point(cell), 2, 2);
    }
    changed.clear();
    slide(pen.canvas, origin[0] + left * size, origin[1] + top * size);
  }

  /** Paints some tiles with their yarn, props and fog. @param {number} left @param {number} top @param {number} columns @param {number} rows */
  paint(left, top, columns, rows) {
    const { pen, size, trail } = this, { width, height, cells, solid } = trail.maze;
    /** @param {number} x @param {number} y */
    const nearest = (x, y) => clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1);
    /** @param {number} x @param {number} y */
    const sides = (x, y) => (x < 0 || y < 0 || x >= width || y >= height || solid[nearest(x, y)] ? OUTSIDE : cells[nearest(x, y)]);
    /** @param {number} x @param {number} y */
    const seen = (x, y) => trail.seen[nearest(x, y)];
    /** @param {typeof seen} read @param {number} x @param {number} y */
    const four = (read, x, y) => [read(x - 1, y - 1), read(x, y - 1), read(x - 1, y), read(x, y)];
    /** @param {number} before @param {(x: number, y: number) => void} visit */
    const each = (before, visit) => {
      for (let y = top - before; y < top + rows && y <= height - before; y++) {
        for (let x = left - before; x < left + columns && x <= width - before; x++) if (x >= 0 && y >= 0) visit(x, y);
      }
    };
    pen.save();
    pen.beginPath();
    pen.rect(left * size, top * size, columns * size, rows * size);
    pen.clip();
    pen.fillStyle = trail.sight ? `rgb(${NIGHT})` : theme.backdrop;
    pen.fill();
    pen.strokeStyle = theme.thread;
    each(0, (x, y) => {
      if (!four(seen, x, y).includes(1)) return;
      pen.drawImage(this.tile(four(sides, x, y), ((x * x + y * y + x * y) >> 1) % 3), x * size, y * size);
    });
    each(1, (x, y) => {
      const cell = y * width + x, across = (x + 1) * size, down = (y + 1) * size;
      for (let bit = 0; bit < 4; bit++) {
        const [dx, dy] = VECTOR[1 << bit];
        if (trail.yarn[cell * 4 + bit]) trace(pen, [yarnWidth(size), across, down, across + (dx * size) / 2, down + (dy * size) / 2]);
      }
      const prop = trail.seen[cell] && this.props.get(cell);
      if (prop) stamp(pen, prop(), across, down);
    });
    if (trail.sight) {
      each(0, (x, y) => new Set(four(seen, x, y)).size > 1 && pen.drawImage(fog(four(seen, x, y), size), x * size, y * size));
    }
    pen.restore();
  }
}

/** Moves an element by the screen's own pixels. @param {HTMLElement} element @param {number} x @param {number} y */
export function slide(element, x, y) {
  const ratio = devicePixelRatio, transform = `translate(${Math.round(x) / ratio}px, ${Math.round(y) / ratio}px)`;
  if (slidTo.get(element) !== transform) slidTo.set(element, (element.style.transform = transform));
}
