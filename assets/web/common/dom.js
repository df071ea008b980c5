/** Elements and screens. Text is only ever added as text. */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Makes an element. `role` and names with a hyphen are attributes, and the rest are properties.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, unknown>} properties @param {Child[]} children
 */
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (/-|^role$/.test(name)) element.setAttribute(name, `${value}`);
    else Object.assign(element, { [name]: value });
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {Child} text @param {() => unknown} click @param {Record<string, unknown>} properties */
export function button(text, click, properties = {}) {
  return el("button", { type: "button", onclick: () => click(), ...properties }, text);
}

/** Leaves the same text alone, so that a screen reader says it once. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Focuses a text field, or else the button of the class "main", or else the first. @param {Element} part */
export function focusMain(part) {
  const main = part.querySelector("input") ?? part.querySelector("button.main") ?? part.querySelector("button");
  /** @type {HTMLElement | null} */ (main)?.focus();
}

/** Puts a screen in the place of the one that is showing. @param {HTMLElement} screen */
export function showScreen(screen) {
  document.querySelector("main")?.remove();
  document.body.append(screen);
}

/** @param {Child[]} children */
export function showPage(...children) {
  const page = el("main", { className: "page" }, ...children);
  showScreen(page);
  focusMain(page);
  return page;
}

/**
 * Shows a page in the place of the screen, which comes back once `build` calls `done`.
 * @template T
 * @param {(done: (answer: T) => void) => Child[]} build @param {T} dismissed @returns {Promise<T>}
 */
export function ask(build, dismissed) {
  return new Promise((resolve) => {
    const under = document.querySelector("main"), focused = document.activeElement;
    /** @param {T} answer */
    const done = (answer) => {
      if (under) showScreen(under);
      if (focused instanceof HTMLElement) focused.focus();
      resolve(answer);
    };
    showPage(...build(done)).onkeydown = (event) => {
      if (event.key === "Escape") done(dismissed);
    };
  });
}

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

/** Moves the focus to the nearest button that lies in an arrow's direction. @param {KeyboardEvent} event */
export function moveFocus(event) {
  const [dx, dy] = ARROWS[event.key] ?? [], from = document.activeElement;
  const menu = from?.closest(".page, .menu");
  if (dx === undefined || !from || !menu || event.altKey || (dx && from.tagName === "INPUT")) return;
  const a = from.getBoundingClientRect();
  let least = Infinity;
  for (const other of /** @type {NodeListOf<HTMLElement>} */ (menu.querySelectorAll("button:enabled, input"))) {
    const b = other.getBoundingClientRect();
    const x = b.x + b.width / 2 - a.x - a.width / 2, y = b.y + b.height / 2 - a.y - a.height / 2;
    const gap = dx ? x * dx - (a.width + b.width) / 2 : y * dy - (a.height + b.height) / 2;
    const distance = 4 * gap + Math.abs(dx ? 8 * y : x / 8);
    if (b.width && gap > -2 && distance < least) {
      least = distance;
      other.focus();
      event.preventDefault();
    }
  }
}
