/** The theme in use, and sums with colours. A colour is text such as "#ffcc00". */

/** A theme has the keys of its file. @typedef {Record<string, any>} Theme */

/** @type {Record<string, Theme>} */
let themes = {};
let chosen = "";
/** @type {Theme} */
export let theme = {};
export let themeName = "";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
export const isCalm = () => stillness.matches;

/** @param {Record<string, Theme>} all @param {string} name */
export function installThemes(all, name) {
  themes = all;
  chosen = matchMedia("(prefers-contrast: more)").matches ? "contrast" : name;
  useTheme();
}

/** Follows a level's wish, unless a theme has been chosen. @param {string | null} [wish] */
export function useTheme(wish) {
  const names = Object.keys(themes);
  themeName = [chosen, wish, "hedge"].find((name) => name && names.includes(name)) ?? names[0];
  theme = themes[themeName];
  for (const [key, value] of Object.entries(theme)) {
    if (key !== "name") document.documentElement.style.setProperty(`--${key}`, value);
  }
}

/** @param {string} colour */
export const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/** @param {string} first @param {string} second @param {number} share */
export function mix(first, second, share) {
  const other = channels(second);
  return `rgb(${channels(first).map((value, at) => Math.round(value + (other[at] - value) * share))})`;
}

/** Returns black or white, whichever reads better on the colour. @param {string} colour */
export function inkOn(colour) {
  const [r, g, b] = channels(colour).map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b > 0.179 ? "#000000" : "#ffffff";
}
