/** A finished run is saved here as a replay file. */

import { el } from "../common/dom.js";
import { showTime } from "../common/words.js";

/**
 * A level of the file comes with a replay that lacks only a run.
 * @typedef {{maze: import("../rules/maze.js").MazeData, replay: object}} Level
 */
/**
 * @typedef {{style: string, inputs: import("../rules/run.js").Input[], tick: number, assisted: boolean}} Finish
 */

/** Makes the file of a run that has just finished. @param {Level} level @param {Finish} finish @param {string} look */
export function replayFile(level, { style, inputs, tick, assisted }, look) {
  const id = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => (byte % 16).toString(16)).join("");
  const run = { id, date: new Date().toISOString(), runner: look, style, assisted, ticks: tick, inputs };
  const words = level.maze.name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["maze"];
  const score = level.maze.turns ? inputs.length : showTime(tick).replace(/\D/g, "-");
  const name = `${[...words.join("-")].slice(0, 40).join("")}-${score}.json`;
  return new File([`${JSON.stringify({ ...level.replay, ...run })}\n`], name, { type: "application/json" });
}

/** @param {File} file */
export function download(file) {
  el("a", { href: URL.createObjectURL(file), download: file.name }).click();
}
