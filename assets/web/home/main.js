/** An exported file starts here. It plays its first level at once, and has a list of them all. */

import { button, el, showPage } from "../common/dom.js";
import { pickRunner, portrait } from "../common/runners.js";
import { languageButton, start } from "../common/start.js";
import { showScore, tr } from "../common/words.js";
import { prepare } from "../play/extras.js";
import { play } from "../play/play.js";
import { download, replayFile } from "./replay.js";

/**
 * This is what game/ui/web/single_file.py puts into the file.
 * @type {{title: string, language: string, levels: import("./replay.js").Level[], files: Record<string, unknown>}}
 */
const { title, language, levels, files } = JSON.parse(document.getElementById("contents")?.textContent ?? "");
const isPack = levels.length > 1;
/** Each level's best time without a hint, since the file was opened. @type {number[]} */
const bests = [];
let look = "plain mouse";

/** @param {number} number */
async function playLevel(number) {
  const level = levels[number], { maze } = level;
  await Promise.all(prepare(maze, true));
  /** @param {(number: number) => void} screen @param {number} to */
  const leaveFor = (screen, to) => () => {
    game.close();
    screen(to);
  };
  const again = { text: tr("Again"), click: leaveFor(playLevel, number) };
  const menu = { text: isPack ? tr("Levels") : tr("Menu"), click: leaveFor(showMenu, number) };
  const next = number + 1 < levels.length ? [{ text: tr("Next level"), click: leaveFor(playLevel, number + 1) }] : [];
  const game = play({
    maze,
    look,
    title: maze.name,
    subtitle: [isPack && `${number + 1} / ${levels.length}`, maze.author && tr("By {author}", { author: maze.author })]
      .filter(Boolean).join(" · "),
    onRestart: again.click,
    onLeave: menu.click,
    onTimeout: () => game.showFinish({ heading: tr("Time is up"), lines: [tr("The clock ran out before the exit.")], buttons: [again, menu] }),
    onFinish(state) {
      const file = replayFile(level, state, look), best = bests[number];
      if (!state.assisted) bests[number] = Math.min(best ?? Infinity, state.tick);
      game.showFinish({
        lines: best ? [tr("Best {time}", { time: showScore(bests[number], maze.turns) })] : [],
        buttons: [...next, again, { text: tr("Save replay"), click: () => download(file) }, menu],
      });
    },
  });
}

/** Shows the levels, with the focus on one of them. @param {number} current */
function showMenu(current) {
  const changeRunner = async () => {
    look = await pickRunner(look);
    showMenu(current);
  };
  const choices = levels.map(({ maze }, number) => {
    const choice = button(isPack ? maze.name : tr("Play"), () => playLevel(number), {
      className: number === current ? "main" : "",
    });
    if (bests[number]) choice.append(el("small", {}, showScore(bests[number], maze.turns)));
    return choice;
  });
  const runner = button(portrait(look, 28), changeRunner, { className: "quiet" });
  runner.append(tr("Your runner"));
  showPage(
    el("h1", {}, title),
    el("div", { className: isPack ? "grid" : "row" }, ...choices),
    el("div", { className: "row" }, runner, languageButton(() => showMenu(current))),
  );
}

await start({ language, load: async (path) => files[path] });
playLevel(0);
