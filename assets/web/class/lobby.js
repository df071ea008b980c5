/** The lobby says how the lesson stands, and offers what there is to play. */

import { ask, button, el, showPage } from "../common/dom.js";
import { pickRunner, portrait } from "../common/runners.js";
import { showScore, tr, trc, trn } from "../common/words.js";
import { forgetName } from "./joining.js";
import { recall } from "./memory.js";
import { answer, introduce, joined, ownLook, room } from "./room.js";

/** @import {Bulletin} from "./messages.js" */
/** @typedef {(wanted: string, number?: number) => void} Open */

/** @param {number} team */
const teamName = (team) => [tr("Suns"), tr("Waves"), tr("Rockets"), tr("Dragons"), tr("Comets"), tr("Tigers")][team];

/** @param {number} number */
function ordinal(number) {
  const endings = [trc("place", "{number}st", { number }), trc("place", "{number}nd", { number }), trc("place", "{number}rd", { number })];
  const ending = Math.floor(number / 10) % 10 === 1 ? "" : endings[(number % 10) - 1];
  return number === 1 ? trc("place", "1st") : ending || trc("place", "{number}th", { number });
}

/** @param {number} rank */
export const placeText = (rank) => (rank ? tr("You are {place}", { place: ordinal(rank) }) : tr("Well run!"));

/** Says whether a run in the round would count now. */
export function mayRace() {
  const round = room.news?.bulletin.round, note = joined();
  if (!round?.open || !note) return false;
  const used = note.attempt ? (room.clock?.elapsed ?? 0) - (note.began ?? 0) : 0;
  return round.kind !== "first-sight" || (!note.home && used < (round.time_limit || Infinity));
}

/** @param {Bulletin} bulletin */
function headline({ phase, round, maker }) {
  const note = joined();
  if (phase === "over") return [tr("The lesson is over"), ""];
  if (answer()?.welcome === "unapproved") {
    return [tr("Waiting for your teacher"), tr("Your teacher has to let your name in. If it is on the list, pick it there.")];
  }
  if (!note || !round) {
    return [note ? tr("Waiting for a round") : tr("Waiting for your teacher"), tr("Play what you like meanwhile. You will be told when it starts.")];
  }
  let rules = round.open ? tr("You have had your try.") : tr("This round is over.");
  if (mayRace()) {
    rules = round.kind === "first-sight" ? tr("You have one try. The maze appears after a countdown.") : tr("Try as often as you like. Your best time counts.");
    if (note.attempt) rules = tr("Your try has begun, and its clock is running.");
    if (round.turns) {
      rules = round.kind === "first-sight" ? tr("You have one try, with no clock. Undo all you like. The fewest steps win.") : tr("Try as often as you like. The fewest steps win.");
    }
  }
  const team = note.team === undefined ? "" : ` · ${teamName(note.team)}`;
  return [tr("Round {number}", { number: round.number }) + team, `${maker && tr("A maze by {maker}.", { maker })} ${rules}`];
}

/** Returns the leaders and the pupil's own row, or the teams. @param {Bulletin} bulletin */
function standings({ phase, ranks, totals, teams, goal }) {
  const note = joined();
  let own = note?.name, rows = [...ranks, ...(note?.rank ? [note.rank] : [])].map(([rank, name, ticks, , , turns]) => [rank, name, showScore(ticks, turns)]);
  if (phase === "over") rows = [...totals, ...(note?.total ? [note.total] : [])];
  else if (goal) {
    const label = tr("{done} of {total} finishes", { done: goal[0], total: goal[1] });
    return el("div", { className: "card" }, el("h2", {}, label), el("progress", { value: goal[0], max: goal[1], "aria-label": label }));
  } else if (teams.length) {
    rows = teams.map(([rank, team, score]) => [rank, teamName(team), Math.round(score * 10)]);
    own = teamName(note?.team ?? -1);
  }
  const lines = [...new Map(rows.map((row) => [row[1], row])).values()].map((row) =>
    el("tr", { className: row[1] === own ? "me" : "" }, ...row.map((cell) => el("td", { dir: "auto" }, `${cell || ""}`))));
  return lines.length > 0 && el("table", { className: "ranks" }, ...lines);
}

/** @param {Open} open @param {() => void} back */
async function chooseLevel(open, back) {
  const { bulletin, work_name: name, work_levels: levels } = /** @type {import("./messages.js").News} */ (room.news);
  const finished = recall(`done ${joined()?.pupil}`) ?? [];
  const isDone = levels.map((_, at) => finished.includes(`${bulletin.work} ${at}`));
  const number = await ask((done) => [
    el("h1", {}, name),
    el("div", { className: "grid" }, ...levels.map((level, at) =>
      button(`${at + 1}. ${level}${isDone[at] ? " ✓" : ""}`, () => done(at), { className: at === isDone.indexOf(false) ? "main" : "" }))),
    button(tr("Back"), () => done(-1), { className: "quiet" }),
  ], -1);
  if (number < 0) back();
  else open("work", number);
}

/** Shows the lobby. Unless it has to `begin`, it leaves alone any page that lies over it. @param {Open} open */
export function showLobby(open, begin = false) {
  const { news } = room, note = joined(), again = () => showLobby(open, true);
  if (!news || !(begin || document.querySelector(".lobby"))) return;
  const { bulletin } = news, [heading, about] = headline(bulletin), name = note?.name ?? room.who.name;
  const mine = bulletin.phase === "over" ? note?.total : note?.rank;
  const changeRunner = async () => {
    const others = Object.entries(news.looks).flatMap(([one, look]) => (one === name ? [] : [look]));
    introduce({ runner: await pickRunner(ownLook(), others) });
    again();
  };
  const actions = [
    mayRace() && button(tr("Race"), () => open("round")),
    note && bulletin.work && button(tr("Play {pack}", { pack: news.work_name }), () => chooseLevel(open, again)),
    button(tr("Quick play"), () => open("practice", recall("stage") ?? 1)),
    note && bulletin.round && !mayRace() && button(tr("Practise"), () => open("round")),
  ].flatMap((one) => one || []);
  actions[0].className = "main";
  const parts = [
    el("h1", { dir: "auto" }, bulletin.class_name || "Mazerun"),
    el("div", { className: "sides" },
      el("div", { className: "card" },
        mine && el("p", { className: "huge accent" }, placeText(mine[0])),
        note?.total && el("p", { className: "accent" }, trn("{count} point in this lesson", "{count} points in this lesson", note.total[2])),
        el("h2", {}, heading), el("p", { className: "muted" }, about), ...actions),
      standings(bulletin)),
    el("div", { className: "row" },
      button(portrait(ownLook(), 44), changeRunner, { "aria-label": tr("Your runner"), "data-look": ownLook() }),
      el("b", {}, tr("You are {player}", { player: name })),
      button(tr("Change player"), forgetName, { className: "quiet" })),
  ];
  // A page that is made afresh would lose a press that is under way, and the focus.
  const before = document.querySelector(".lobby")?.children;
  if (!begin && parts.every((part, at) => part.isEqualNode(before?.[at] ?? null))) return;
  const focused = begin || document.activeElement?.matches(".main") ? null : document.activeElement?.textContent;
  const page = showPage(...parts);
  page.classList.add("lobby");
  [...page.querySelectorAll("button")].find((one) => one.textContent === focused)?.focus();
}
