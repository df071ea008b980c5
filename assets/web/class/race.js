/** A race is one attempt at a maze from the host. It is kept as it goes, so a reload loses nothing. */

import { tr, trn } from "../common/words.js";
import { play } from "../play/play.js";
import { Classmates } from "./classmates.js";
import { mayRace, placeText } from "./lobby.js";
import { keep, newId, recall } from "./memory.js";
import { handIn, joined, ownLook, room, send } from "./room.js";

/**
 * This is a maze that was opened, and what it was opened as.
 * @typedef {import("./messages.js").Opened & {wanted: string, number: number, title: string,
 *   name_count: number, in_round: string, work: string}} Course
 */

const STEPS_MS = 100, INPUTS_A_LINE = 2000;
/** The page's clock starts when the maze arrives, a little after the host's. */
const TICKS_ON_THE_WAY = 150;

export class Race {
  /**
   * @param {Course} course @param {import("./lobby.js").Open} open @param {() => void} leave
   * @param {(course: Course) => void} restart @param {any} [kept] An earlier race to go on from.
   */
  constructor(course, open, leave, restart, kept) {
    const maze = /** @type {import("../rules/maze.js").MazeData} */ (course.maze);
    this.open = open;
    this.leave = leave;
    this.shown = this.told = "";
    this.course = course;
    this.restart = restart;
    this.id = kept?.id ?? newId();
    /** It is decided by the first input whether the run counts. @type {boolean | undefined} */
    this.counts = course.attempt ? true : kept?.counts;
    /** @type {"running" | "waiting" | "taken" | "refused" | "late"} */
    this.stage = "running";
    this.sent = 0;
    this.classmates = course.in_round ? new Classmates(maze) : null;
    this.game = play({
      maze,
      look: ownLook(),
      title: course.title,
      subtitle: joined()?.name ?? room.who.name,
      firstSight: !!course.attempt,
      saved: kept?.state,
      usedTicks: course.used ?? 0,
      hintWarning: course.round && course.ticket ? tr("A hint costs your rank. Finishing still earns points.") : "",
      onChange: () => this.changed(),
      onFinish: () => this.end("waiting"),
      onTimeout: () => this.end("late"),
      onRestart: () => this.again(),
      onLeave: leave,
    });
    this.game.setGhosts(() => this.classmates?.ghosts() ?? []);
    this.timer = setInterval(() => this.sayWhere(), STEPS_MS);
    this.reconnect();
    keep("course", course);
    this.save();
    if (course.in_round && !course.ticket) this.tellOfPractice();
  }

  get isUnderWay() {
    return this.stage === "running" && this.counts !== undefined;
  }

  get isInRound() {
    return this.course.in_round === room.news?.bulletin.round?.id;
  }

  /** It says whether a run that counts for the round needs a maze to be opened afresh. */
  get isBesideRound() {
    const { ticket, attempt } = this.course;
    return !this.isInRound || (!joined()?.attempt && (!ticket || !!attempt));
  }

  get seat() {
    return `${this.course.in_round} ${room.who.pupil}`;
  }

  tellOfPractice() {
    this.game.tell(tr("This is practice: it does not count for the round"));
  }

  save() {
    keep("race", this.stage === "running" ? { id: this.id, counts: this.counts, state: this.game.state } : null);
  }

  changed() {
    if (this.counts === undefined) {
      this.counts = !!this.course.ticket && (!this.course.round || (room.hosted && this.isInRound && mayRace()));
      if (this.course.ticket && !this.counts) this.tellOfPractice();
    }
    // By turns, a hint gives away the answer for every later attempt too.
    if (this.game.state.assisted && this.course.maze?.turns) keep("hinted", this.seat);
    this.save();
  }

  /** The host may have missed any of the run. */
  reconnect() {
    this.sent = 0;
    send("Watch", { on: this.isInRound });
    if (this.stage !== "running") this.sayWhere();
  }

  sayWhere() {
    if (!this.counts || !this.course.round || !room.hosted) return;
    const { style, inputs, tick, assisted, undos = 0 } = this.game.state;
    // A line never takes a step back, so what follows an undo is a new attempt.
    const attempt = `${this.course.attempt ?? ""} ${this.id} ${style} ${undos}`;
    if (this.told !== (this.told = attempt)) this.sent = 0;
    const fresh = inputs.slice(this.sent, this.sent + INPUTS_A_LINE);
    send("Moved", { line: { player: "", round: this.course.round, attempt, style, first: this.sent, tick, inputs: fresh }, hinted: assisted });
    this.sent += fresh.length;
  }

  /** The one try goes by the host's clock. Returns whether it is still on. @param {import("./messages.js").Clock} clock */
  followClock({ round, elapsed }) {
    const note = joined(), isTry = !!note?.attempt && note.attempt === this.course.attempt && round === this.course.round;
    if (this.stage !== "running") return false;
    if (isTry) this.game.catchUp(Math.floor((elapsed - (note?.began ?? 0)) * 100) - TICKS_ON_THE_WAY);
    this.save();
    // A hidden tab has no frames in which to notice its finish.
    if (this.game.attempt.run.finished) this.end("waiting");
    return isTry && this.stage === "running";
  }

  /** The one try begins again with its clock running on. Once it is over, the rest is practice. */
  again() {
    const { course } = this, afterTry = { ...course, attempt: "", ticket: "", used: 0 };
    if (!course.attempt) this.restart(course);
    else this.restart(this.stage === "running" ? { ...course, used: this.game.state.tick } : afterTry);
  }

  /** @param {"waiting" | "late"} stage */
  end(stage) {
    if (this.stage !== "running") return;
    const { style, inputs, tick, assisted } = this.game.state, { wanted, number, work, ticket } = this.course;
    this.sayWhere();
    clearInterval(this.timer);
    this.stage = stage;
    if (stage === "waiting") {
      const run = { id: this.id, ticket, style, assisted, ticks: tick, inputs, runner: ownLook() };
      if (this.course.round && recall("hinted") === this.seat) run.assisted = true;
      if (this.counts) handIn(run);
      const done = `done ${joined()?.pupil}`;
      if (wanted === "work") keep(done, [...new Set([...(recall(done) ?? []), `${work} ${number}`])]);
      if (wanted === "practice") keep("stage", number + 1);
    }
    this.save();
    this.showFinish();
  }

  /** @param {{id: string, taken: boolean}} receipt */
  takeReceipt({ id, taken }) {
    if (id === this.id) this.stage = taken ? "taken" : "refused";
  }

  /** Says what has become of the run. */
  verdict() {
    const rank = this.course.round && this.isInRound && joined()?.rank;
    if (!this.counts || this.stage === "late") return [];
    if (this.stage === "refused") return [tr("Your teacher's game could not prove this run, so it does not count.")];
    if (this.stage === "waiting") return [room.hosted ? tr("Handing in your run…") : tr("Your run is kept, and is handed in once your teacher's game is back.")];
    return [rank ? `${placeText(rank[0])} · ${trn("{count} point", "{count} points", rank[3])}` : tr("Your run is handed in.")];
  }

  showFinish() {
    if (this.stage === "running") return;
    const { wanted, number, work, in_round: round } = this.course, latest = room.news?.bulletin.round;
    const hasNext = wanted === "practice" || (work === room.news?.bulletin.work && number + 1 < room.news.work_levels.length);
    const menu = { text: tr("Menu"), click: this.leave }, again = { text: this.course.attempt ? tr("Practise") : tr("Again"), click: () => this.again() };
    let buttons = this.isInRound && mayRace() && !this.course.attempt ? [again, menu] : [menu, again];
    if (!round && hasNext && this.stage !== "late") buttons = [{ text: tr("Next maze"), click: () => this.open(wanted, number + 1) }, again, menu];
    if (latest && this.isBesideRound && mayRace()) {
      buttons = [{ text: tr("Race round {number}", { number: latest.number }), click: () => this.open("round") }, again, menu];
    }
    const card = { heading: room.news?.bulletin.phase === "over" ? tr("The lesson is over") : "", lines: this.verdict(), buttons };
    if (this.shown !== (this.shown = JSON.stringify(card))) this.game.showFinish(card);
  }

  close() {
    clearInterval(this.timer);
    // Leaving the one try does not end it.
    if (this.course.attempt) this.save();
    else keep("race", null);
    this.game.close();
    send("Watch", { on: false });
  }
}
