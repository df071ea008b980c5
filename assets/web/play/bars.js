/** The bars above the maze hold its name, the pieces carried, the clock, the pace and a prompt. */

import { el, setText } from "../common/dom.js";
import { cached, newPen, picture } from "../common/pictures.js";
import { theme } from "../common/theme.js";
import { lookUp, showScore, showTime, tr } from "../common/words.js";
import { FASTEST, SLOWEST } from "../rules/run.js";
import { medalName } from "./finish.js";

/** @typedef {import("./attempt.js").Attempt} Attempt */

/** @param {Attempt} attempt @param {boolean} touch */
export function advice({ run, trapped }, touch) {
  const { maze } = run;
  if (run.over) return "";
  if (trapped) return touch ? tr("There is no way on from here. Start again.") : tr("There is no way on from here. Press {key} to start again.", { key: "R" });
  if (maze.exits.has(run.cell)) return tr("Collect all the cheese first, and the flag will rise.");
  if (run.latestStep) return "";
  const description = lookUp("level's line", maze.data.description);
  if (description) return description;
  if (maze.cheese.length) return tr("Collect all the cheese, in any order. Then run to the flag.");
  if (maze.keys.length) return tr("A door opens once you have the key of its colour and shape.");
  if (maze.gates.size) return tr("A gate lets you through only the way that its arrows point.");
  return touch ? tr("Swipe to glide to the flag.") : tr("Use the arrow keys, or {letters}, to walk to the flag.", { letters: "W A S D" });
}

const CLOCK_LETTERS = 5;

/** Draws the time. As text, it would have the browser lay the page out in every frame.
 * @param {CanvasRenderingContext2D} pen @param {string} time */
function drawClock(pen, time) {
  const { width, height } = pen.canvas, size = Math.floor(Math.min(0.9 * height, width / (0.48 * Math.max(time.length, CLOCK_LETTERS))));
  const font = `700 ${size}px Mazerun, sans-serif`;
  const glyphs = [...time].map((char) => cached(char + font + document.fonts.status, () => {
    const glyph = newPen(Math.round(size * (char === "." || char === ":" ? 0.3 : 0.53)), height);
    Object.assign(glyph, { font, fillStyle: theme.text, textAlign: "center" });
    glyph.fillText(char, glyph.canvas.width / 2, height / 2 + size / 3);
    return glyph.canvas;
  }));
  let x = (width + glyphs.reduce((sum, glyph) => sum + glyph.width, 0)) >> 1;
  pen.clearRect(0, 0, width, height);
  for (const glyph of glyphs.reverse()) pen.drawImage(glyph, (x -= glyph.width), 0);
}

/** Makes the bars, and a function that brings them up to date. @param {Attempt} attempt @param {string} title @param {string} subtitle */
export function bars(attempt, title, subtitle) {
  const { maze } = attempt.run, { medals, time_limit: limit } = maze.data;
  const keys = maze.keys.map((_, number) => picture(`key${number}`, 28));
  const steps = Array.from({ length: SLOWEST - FASTEST }, () => el("i"));
  steps.forEach((step, at) => (step.style.height = `${33 + 7.4 * at}%`));
  const cheese = el("span"), left = el("b"), goal = el("small");
  const clock = newPen(1), prompt = el("p", { className: "prompt", role: "status" });
  const top = el("header", { className: "top" },
    el("div", {}, el("b", {}, title), el("small", {}, subtitle)),
    el("div", { className: "row" }, ...keys, maze.cheese.length > 0 && picture("cheese", 30), cheese),
    Object.assign(clock.canvas, { className: "clock" }),
    el("div", { className: "pace", "aria-hidden": true }, el("div", {}, ...steps), el("small", {}, tr("Pace"))),
    el("div", {}, left, goal));
  let shown = "";
  /** @param {string} words */
  const update = (words) => {
    const { run, ticks, assisted } = attempt, seconds = limit && Math.ceil(limit - ticks / 100);
    const medal = ["gold", "silver", "bronze"].find((one) => ticks <= medals[one]);
    if (!maze.data.turns) drawClock(clock, showTime(ticks));
    setText(prompt, words);
    if (shown === (shown = `${[run.pace, run.carried, seconds, medal, assisted, run.over]}`)) return;
    steps.forEach((step, at) => step.classList.toggle("on", at < SLOWEST - run.pace));
    keys.forEach((key, number) => (key.style.opacity = (run.carried >> number) & 1 ? "1" : "0.25"));
    if (maze.cheese.length) setText(cheese, `${maze.cheese.length - maze.cheeseLeft(run.carried)}/${maze.cheese.length}`);
    if (seconds !== null) setText(left, tr("{seconds} s left", { seconds }));
    const aim = medal && !run.over ? tr("{medal} at {time}", { medal: medalName(medal), time: showScore(Math.min(medals[medal], run.limit), maze.data.turns) }) : "";
    setText(goal, assisted ? tr("With help: no medal") : aim);
  };
  const fit = () => {
    const { canvas } = clock;
    [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(9, Math.round(side * devicePixelRatio)));
  };
  return { top, prompt, update, fit };
}
