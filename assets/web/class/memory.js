/** What the browser keeps across a reload. Where it keeps nothing, that lasts as long as the page. */

const FORMAT = 1;
/** @type {Record<string, string>} */
const held = {};

export function newId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** @param {string} name @returns {any} */
export function recall(name) {
  try {
    const { format, value } = JSON.parse(held[name] ?? localStorage.getItem(`mazerun ${name}`) ?? "");
    return format === FORMAT ? value : null;
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value */
export function keep(name, value) {
  held[name] = JSON.stringify({ format: FORMAT, value });
  try {
    localStorage.setItem(`mazerun ${name}`, held[name]);
  } catch {
    // The storage is full, or is switched off.
  }
}
