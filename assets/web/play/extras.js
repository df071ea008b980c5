/** What only some mazes need is loaded here, so that an ordinary round does without it. */

import { album } from "../common/pictures.js";
import { language, load } from "../common/start.js";
import { addWords, words } from "../common/words.js";

/** It is there once a maze by turns has been prepared. @type {typeof import("../turns/game.js")} */
export let turns;
/** @type {Promise<void> | undefined} */
let loadingTurns;
/** These have had the levels' words added, so that no restart waits for the host. @type {typeof words | undefined} */
let completed;

async function loadTurns() {
  const [code, { themed, inks, shapes }] = await Promise.all([import("../turns/game.js"), load("turns/pictures.json")]);
  for (const name in themed) Object.assign(album.themed[name], themed[name]);
  album.inks.push(...inks);
  album.shapes.push(...shapes);
  turns = code;
}

/**
 * Starts to load what a maze lacks, and lists what `play` has to wait for.
 * @param {import("../rules/maze.js").MazeData} maze @param {boolean} named Whether the level's name is shown.
 */
export function prepare(maze, named) {
  const waits = maze.turns && !turns ? [(loadingTurns ??= loadTurns())] : [];
  // Without its translation, a level is still played.
  if ((named || maze.description) && completed !== words) {
    completed = words;
    waits.push(load(`words/levels/${language}.json`).then(addWords, () => {}));
  }
  return waits;
}
