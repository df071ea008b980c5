/** A game by turns has steps in the place of a clock, and can wait and undo. Only such a maze loads this. */

import { el, setText } from "../common/dom.js";
import { lookUp, showScore, tr, trc } from "../common/words.js";
import { bars } from "../play/bars.js";
import { Game, HINT_SECONDS, HINT_STEPS, touch } from "../play/play.js";
import { TURN_TICKS } from "../rules/turns.js";
import { TurnAttempt } from "./attempt.js";
import { TurnView } from "./view.js";

export { TurnRun } from "../rules/turns.js";

const LONG_RUN = 20 * TURN_TICKS;

/** Returns the line above the maze, where it is not the usual one. @param {TurnAttempt} attempt */
function turnAdvice({ run, trapped, inputs }) {
  const { description, minotaur } = run.maze.data;
  if (trapped && touch.matches) return "";
  if (trapped && run.caught) return tr("Got you! Press {key} to take that step back.", { key: "Z" });
  if (trapped) return tr("There is no way on from here. Press {key} to take a step back.", { key: "Z" });
  if (inputs.length || lookUp("level's line", description)) return null;
  return minotaur ? tr("He takes two steps to your one, sideways first. Walls hold him up.") : tr("There is no clock here. Finish in as few steps as you can.");
}

/** @type {typeof bars} */
function turnBars(attempt, title, subtitle) {
  const made = bars(attempt, title, subtitle), count = el("b", { className: "steps" });
  const fewest = el("b", { className: "accent" }, `${attempt.run.maze.data.route_steps}`);
  made.top.classList.add("turns");
  made.top.querySelector(".clock")?.replaceWith(count);
  made.top.querySelector(".pace")?.replaceWith(el("div", { className: "fewest" }, fewest, el("small", {}, tr("Fewest"))));
  return {
    ...made,
    update(words) {
      setText(count, showScore(attempt.ticks, true));
      made.update(turnAdvice(/** @type {TurnAttempt} */ (attempt)) ?? words);
    },
  };
}

export class TurnGame extends Game {
  /** @param {import("../play/play.js").Options} options */
  constructor(options) {
    super(options, { Attempt: TurnAttempt, View: TurnView, bars: turnBars });
    this.wantsHint = false;
    this.turns.changed = () => {
      this.view.hint.until = this.toastUntil = 0;
      this.wantsHint = false;
      options.onChange?.();
    };
  }

  get turns() {
    return /** @type {TurnAttempt} */ (this.attempt);
  }

  get turnView() {
    return /** @type {TurnView} */ (this.view);
  }

  /** The attempt reports each turn itself, since one may begin long after its press. @param {() => void} act */
  change(act) {
    act();
  }

  /** @param {string} key */
  command(key) {
    const { turns } = this, isLive = this.cover.hidden && !turns.held && !turns.over;
    if (isLive && key === " ") turns.press(0, "manual", performance.now());
    else if (isLive && (key === "z" || key === "backspace")) this.undo();
    else return key !== "g" && super.command(key);
    return true;
  }

  undo() {
    if (!this.turns.undo()) return;
    this.turnView.rewind(this.turns.news.splice(0));
    this.sign.hidden = true;
    this.wasTrapped = false;
  }

  /** @param {string} key */
  restart(key) {
    super.restart(key, this.turns.ticks > LONG_RUN && !this.turns.trapped);
  }

  showHint() {
    this.turns.hurry();
    this.wantsHint = true;
  }

  /** The sign is small, since the player has to see the maze to see what went wrong. */
  showSign() {
    super.showSign(this.turns.run.caught ? tr("Got you!") : tr("No way on!"), "z", tr("Undo"));
    this.sign.classList.add("small");
  }

  showKeys() {
    this.keys.replaceChildren(
      this.keyButton("z", tr("Undo"), "undo"),
      this.keyButton(" ", tr("Wait"), "", trc("key", "Space")),
      this.keyButton("h", tr("Hint"), "question"),
      this.keyButton("escape", tr("Pause"), "pause", trc("key", "Esc")),
      ...this.view.camera.showsAll && !this.view.camera.zoom ? [] : [this.keyButton("-", tr("Zoom out"), "minus"), this.keyButton("+", tr("Zoom in"), "plus")],
    );
    this.keys.children[1].className = "worded";
  }

  /** @param {number} now @param {boolean} resized */
  draw(now, resized) {
    const { turns, turnView: view } = this, steps = this.wantsHint && turns.nextSteps(HINT_STEPS);
    if (steps) {
      // Arrows that follow a wait would be taken for the next step.
      const wait = steps.findIndex(([, way]) => !way);
      view.hint = { steps: wait < 0 ? steps : steps.slice(0, wait), until: now / 1000 + HINT_SECONDS };
      if (!wait) this.tell(tr("Wait"));
      this.wantsHint = false;
    }
    super.draw(now, resized);
    if (resized) this.showKeys();
    view.drawMinotaur(turns, now / 1000);
  }
}
