/** The window's sprites, drawn again from the shapes that game/ui/web/pictures.py records. */

import { el } from "./dom.js";
import { channels, theme, themeName } from "./theme.js";

/** @typedef {CanvasRenderingContext2D} Pen */

/**
 * @type {{common: Record<string, string>, themed: Record<string, Record<string, string>>,
 *   inks: string[], shapes: string[], animals: string[], brows: Record<string, number>,
 *   coats: Record<string, string>,
 *   palette: string[], padSymbols: string[], keyColours: string[], cheeseColour: string}}
 */
export let album;
/** @type {Map<string, HTMLCanvasElement>} */
const kept = new Map();
const MOST_KEPT = 600;

/** @param {typeof album} recorded */
export function installPictures(recorded) {
  album = recorded;
}

/** Makes a canvas, and returns its pen. @param {number} width */
export function newPen(width, height = width, alpha = true) {
  return /** @type {Pen} */ (el("canvas", { width, height }).getContext("2d", { alpha }));
}

/** @param {Pen} pen @param {string} colour @param {number} x @param {number} y @param {number} radius */
export function disc(pen, colour, x, y, radius) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 7);
  pen.fill();
}

/** Draws a line of that width, or discs for 0, or a polygon for -1. @param {Pen} pen @param {number[]} shape */
export function trace(pen, [width, ...at]) {
  pen.beginPath();
  for (let n = 0; n < at.length; n += width ? 2 : 3) {
    if (width) pen.lineTo(at[n], at[n + 1]);
    else {
      pen.moveTo(at[n], at[n + 1]);
      pen.arc(at[n], at[n + 1], at[n + 2], 0, 7);
    }
  }
  pen.lineCap = pen.lineJoin = "round";
  pen.lineWidth = width;
  if (width > 0) pen.stroke();
  else pen.fill();
}

/** Reads a number from each character. The odd ones are negative. @param {string} text */
const unpack = (text) => [...text].map((char) => char.charCodeAt(0) - 35).map((n) => (n % 2 ? -(n + 1) : n) / 2);

/** A runner's name may follow that of its hat, as in "hat-cap fox".
 * @param {string} name @param {number} size @param {string} tint @param {number} angle */
function draw(name, size, tint, angle) {
  const pen = newPen(size), [body, hat] = name.split(" ").reverse();
  pen.setTransform(size / 200, 0, 0, size / 200, size / 2, size / 2);
  pen.rotate((angle * Math.PI) / 180);
  paint(pen, body, tint);
  if (hat) {
    pen.translate(album.brows[body.replace(/-?1/, "")], 0);
    paint(pen, hat, tint);
  }
  return pen.canvas;
}

/** @param {Pen} pen @param {string} name @param {string} tint */
function paint(pen, name, tint) {
  const layers = unpack(album.themed[themeName][name] ?? album.common[name]);
  for (let at = 0, under = 0; at < layers.length; at += 2) {
    const [ink, share = 0] = album.inks[layers[at]].split(" "), added = channels(tint);
    const colour = channels(ink).map((value, n) => Math.round(value + (added[n] * +share) / 100));
    // In the window a clear ink replaces the one under it, so here it adds only what is missing.
    const alpha = parseInt(ink.slice(7) || "ff", 16) / 255;
    pen.fillStyle = pen.strokeStyle = `rgba(${colour},${(alpha - under) / (1 - under)})`;
    under = alpha % 1;
    trace(pen, unpack(album.shapes[layers[at + 1]]));
  }
}

/** Keeps a picture for the next frames. @param {string} key @param {() => HTMLCanvasElement} make */
export function cached(key, make) {
  let picture = kept.get(themeName + key);
  if (!picture) {
    if (kept.size >= MOST_KEPT) kept.clear();
    kept.set(themeName + key, (picture = make()));
  }
  return picture;
}

/** Returns a sprite, `size` pixels across and turned clockwise. @param {string} name @param {number} size */
export function sprite(name, size, tint = "#000000", angle = 0) {
  size = Math.max(1, Math.round(size));
  return cached(`${name} ${size}${tint}${angle}`, () => draw(name, size, tint, angle));
}

/** Centres a picture on whole pixels. @param {Pen} pen @param {HTMLCanvasElement} picture @param {number} x @param {number} y */
export function stamp(pen, picture, x, y) {
  pen.drawImage(picture, Math.round(x - picture.width / 2), Math.round(y - picture.height / 2));
}

/** Makes a sprite into an element, `size` CSS pixels across. @param {string} name @param {number} size */
export function picture(name, size, tint = theme.text, angle = 0) {
  const canvas = draw(name, Math.ceil(size * Math.max(2, devicePixelRatio)), tint, angle);
  canvas.style.width = `${size}px`;
  canvas.setAttribute("aria-hidden", "true");
  return canvas;
}
