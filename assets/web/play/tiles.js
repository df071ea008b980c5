/** A tile is centred on a post, and covers a quarter of four cells. It follows ground/tiles.py. */

import { disc, newPen, trace } from "../common/pictures.js";
import { mix, theme } from "../common/theme.js";
import { DOWN, RIGHT } from "../rules/maze.js";

export const OUTSIDE = 16;
const BLOCK = 0;
const ARMS = [[0, -1], [1, 0], [0, 1], [-1, 0]];

/** @param {number} one @param {number} other @param {number} side */
const isWall = (one, other, side) => !(one & side) && !(one === other && one % OUTSIDE === BLOCK);

/** Makes the tiles of a size, each when it is first asked for. @param {number} size */
export function tilesOf(size) {
  /** @type {Map<number, HTMLCanvasElement>} */
  const drawn = new Map();
  /** @param {number[]} cells The top left, top right, bottom left and bottom right. @param {number} variant */
  return (cells, variant) => {
    const [a, b, c, d] = cells;
    const walls = [isWall(a, b, RIGHT), isWall(b, d, DOWN), isWall(c, d, RIGHT), isWall(a, c, DOWN)];
    const key = cells.reduce((sum, cell, at) => sum * 6 + (cell % OUTSIDE ? 4 : cell / 8) + +walls[at], variant);
    const tile = drawn.get(key) ?? drawTile(size, ARMS.filter((_, at) => walls[at]), cells, key);
    drawn.set(key, tile);
    return tile;
  };
}

/** @param {number} size @param {number[][]} arms @param {number[]} cells @param {number} seed */
function drawTile(size, arms, cells, seed) {
  const pen = newPen(size, size, false), { floor, wall, wall_side: side, wall_detail: detail, wall_style: style } = theme;
  const thick = Math.max(1, Math.round(theme.wall_width * size)), depth = Math.round(theme.wall_depth * size);
  const middle = ((size - thick) >> 1) + thick / 2, up = -(depth >> 1), shade = mix(wall, side, 0.45);
  /** @param {number} least @param {number} most */
  const between = (least, most) => least + (most - least) * (Math.abs(Math.sin(++seed) * 43758) % 1);
  /** @param {string} colour @param {number} shift */
  const band = (colour, shift, grow = 0) => {
    pen.strokeStyle = colour;
    for (const [dx, dy] of arms) {
      trace(pen, [thick + 2 * grow, middle, middle + shift, middle + dx * size, middle + shift + dy * size]);
    }
  };
  /** @param {number} kind @param {string} colour @param {number} shift */
  const quarters = (kind, colour, shift) => cells.forEach((cell, at) => {
    const edge = Math.floor(middle);
    pen.fillStyle = colour;
    if (cell === kind) pen.fillRect(edge - size * (1 - (at % 2)), edge + shift - size * +(at < 2), size, size);
  });

  pen.fillStyle = floor;
  pen.fillRect(0, 0, size, size);
  const pattern = size >= 14 && theme.floor_style, mark = (pen.fillStyle = theme.floor_mark);
  for (const at of pattern === "grid" ? [0, Math.floor(middle)] : []) {
    pen.fillRect(at, 0, Math.ceil(size / 90), size);
    pen.fillRect(0, at, size, Math.ceil(size / 90));
  }
  for (let at = 0; at < 4; at++) {
    if (pattern === "dots") disc(pen, mark, (at % 2) * size, (at >> 1) * size, size * 0.05);
    if (pattern === "pebbles") disc(pen, mark, between(0.05, 0.95) * size, between(0.05, 0.95) * size, between(0.012, 0.03) * size);
  }
  if (depth) band(mix(floor, "#000000", 0.14), up + depth + Math.max(1, depth >> 1));
  quarters(OUTSIDE, theme.backdrop, 0);
  for (let reach = Math.floor(size / 5), grow = reach; style === "glow" && grow > 0; grow--) {
    band(mix(floor, wall, 0.42 * (1 - grow / (reach + 1)) ** 2), 0, grow);
  }
  if (depth) band(side, up + depth);
  quarters(BLOCK, style === "glow" ? side : style === "outline" ? detail : wall, up);
  band(wall, up);
  if (style === "leafy" && size >= 14) {
    for (const [colour, radius, spread] of [[wall, 0.36, 0.3], [shade, 0.15, 0.3], [detail, 0.17, 0.27]]) {
      for (const [dx, dy] of arms) {
        for (const along of [0.08, 0.22, 0.37]) {
          const aside = between(-0.5, 0.5), reach = (along + between(-0.03, 0.02)) * size;
          const across = (aside + Math.sign(aside) / 2) * spread * thick;
          disc(pen, colour, middle + dx * reach + dy * across, middle + dy * reach + dx * across + (dy ? 0 : up), radius * thick);
        }
      }
    }
    for (let leaf = 0; leaf < 24; leaf++) {
      const [x, y] = [leaf & 1, (leaf >> 1) & 1].map((half) => ((half + between(0.1, 0.9)) * size) / 2);
      if (cells[leaf % 4] === BLOCK) disc(pen, leaf & 4 ? detail : shade, x, y, 0.15 * thick);
    }
  } else if ((style === "glow" || style === "outline") && thick >= 3) {
    band(detail, up, -Math.max(1, Math.floor(thick / (style === "glow" ? 3 : 5))));
  }
  return pen.canvas;
}
