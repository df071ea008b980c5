/** A built maze, and where it lets a runner go. It mirrors `Terrain` in game/maze/pieces.py. */

/** @typedef {[x: number, y: number]} Point */

/**
 * What `web_maze` in game/formats/export/web_maze.py writes.
 * @typedef {object} MazeData
 * @property {string} name
 * @property {string} author
 * @property {string} description
 * @property {number} width
 * @property {number} height
 * @property {string[]} cells Rows with a hex digit for each cell: the sum of its open sides.
 * @property {string[] | null} solid Rows with a 1 for each cell outside the level's shape.
 * @property {Point} start
 * @property {Point[]} exits
 * @property {[Point, Point][]} teleports
 * @property {Point[][]} keys For each key, its point and then its doors'.
 * @property {Point[]} cheese
 * @property {[x: number, y: number, way: string][]} gates
 * @property {Point | null} minotaur
 * @property {boolean} turns
 * @property {string | null} theme
 * @property {number | null} sight
 * @property {number | null} time_limit In seconds.
 * @property {number} route_steps
 * @property {number} perfect_ticks
 * @property {Record<string, number>} medals The slowest time for each medal, the best one first.
 * @property {string} fingerprint
 */

/** A direction is the bit that a cell sets when that side is open. */
export const UP = 1, RIGHT = 2, DOWN = 4, LEFT = 8;
export const DIRECTIONS = [UP, RIGHT, DOWN, LEFT];
/** @type {Record<number, number>} */
export const OPPOSITE = { [UP]: DOWN, [RIGHT]: LEFT, [DOWN]: UP, [LEFT]: RIGHT };
/** @type {Record<string, number>} */
export const WAY_NAMED = { up: UP, right: RIGHT, down: DOWN, left: LEFT };

/** @param {string[]} rows */
function readDigits(rows) {
  const digits = rows.join("");
  return new Uint8Array(digits.length).map((_, cell) => parseInt(digits[cell], 16));
}

/**
 * A cell is one number, y * width + x. What a runner carries is one number too: a bit for each
 * key, and above those a bit for each cheese.
 */
export class Maze {
  /** @param {MazeData} data */
  constructor(data) {
    /** @param {Point} point */
    const cell = ([x, y]) => y * data.width + x;
    this.data = data;
    this.width = data.width;
    this.height = data.height;
    /** For each cell, the sum of its open sides. */
    this.cells = readDigits(data.cells);
    /** For each cell, 1 if it is outside the level's shape. */
    this.solid = data.solid ? readDigits(data.solid) : new Uint8Array(this.cells.length);
    this.start = cell(data.start);
    this.exits = new Set(data.exits.map(cell));
    this.pairs = data.teleports.map((pair) => pair.map(cell));
    /** Where each pad leads. @type {Map<number, number>} */
    this.pads = new Map();
    for (const [one, other] of this.pairs) this.pads.set(one, other).set(other, one);
    /** The cell of each key. */
    this.keys = data.keys.map((lock) => cell(lock[0]));
    /** The number of each door's key. @type {Map<number, number>} */
    this.doors = new Map();
    data.keys.forEach((lock, key) => lock.slice(1).forEach((at) => this.doors.set(cell(at), key)));
    this.cheese = data.cheese.map(cell);
    /** The direction of each gate. */
    this.gates = new Map(data.gates.map(([x, y, way]) => [cell([x, y]), WAY_NAMED[way]]));
    /** The bit that a runner gains on each cell with a key or a cheese. */
    this.pickups = new Map([...this.keys, ...this.cheese].map((at, bit) => [at, 1 << bit]));
    this.everything = (1 << this.pickups.size) - 1;
    this.allKeys = (1 << this.keys.length) - 1;
    this.allCheese = this.everything ^ this.allKeys;
    /** What a step in each direction adds to a cell. @type {Record<number, number>} */
    this.offsets = { [UP]: -this.width, [RIGHT]: 1, [DOWN]: this.width, [LEFT]: -1 };
  }

  /** @param {number} cell @returns {Point} */
  point(cell) {
    return [cell % this.width, Math.floor(cell / this.width)];
  }

  /** @param {number} cell @param {number} way */
  beside(cell, way) {
    return cell + this.offsets[way];
  }

  /**
   * Returns the sum of the sides through which a runner may leave a cell.
   * @param {number} cell @param {number} carried
   */
  ways(cell, carried) {
    let sides = this.cells[cell];
    if (!this.gates.size && !this.doors.size) return sides;
    sides &= this.gates.get(cell) ?? sides;
    for (const way of DIRECTIONS) {
      if (!(sides & way)) continue;
      const ahead = this.beside(cell, way);
      if (this.gates.get(ahead) === OPPOSITE[way] || this.wantedKey(ahead, carried) !== null) {
        sides ^= way;
      }
    }
    return sides;
  }

  /**
   * Returns the number of the key that a closed door on this cell wants, or else null.
   * @param {number} cell @param {number} carried
   */
  wantedKey(cell, carried) {
    const key = this.doors.get(cell);
    return key === undefined || (carried >> key) & 1 ? null : key;
  }

  /**
   * Says where a runner who steps onto a cell ends up, and what they then carry.
   * @param {number} cell @param {number} carried @returns {[cell: number, carried: number]}
   */
  enter(cell, carried) {
    return [this.pads.get(cell) ?? cell, carried | (this.pickups.get(cell) ?? 0)];
  }

  /** @param {number} cell @param {number} carried */
  isFinish(cell, carried) {
    return this.exits.has(cell) && (carried & this.allCheese) === this.allCheese;
  }

  /** Counts the cheese that a runner has yet to collect. @param {number} carried */
  cheeseLeft(carried) {
    return this.cheese.filter((_, at) => !((carried >> (this.keys.length + at)) & 1)).length;
  }
}

/** @type {Maze | undefined} */
let latest;

/** Gives the same maze to each attempt in a row, so that a restart need not search its routes again. @param {MazeData} data */
export const mazeOf = (data) => (latest?.data === data ? latest : (latest = new Maze(data)));
