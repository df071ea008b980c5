/** The finish has a card with the time and a medal that lands, and confetti. */

import { button, el } from "../common/dom.js";
import { album, picture } from "../common/pictures.js";
import { showScore, tr, trc } from "../common/words.js";

/** @typedef {{heading?: string, lines: string[], buttons: {text: string, click: () => unknown}[]}} Card */

/** @param {string} medal */
export const medalName = (medal) => ({
  finish: trc("medal", "Finish"), bronze: tr("Bronze"), silver: tr("Silver"), gold: tr("Gold"),
  master: tr("Master"), perfect: tr("Perfect"),
})[medal] ?? tr("Assisted");

export function confetti() {
  return el("div", { className: "confetti" }, ...Array.from({ length: 70 }, (_, at) => {
    const piece = el("i"), { random } = Math;
    Object.assign(piece.style, {
      left: `${100 * random()}%`, background: album.palette[at % 7],
      animationDelay: `${1.4 * random()}s`, animationDuration: `${1.6 + random()}s`,
    });
    return piece;
  }));
}

/** Makes the card of an attempt, and a function that fills in its news. @param {import("./attempt.js").Attempt} attempt */
export function finishCard({ run, ticks, assisted }) {
  const { medals, turns } = run.maze.data, score = showScore(ticks, turns);
  const heading = el("h2"), lines = el("div", { role: "status" }), row = el("div", { className: "row" });
  const medal = assisted ? "tick" : Object.keys(medals).find((one) => ticks <= medals[one]) ?? "finish";
  const verdict = run.finished ? medalName(medal) : run.over && tr("Time is up");
  const card = el("section", { className: "card finish menu", role: "dialog", "aria-label": score }, heading,
    run.finished && Object.assign(picture(medal, 200), { className: "medal" }),
    el("p", { className: "huge" }, score),
    el("h2", { className: "accent" }, verdict), lines, row);
  let shown = "";
  /** @type {Card} */
  let latest;
  /** A button stays while its words do, so that no press is lost. @param {Card} news */
  const fill = (news) => {
    latest = news;
    heading.textContent = news.heading === verdict ? "" : news.heading ?? "";
    if (lines.textContent !== news.lines.join("")) lines.replaceChildren(...news.lines.map((line) => el("p", {}, line)));
    const texts = news.buttons.map(({ text }) => text);
    if (shown === `${texts}`) return;
    shown = `${texts}`;
    row.replaceChildren(...texts.map((text, at) => button(text, () => latest.buttons[at].click(), { className: at ? "" : "main" })));
    row.querySelector("button")?.focus();
  };
  return { card, fill };
}
