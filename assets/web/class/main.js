/** The class's page. This module chooses the screen from what the host has said. */

import { button, el, setText } from "../common/dom.js";
import { start } from "../common/start.js";
import { tr } from "../common/words.js";
import { showCountdown } from "../play/countdown.js";
import { prepare } from "../play/extras.js";
import { QUESTIONS, askCode, askName, showQuestion, updateNames } from "./joining.js";
import { mayRace, showLobby } from "./lobby.js";
import { keep, recall } from "./memory.js";
import { FULL, OPEN_ELSEWHERE, TOO_MANY_WRONG_CODES, WRONG_CODE } from "./messages.js";
import { answer, connect, joined, on, room, send } from "./room.js";

/** @import {Course, Race} from "./race.js" */

/** @type {Race | null} */
let race = null;
/** This is the maze that has been asked for. @type {{request: number, wanted: string, number: number} | null} */
let asked = null;
/** The screen is made afresh only when this changes. */
let screen = "";
let offered = "", mayResume = true;
const notice = el("p", { className: "notice bar", role: "status" });
const toRound = button("", () => open("round"), { className: "to-round", hidden: true });
const eyesUp = el("div", { className: "cover eyes", role: "alert", hidden: true });

/** @type {import("./lobby.js").Open} */
function open(wanted, number = 0) {
  if (!room.hosted || asked) return;
  const request = (asked = { request: Date.now(), wanted, number });
  // A try's clock must not run while the game is still on its way.
  loadRace().then(() => asked === request && send("Open", request), reload);
}

/** A fresh `import` would let a key slip in before a restart. @type {Promise<typeof import("./race.js")> | undefined} */
let raceModule;
/** The name is asked for first, and the game arrives while it is typed. */
const loadRace = () => (raceModule ??= import("./race.js"));

/** A browser does not ask twice for a script that failed to arrive. @returns {Promise<never>} */
const reload = () => new Promise(() => location.reload());

function closeRace() {
  race?.close();
  race = null;
  screen = "";
}

/** @param {Course} course @param {unknown} [kept] */
async function begin(course, kept) {
  const waits = course.maze ? prepare(course.maze, course.wanted === "work") : [];
  const [{ Race }] = await Promise.all([loadRace(), ...waits]).catch(reload);
  closeRace();
  race = new Race(course, open, () => (closeRace(), refresh()), begin, kept);
  refresh();
}

/** @param {import("./messages.js").Opened & {request: number}} opened */
function takeMaze(opened) {
  if (opened.request !== asked?.request) return;
  const { wanted, number } = asked, { round, work = "" } = room.news?.bulletin ?? {};
  asked = null;
  if (!opened.maze) return;
  const inRound = wanted === "round" && round;
  const titles = /** @type {Record<string, string>} */ ({ work: room.news?.work_levels[number], practice: tr("Quick play") });
  const title = inRound ? tr("Round {number}", { number: round.number }) : titles[wanted];
  const earlier = recall("course"), kept = opened.attempt && earlier?.attempt === opened.attempt && recall("race");
  // A try goes on under its first ticket, which has seen all of its time.
  if (kept) begin({ ...earlier, used: opened.used }, kept);
  else begin({ ...opened, wanted, number, title, name_count: room.who.count, in_round: inRound ? round.id : "", work });
}

/** Goes on with the run that a reload broke off, if it is still this pupil's. */
function resume() {
  const course = recall("course"), kept = recall("race");
  mayResume = false;
  if (!kept || course?.name_count !== room.who.count) return;
  if (!course.attempt || course.attempt === joined()?.attempt) begin(course, kept);
  else keep("race", null);
}

/** Returns the name of the screen that is due, and what shows it. @returns {[string, () => unknown]} */
function dueScreen() {
  const question = answer()?.welcome ?? "", count = room.who.count;
  if (room.refusal === OPEN_ELSEWHERE) {
    return ["elsewhere", () => showQuestion("Mazerun", tr("The game is open in another tab."), button(tr("Play here"), () => location.reload()))];
  }
  if (room.refusal === WRONG_CODE) return [`wrong ${Date.now()}`, () => askCode(tr("That is not this lesson's code."))];
  if (!room.code) return ["code", () => askCode("")];
  if (!room.news) return [screen, () => {}];
  if (!room.who.name) return [`name ${count}`, askName];
  if (question in QUESTIONS) return [`${question} ${count}`, QUESTIONS[question]];
  if (asked && screen === "countdown") return [screen, () => {}];
  return ["lobby", () => showLobby(open, true)];
}

function offerRound() {
  const round = room.news?.bulletin.round;
  // A round that is reopened, or another try at it, is offered afresh.
  if (joined() && !mayRace()) offered = "";
  if (!round || !mayRace() || offered === (offered = round.id) || !race?.isBesideRound) return;
  if (race.isUnderWay) race.game.tell(tr("Round {number} has started", { number: round.number }));
  else if (race.stage === "running") closeRace();
}

function troubleText() {
  if (room.refusal === FULL) return tr("The room is full.");
  if (room.refusal === TOO_MANY_WRONG_CODES) return tr("Too many wrong codes were tried. Wait a moment.");
  const isTrying = room.lost && room.refusal !== WRONG_CODE && room.refusal !== OPEN_ELSEWHERE;
  return isTrying ? tr("Your teacher's game cannot be reached. Trying again…") : "";
}

function refresh() {
  if (mayResume && room.hosted && answer()) resume();
  if (!room.who.name) asked = null;
  offerRound();
  const [name, show] = dueScreen();
  // A new code or a question about the name waits for the end of a run.
  if (race && (name === "elsewhere" || (name !== "lobby" && !race.isUnderWay))) closeRace();
  if (race) race.showFinish();
  else if (screen !== (screen = name)) show();
  else if (name === "lobby") showLobby(open);
  else updateNames();
  setText(notice, troubleText());
  // Whoever is lost in an earlier maze needs a way to the class that stays in view.
  toRound.hidden = !(race?.stage === "running" && !race.isInRound && mayRace());
  setText(toRound, tr("Race round {number}", { number: room.news?.bulletin.round?.number ?? 0 }));
  const isHeld = room.hosted && !!room.news?.bulletin.eyes_up;
  if (isHeld && eyesUp.hidden) {
    eyesUp.replaceChildren(
      el("div", { className: "row" }, el("i"), el("i")),
      el("p", { className: "huge accent" }, tr("Eyes up!")),
      el("p", { className: "muted" }, tr("Look at your teacher. Your clock has stopped.")));
  }
  eyesUp.hidden = !isHeld;
  race?.game.hold(isHeld);
}

async function main() {
  const defaults = fetch("defaults.json").then((reply) => reply.json());
  const code = new URLSearchParams(location.search).get("code")?.toUpperCase();
  if (code) connect(code);
  await Promise.all([start(), defaults]);
  await start(await defaults);
  document.body.append(toRound, eyesUp, notice);
  // Nothing behind the teacher's call may be pressed.
  addEventListener("keydown", (event) => eyesUp.hidden || !/^(Enter| )$/.test(event.key) || event.preventDefault(), true);
  addEventListener("pagehide", () => race?.save());
  on("Change", refresh);
  on("Opened", takeMaze);
  on("Countdown", ({ request, seconds }) => {
    if (request !== asked?.request) return;
    closeRace();
    screen = "countdown";
    showCountdown(seconds);
  });
  on("Clock", (clock) => send("Here", { round: race?.followClock(clock) ? clock.round : "", elapsed: clock.elapsed }));
  on("Lines", ({ lines }) => race?.isInRound && race.classmates?.hear(lines));
  on("Receipt", (receipt) => race?.takeReceipt(receipt));
  on("Back", () => race?.reconnect());
  on("Lost", () => (asked = null));
  refresh();
  setTimeout(() => loadRace().catch(() => {}), 100);
}

main();
