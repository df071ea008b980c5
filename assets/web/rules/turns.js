/** Turns and the Minotaur. They mirror game/rules/run.py and game/maze/minotaur.py. */

import { DIRECTIONS, DOWN, LEFT, RIGHT, UP } from "./maze.js";
import { PRESS, Run } from "./run.js";

/** @import {Maze} from "./maze.js" */
/** @import {Input, RunEvent, Stepped, Style} from "./run.js" */

export const TURN_TICKS = 16, WAIT = "wait";
const STATES_A_SLICE = 500;

/**
 * He goes sideways if that is nearer and open, or else up or down, or else he stands.
 * @param {Maze} maze @param {number} minotaur @param {number} runner @param {number} carried
 */
function hop(maze, minotaur, runner, carried) {
  const [x, y] = maze.point(minotaur), [toX, toY] = maze.point(runner), sides = maze.ways(minotaur, carried);
  if (x !== toX && sides & (x < toX ? RIGHT : LEFT)) return minotaur + Math.sign(toX - x);
  if (y !== toY && sides & (y < toY ? DOWN : UP)) return minotaur + Math.sign(toY - y) * maze.width;
  return minotaur;
}

/**
 * Works out a turn, in which a way of 0 waits. `chase` is his cell before it and after each hop.
 * @param {Maze} maze @param {number} cell @param {number} held @param {number | null} minotaur @param {number} way
 */
function turn(maze, cell, held, minotaur, way) {
  const target = way ? maze.beside(cell, way) : cell, [landing, carried] = way ? maze.enter(target, held) : [cell, held];
  if (minotaur === null) return { target, landing, carried, chase: [] };
  if (minotaur === target || minotaur === landing || maze.isFinish(landing, carried)) {
    return { target, landing: minotaur === target ? target : landing, carried, chase: [minotaur, minotaur, minotaur] };
  }
  const first = hop(maze, minotaur, landing, carried);
  return { target, landing, carried, chase: [minotaur, first, hop(maze, first, landing, carried)] };
}

/** Each input is one turn. One that cannot be played spoils the run. */
export class TurnRun extends Run {
  /** @param {Maze} maze @param {Style} style @param {Input[]} inputs */
  constructor(maze, style, inputs) {
    super(maze, style, inputs);
    const lair = maze.data.minotaur;
    this.minotaur = lair && lair[1] * maze.width + lair[0];
    this.caught = false;
  }

  /** No key is ever held. */
  _applyInputs() {}

  /** @param {number} until @param {RunEvent[]} events */
  _atCentre(until, events) {
    const { maze, tick, cell, carried } = this, [stamp, action] = this.inputs[this._applied] ?? [this.limit];
    if (stamp > tick) {
      this.tick = Math.min(until, stamp);
      return;
    }
    this._applied++;
    const way = DIRECTIONS.find((one) => PRESS[one] === action) ?? 0;
    this.over = action !== WAIT && !(maze.ways(cell, carried) & way);
    if (this.over) return;
    const direction = way || (this.latestStep?.direction ?? RIGHT), result = turn(maze, cell, carried, this.minotaur, way);
    /** @type {Stepped} */
    const step = { kind: way ? "stepped" : "waited", tick, ticks: TURN_TICKS, origin: cell, direction, ...result };
    events.push((this.step = this.latestStep = step));
  }

  /** @param {Stepped} step @param {RunEvent[]} events */
  _arrive(step, events) {
    this.minotaur = step.chase[2] ?? null;
    this.caught = this.over = step.landing === this.minotaur;
    if (step.kind === "waited" || (this.caught && this.maze.isFinish(step.target, this.carried))) {
      this.step = null;
      this.cell = step.landing;
    } else super._arrive(step, events);
    if (this.caught) events.push({ kind: "caught", cell: this.cell });
  }
}

/**
 * Finds each cell and way of a shortest escape, or null if there is none. Ties go clockwise from
 * up, and a wait comes last. It visits only what can be reached, and yields often so as to hold up no frame.
 * @param {Maze} maze @param {number} cell @param {number} carried @param {number} minotaur
 * @returns {Generator<void, [cell: number, way: number][] | null>}
 */
export function* searchEscape(maze, cell, carried, minotaur) {
  if (cell === minotaur) return null;
  const size = maze.cells.length, seen = new Uint8Array(size * size * (maze.everything + 1));
  const states = [(carried * size + cell) * size + minotaur], parents = [0], ways = [0];
  /** @param {number} at */
  const placeOf = (at) => Math.floor(states[at] / size);
  seen[states[0]] = 1;
  for (let at = 0; at < states.length; at++) {
    const here = placeOf(at) % size, held = Math.floor(placeOf(at) / size), sides = maze.ways(here, held);
    if (maze.isFinish(here, held)) {
      /** @type {[number, number][]} */
      const steps = [];
      for (let back = at; back; back = parents[back]) steps.push([placeOf(parents[back]) % size, ways[back]]);
      return steps.reverse();
    }
    for (const way of [...DIRECTIONS, 0]) {
      if (way && !(sides & way)) continue;
      const next = turn(maze, here, held, states[at] % size, way);
      const state = (next.carried * size + next.landing) * size + next.chase[2];
      if (next.landing === next.chase[2] || seen[state]) continue;
      seen[state] = 1;
      states.push(state);
      parents.push(at);
      ways.push(way);
    }
    if (at % STATES_A_SLICE === STATES_A_SLICE - 1) yield;
  }
  return null;
}
