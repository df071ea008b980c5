/** A game is one attempt at a maze, with its screen, its menus and its frame loop. */

import { button, el, focusMain, setText, showScreen } from "../common/dom.js";
import { picture } from "../common/pictures.js";
import { portrait } from "../common/runners.js";
import { isCalm, useTheme } from "../common/theme.js";
import { lookUp, showScore, tr, trc } from "../common/words.js";
import { mazeOf } from "../rules/maze.js";
import { route } from "../rules/route.js";
import { Attempt } from "./attempt.js";
import { advice, bars } from "./bars.js";
import { listen } from "./controls.js";
import { turns } from "./extras.js";
import { confetti, finishCard } from "./finish.js";
import { View } from "./view.js";

/** @typedef {import("./attempt.js").State} State */
/**
 * @typedef {object} Options
 * @property {import("../rules/maze.js").MazeData} maze
 * @property {string} [look]
 * @property {string} [title]
 * @property {string} [subtitle]
 * @property {boolean} [firstSight] The clock runs from now, and only a trapped runner may restart.
 * @property {State | null} [saved] The game goes on from this earlier `state`.
 * @property {number} [usedTicks]
 * @property {string} [hintWarning] The first hint is given only after this is confirmed.
 * @property {() => unknown} [onChange]
 * @property {(state: State) => unknown} [onFinish]
 * @property {() => unknown} [onTimeout]
 * @property {() => unknown} [onRestart]
 * @property {() => unknown} [onLeave]
 */

export const HINT_STEPS = 8, HINT_SECONDS = 4;
const LONG_RUN = 3000, CELEBRATION_MS = 700, AGAIN_MS = 2000, TOAST_MS = 4000;
export const touch = matchMedia("(pointer: coarse)");
/** The keys keep their style from one attempt to the next. @type {State["style"]} */
let keyStyle = "manual";
/** @type {Game | undefined} */
let current;

/** Takes over the screen for one attempt, at a maze that `prepare` has seen. @param {Options} options */
export function play(options) {
  current?.close();
  return (current = new (options.maze.turns ? turns.TurnGame : Game)(options));
}

export class Game {
  /** @param {Options} options */
  constructor(options, parts = { Attempt, View, bars }) {
    const maze = mazeOf(options.maze), { saved, usedTicks = 0, firstSight = false } = options;
    useTheme(options.maze.theme);
    this.options = options;
    this.attempt = new parts.Attempt(maze, saved ?? { style: keyStyle, inputs: [], tick: usedTicks, assisted: false }, firstSight);
    this.view = new parts.View(maze, options.look ?? "");
    this.view.follow(this.attempt.news.splice(0), -Infinity);
    this.title = lookUp("level", options.title ?? options.maze.name);
    this.bars = parts.bars(this.attempt, this.title, options.subtitle ?? "");
    this.stage = el("div", { className: "stage", role: "img", "aria-label": tr("The maze") }, ...this.view.layers);
    this.stage.classList.toggle("dark", this.view.trail.sight > 0);
    this.sign = el("div", { className: "sign", role: "alert", hidden: true });
    this.middle = el("div", { className: "middle" }, this.stage, this.sign);
    this.keys = el("nav", { className: "keys" });
    this.toast = el("p", { className: "toast", role: "status" });
    this.cover = el("div", { className: "cover menu", role: "dialog", hidden: true });
    this.pauseClock = el("h2", { className: "accent" });
    this.screen = el("main", { className: "play" }, this.bars.top, this.bars.prompt, this.middle, this.keys, this.cover, this.toast);
    /** @type {() => import("./ghosts.js").Ghost[]} */
    this.ghosts = () => [];
    /** @type {ReturnType<typeof finishCard> | undefined} */
    this.finish = undefined;
    this.asked = { key: "", until: 0 };
    this.endedAt = this.toastUntil = this.frameId = this.ratio = 0;
    this.closed = this.wasTrapped = false;
    this.stopListening = listen(this.screen, {
      isSteering: () => this.cover.hidden && !this.finish,
      byTurns: options.maze.turns,
      isMoving: () => !!this.attempt.run.step,
      press: (way, swiped, now) => this.change(() => this.attempt.press(way, swiped ? "glide" : keyStyle, now)),
      release: (way, now) => this.change(() => this.attempt.release(way, now)),
      command: (key) => this.command(key),
      interrupt: () => this.attempt.begun && this.pause(),
    });
    this.resizes = new ResizeObserver(() => this.draw(performance.now(), true));
    this.resizes.observe(this.stage);
    this.showKeys();
    showScreen(this.screen);
    this.attempt.paused = this.attempt.begun && !firstSight;
    if (this.attempt.paused) this.pause();
    this.nextFrame();
  }

  get state() {
    return this.attempt.state;
  }

  /** Moves the clock forward to at least this tick. @param {number} tick */
  catchUp(tick) {
    if (tick > this.attempt.time) this.attempt.catchUp(tick);
  }

  /** Stops everything for the teacher's call, or goes on after it. @param {boolean} held */
  hold(held) {
    const { attempt } = this;
    if (held === attempt.held || this.closed) return;
    this.change(() => {
      attempt.update(performance.now());
      attempt.letGo();
      attempt.held = held;
    });
    if (held) return this.showCover(tr("Eyes up!"), [el("p", {}, tr("Look at your teacher. Your clock has stopped."))], []);
    if (!this.screen.isConnected) showScreen(this.screen);
    this.resume();
    if (attempt.begun && !attempt.blind) this.pause();
  }

  /** @param {string} text */
  tell(text) {
    setText(this.toast, text);
    this.toastUntil = performance.now() + TOAST_MS;
  }

  /** @param {() => import("./ghosts.js").Ghost[]} ghosts */
  setGhosts(ghosts) {
    this.ghosts = ghosts;
  }

  /** Shows the finish card, or brings it up to date. @param {import("./finish.js").Card} news */
  showFinish(news) {
    if (!this.finish) {
      const { card } = (this.finish = finishCard(this.attempt)), { finished } = this.attempt.run;
      // The runner is seen to arrive first, and a key that is still on its way presses no button.
      setTimeout(() => {
        this.middle.append(card);
        this.keys.hidden = true;
        this.screen.classList.add("over");
        if (finished && !isCalm()) this.screen.append(confetti());
        if (!this.attempt.held) this.resume();
      }, finished ? this.endedAt + CELEBRATION_MS - performance.now() : 0);
    }
    this.finish.fill(news);
  }

  close() {
    if (this.closed) return;
    this.closed = true;
    cancelAnimationFrame(this.frameId);
    this.stopListening();
    this.resizes.disconnect();
    this.screen.remove();
    useTheme();
  }

  /** Does something to the attempt, and reports any new input. @param {() => void} act */
  change(act) {
    const before = this.attempt.inputs.length;
    act();
    if (this.attempt.inputs.length === before) return;
    if (!before) this.showKeys();
    this.options.onChange?.();
  }

  get mayRestart() {
    return !!this.options.onRestart && (!this.attempt.blind || this.attempt.trapped);
  }

  /** @param {string} key */
  command(key) {
    const { attempt, cover } = this;
    if (attempt.held) return false;
    if (key === "r" && this.mayRestart) this.restart(key, attempt.ticks > LONG_RUN && !attempt.trapped);
    else if (attempt.over || this.finish) return false;
    else if (key === "escape") this[cover.hidden ? "pause" : "resume"]();
    else if (key === "h" && cover.hidden) this.hint();
    else if (key === "g") this.switchStyle();
    else if ("+=-".includes(key)) this.zoom(key === "-" ? -1 : 1);
    else return false;
    return true;
  }

  /** Gives up the run. With much at stake, the key has to be pressed twice. @param {string} key @param {boolean} costly */
  restart(key, costly, before = () => {}) {
    const now = performance.now();
    if (costly && !this.attempt.over && (this.asked.key !== key || now > this.asked.until)) {
      this.asked = { key, until: now + AGAIN_MS };
      return this.tell(tr("Press {key} again to give up this run.", { key: key.toUpperCase() }));
    }
    before();
    this.options.onRestart?.();
  }

  switchStyle() {
    const other = this.attempt.run.style === "glide" ? "manual" : "glide", keep = () => void (keyStyle = other);
    if (this.attempt.choose(other)) keep();
    else if (this.mayRestart) this.restart("g", true, keep);
    this.showKeys();
  }

  /** @param {number} steps */
  zoom(steps) {
    this.view.camera.zoom += steps;
    this.view.fit(this.stage);
  }

  /** @returns {void} */
  hint(confirmed = false) {
    const { attempt, options } = this;
    if (attempt.trapped || attempt.run.over) return;
    if (options.hintWarning && !attempt.assisted && !confirmed) {
      return this.pause(tr("Hint"), [el("p", {}, options.hintWarning)], [button(tr("Hint"), () => this.hint(true))]);
    }
    this.resume();
    attempt.assisted = true;
    this.showHint();
    options.onChange?.();
  }

  showHint() {
    const { run } = this.attempt, steps = route(run.maze, run.nextCell, run.nextCarried, HINT_STEPS);
    this.view.hint = { steps, until: performance.now() / 1000 + HINT_SECONDS };
  }

  /** @param {Node[]} [about] @param {Node[]} [choices] */
  pause(heading = tr("Paused"), about, choices) {
    const { attempt, title, options: { onRestart, onLeave } } = this;
    this.change(() => {
      attempt.update(performance.now());
      attempt.letGo();
    });
    if (attempt.over || this.finish || !this.cover.hidden) return;
    attempt.paused = true;
    this.showCover(heading, about ?? [this.pauseClock, el("p", { className: "muted" }, title)], [
      button(tr("Resume"), () => this.resume(), { className: "main" }),
      ...choices ?? [onRestart && this.mayRestart && button(tr("Restart"), onRestart), onLeave && button(tr("Back"), onLeave)],
    ]);
  }

  resume() {
    this.attempt.update(performance.now());
    this.attempt.paused = false;
    this.setCovered(false);
    if (this.finish) focusMain(this.finish.card);
  }

  /** @param {string} heading @param {Node[]} about @param {import("../common/dom.js").Child[]} buttons */
  showCover(heading, about, buttons) {
    this.cover.setAttribute("aria-label", heading);
    this.cover.replaceChildren(el("div", {},
      el("div", { className: "column", role: "status" }, portrait(this.options.look, 150), el("h1", { className: "huge" }, heading), ...about),
      buttons.length > 0 && el("div", { className: "column" }, ...buttons)));
    this.setCovered(true);
    focusMain(this.cover);
  }

  /** What is covered can neither be seen nor be reached by Tab. @param {boolean} covered */
  setCovered(covered) {
    this.cover.hidden = !covered;
    this.screen.classList.toggle("covered", covered);
  }

  /** Tells a trapped runner so, in the half of the view that they are not in, with the one key that helps. */
  showSign(heading = tr("No way on!"), key = "r", remedy = tr("Restart")) {
    const { attempt: { run, trapped }, view: { camera }, sign } = this;
    sign.hidden = !trapped;
    if (!trapped) return;
    sign.classList.toggle("low", camera.toScreen(run.maze.point(run.nextCell))[1] < camera.view[1] / 2);
    sign.replaceChildren(portrait(this.options.look, 64), el("h1", { className: "warning" }, heading), this.keyButton(key, remedy, "undo"));
  }

  /** @param {string} key @param {string} text @param {string} icon */
  keyButton(key, text, icon, cap = key.toUpperCase()) {
    return el("button", {
      "aria-label": text, className: icon ? "" : "for-keys",
      // A click leaves the focus alone, or Space would press the button again in the middle of a run.
      onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
      onclick: () => this.command(key),
    }, icon && picture(icon, 20), el("kbd", {}, cap), el("span", {}, text));
  }

  showKeys() {
    const entry = this.keyButton.bind(this);
    this.keys.replaceChildren(
      entry("escape", tr("Pause"), "pause", trc("key", "Esc")),
      this.mayRestart ? entry("r", tr("Restart"), "undo") : "",
      entry("h", tr("Hint"), "question"),
      entry("g", this.attempt.run.style === "glide" ? tr("Style: glide") : tr("Style: manual"), ""),
      entry("-", tr("Zoom out"), "minus"),
      entry("+", tr("Zoom in"), "plus"),
    );
  }

  nextFrame() {
    this.frameId = requestAnimationFrame((now) => {
      const { attempt, options } = this;
      if (!this.screen.isConnected && !attempt.held) return this.close();
      this.nextFrame();
      attempt.update(now);
      this.view.follow(attempt.news.splice(0), now / 1000);
      if (this.wasTrapped !== (this.wasTrapped = attempt.trapped)) {
        this.showKeys();
        this.showSign();
      }
      if (now > this.toastUntil) setText(this.toast, "");
      this.draw(now, this.ratio !== devicePixelRatio);
      if (!attempt.over || this.endedAt) return;
      this.endedAt = now;
      if (attempt.run.finished) options.onFinish?.(this.state);
      else options.onTimeout?.();
    });
  }

  /** @param {number} now @param {boolean} resized */
  draw(now, resized) {
    const { attempt, view } = this;
    if (resized) {
      view.fit(this.stage);
      this.bars.fit();
    }
    this.ratio = devicePixelRatio;
    if (!this.cover.hidden) {
      const time = showScore(attempt.ticks, this.options.maze.turns);
      return setText(this.pauseClock, attempt.blind ? tr("The clock runs on: {time} s", { time: time.slice(0, -3) }) : time);
    }
    this.bars.update(advice(attempt, touch.matches));
    view.draw(attempt.run, attempt.time, this.ghosts(), now / 1000);
  }
}
