/** Shortest routes, for the hint and for telling a runner that there is no way on. */

import { DIRECTIONS, OPPOSITE } from "./maze.js";

/** @typedef {import("./maze.js").Maze} Maze */

export const UNREACHED = -1;
/** @type {WeakMap<Maze, Int32Array>} */
const searched = new WeakMap();

/**
 * Finds the steps to the finish from each state, which is carried * the count of cells + cell.
 * A gate makes a move one-way, so the search from the exits follows the ways into each state.
 * @param {Maze} maze
 */
function search(maze) {
  const size = maze.cells.length;
  const left = new Int32Array(size * (maze.everything + 1)).fill(UNREACHED);
  const queue = new Int32Array(left.length);
  let queued = 0;
  /** @param {number} state @param {number} steps */
  const reach = (state, steps) => {
    if (left[state] !== UNREACHED) return;
    left[state] = steps;
    queue[queued++] = state;
  };
  for (let carried = maze.allCheese; carried <= maze.everything; carried++) {
    for (const exit of maze.exits) reach(carried * size + exit, 0);
  }
  for (let at = 0; at < queued; at++) {
    const state = queue[at], carried = Math.floor(state / size);
    const entered = maze.pads.get(state % size) ?? state % size;
    const found = maze.pickups.get(entered) ?? 0;
    if (found & ~carried) continue;
    for (const way of DIRECTIONS) {
      if (!(maze.cells[entered] & way)) continue;
      const origin = maze.beside(entered, way);
      for (const before of found ? [carried, carried ^ found] : [carried]) {
        if (maze.ways(origin, before) & OPPOSITE[way]) reach(before * size + origin, left[state] + 1);
      }
    }
  }
  return left;
}

/**
 * Returns the fewest steps to the finish, or UNREACHED in a trap. Only a maze's first call searches.
 * @param {Maze} maze @param {number} cell @param {number} carried
 */
export function stepsLeft(maze, cell, carried) {
  const left = searched.get(maze) ?? search(maze);
  searched.set(maze, left);
  return left[carried * maze.cells.length + cell];
}

/**
 * Says whether there is no way on. Only a gate can trap, so other mazes need no search.
 * @param {Maze} maze @param {number} cell @param {number} carried
 */
export function trapped(maze, cell, carried) {
  return maze.gates.size > 0 && stepsLeft(maze, cell, carried) === UNREACHED;
}

/**
 * Lists each cell and direction of a shortest route, up to `most` steps. Ties go clockwise from up.
 * @param {Maze} maze @param {number} cell @param {number} carried
 */
export function route(maze, cell, carried, most = Infinity) {
  /** @type {[cell: number, way: number][]} */
  const steps = [];
  /** @param {number} way */
  const ahead = (way) => maze.enter(maze.beside(cell, way), carried);
  for (let left = stepsLeft(maze, cell, carried) - 1; left >= 0 && steps.length < most; left--) {
    const sides = maze.ways(cell, carried);
    const [way] = DIRECTIONS.filter((one) => sides & one && stepsLeft(maze, ...ahead(one)) === left);
    steps.push([cell, way]);
    [cell, carried] = ahead(way);
  }
  return steps;
}
