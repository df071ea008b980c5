/** What every page does first: it loads its words, themes and pictures. */

import { ask, button, el, moveFocus } from "./dom.js";
import { installPictures, picture } from "./pictures.js";
import { installThemes } from "./theme.js";
import { installWords, tr } from "./words.js";

/** @type {(path: string) => Promise<any>} */
export let load = async (path) => (await fetch(path)).json();
/** Each language's own name, by its code. @type {Record<string, string>} */
let languages = {};
/** @type {Promise<any[]> | undefined} */
let loading;
export let language = "";

/** Reads or keeps the player's choice. A browser may refuse to store anything. @param {string} [code] */
function chosen(code) {
  try {
    if (code) localStorage.setItem("mazerun language", code);
    return localStorage.getItem("mazerun language");
  } catch {
    return null;
  }
}

/** @param {string} code */
async function useLanguage(code) {
  if (code !== language) installWords(await load(`words/${code}.json`));
  language = code;
  document.documentElement.lang = code.replace("_", "-");
}

/**
 * Makes the page ready to draw. It may be called again with another theme or fallback language.
 * @param {{language?: string, theme?: string, load?: typeof load}} options
 */
export async function start(options = {}) {
  load = options.load ?? load;
  loading ??= Promise.all(["languages.json", "themes.json", "pictures.json"].map((path) => load(path)));
  const [names, themes, pictures] = await loading;
  languages = names;
  installThemes(themes, options.theme ?? "");
  installPictures(pictures);
  addEventListener("keydown", moveFocus);
  const wishes = [chosen(), ...navigator.languages, options.language].flatMap((wish) =>
    wish ? [wish.replace("-", "_"), wish.split(/[-_]/)[0]] : []);
  await useLanguage(wishes.find((code) => code in names) ?? "en");
}

/** Makes a button that offers the languages. `changed` should draw the screen again. @param {() => unknown} [changed] */
export function languageButton(changed) {
  const choose = async () => {
    const code = await ask((done) => [
      el("h1", {}, tr("Language")),
      el("div", { className: "grid" }, ...Object.entries(languages).map(([one, name]) =>
        button(name, () => done(one), { lang: one, className: one === language ? "main" : "" }))),
    ], language);
    chosen(code);
    await useLanguage(code);
    changed?.();
  };
  const made = button(picture("globe", 20), choose, { className: "quiet" });
  made.append(languages[language]);
  made.setAttribute("aria-label", `${tr("Language")}: ${languages[language]}`);
  return made;
}
