/** Keys go by their place on the keyboard, and a finger or a mouse swipes. */

import { DOWN, LEFT, RIGHT, UP } from "../rules/maze.js";

/** @type {Record<string, number>} */
const WAYS = {
  ArrowUp: UP, ArrowRight: RIGHT, ArrowDown: DOWN, ArrowLeft: LEFT, KeyW: UP, KeyD: RIGHT, KeyS: DOWN, KeyA: LEFT,
  Numpad8: UP, Numpad6: RIGHT, Numpad2: DOWN, Numpad4: LEFT,
};
const SWIPE_PIXELS = 20, AGAIN_MS = 300;

/**
 * @typedef {object} Player
 * @property {() => boolean} isSteering Whether the directions move the runner, and not a menu's focus.
 * @property {() => boolean} isMoving
 * @property {boolean} byTurns Whether a swipe is one press, however long it is.
 * @property {(way: number, swiped: boolean, now: number) => void} press
 * @property {(way: number, now: number) => void} release
 * @property {(key: string) => boolean} command It is given any other key, and says whether it used it.
 * @property {() => void} interrupt
 */

/** Listens until the returned function is called. @param {HTMLElement} surface @param {Player} player */
export function listen(surface, player) {
  /** @type {Set<string>} */
  const keys = new Set();
  /** @type {{id: number, x: number, y: number, way: number, at: number} | null} */
  let finger = null;
  /** @param {PointerEvent} event */
  const lift = (event) => {
    if (finger?.id !== event.pointerId) return;
    player.release(finger.way, event.timeStamp);
    finger = null;
  };
  const interrupt = () => {
    keys.clear();
    player.interrupt();
  };
  /** @type {Record<string, (event: any) => void>} */
  const listeners = {
    /** @param {KeyboardEvent} event */
    keydown(event) {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const way = WAYS[event.code], key = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "");
      if (way && player.isSteering()) {
        event.preventDefault();
        if (!event.repeat) player.press(way, false, event.timeStamp);
        keys.add(event.code);
      } else if (!event.repeat && player.command(key.toLowerCase())) event.preventDefault();
    },
    /** @param {KeyboardEvent} event */
    keyup({ code, timeStamp }) {
      if (keys.delete(code) && ![...keys].some((other) => WAYS[other] === WAYS[code])) player.release(WAYS[code], timeStamp);
    },
    /** @param {PointerEvent} event */
    pointerdown(event) {
      if (event.button || /** @type {Element} */ (event.target).closest("button")) return;
      if (finger) player.release(finger.way, event.timeStamp);
      finger = { id: event.pointerId, x: event.clientX, y: event.clientY, way: 0, at: 0 };
    },
    /** @param {PointerEvent} event */
    pointermove({ pointerId, clientX: x, clientY: y, timeStamp: at }) {
      if (finger?.id !== pointerId || !player.isSteering() || (player.byTurns && finger.way)) return;
      const dx = x - finger.x, dy = y - finger.y;
      if (Math.hypot(dx, dy) < SWIPE_PIXELS) return;
      const way = Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? RIGHT : LEFT) : dy > 0 ? DOWN : UP;
      Object.assign(finger, { x, y });
      // One long swipe must not carry the runner past a junction.
      if (way === finger.way && (player.isMoving() || at - finger.at < AGAIN_MS)) return;
      player.release(finger.way, at);
      player.press(way, true, at);
      Object.assign(finger, { way, at });
    },
    pointerup: lift,
    pointercancel: lift,
    blur: interrupt,
    pagehide: interrupt,
    visibilitychange: () => document.hidden && interrupt(),
  };
  // Safari scrolls and zooms in spite of the style sheet.
  surface.addEventListener("touchmove", (event) => player.isSteering() && event.preventDefault(), { passive: false });
  for (const [name, listener] of Object.entries(listeners)) addEventListener(name, listener);
  return () => Object.entries(listeners).forEach(([name, listener]) => removeEventListener(name, listener));
}
