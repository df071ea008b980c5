/** The countdown comes before a maze that is raced at first sight. */

import { el, setText, showPage } from "../common/dom.js";
import { tr } from "../common/words.js";

/** Counts down to 1, and stays until another screen takes its place. @param {number} seconds */
export function showCountdown(seconds) {
  const end = performance.now() + 1000 * seconds;
  const count = el("p", { className: "count accent", "aria-live": "assertive" });
  showPage(count, el("h1", {}, tr("The clock starts when the maze appears")));
  const tick = () => {
    setText(count, `${Math.max(1, Math.ceil((end - performance.now()) / 1000))}`);
    if (count.isConnected) setTimeout(tick, 50);
  };
  tick();
}
