/** The screens that ask for the lesson's code and for a name. */

import { button, el, setText, showPage } from "../common/dom.js";
import { portrait } from "../common/runners.js";
import { languageButton } from "../common/start.js";
import { tr } from "../common/words.js";
import { answer, connect, NOBODY, rename, room } from "./room.js";

/** @param {string} text */
const folded = (text) => text.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

/** @param {string} label @param {(text: string) => void} done @param {Record<string, unknown>} more */
function oneField(label, done, more) {
  const field = el("input", { "aria-label": label, autocomplete: "off", spellcheck: false, maxLength: 40, ...more });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    // The host answers no invisible name, and cannot read half a character.
    if (/[^\p{C}\s]/u.test(field.value)) done(field.value.replace(/\p{Cs}/gu, "").trim());
  };
  return { field, form: el("form", { className: "column", onsubmit }, field, el("button", { className: "main" }, tr("OK"))) };
}

/** @param {string} trouble */
export function askCode(trouble) {
  const status = el("p", { className: "warning", role: "alert" }, trouble);
  /** @param {string} typed */
  const done = (typed) => {
    const code = typed.normalize("NFKC").replace(/[\s-]/g, "").toUpperCase();
    setText(status, tr("One moment"));
    Object.assign(room, { refusal: 0, lost: false });
    history.replaceState(null, "", `?${new URLSearchParams({ code })}`);
    connect(code);
  };
  const label = tr("Type the code that your teacher shows");
  const { form } = oneField(label, done, { className: "code", autocapitalize: "characters" });
  showPage(portrait("plain mouse", 96), el("h1", {}, "Mazerun"), el("p", {}, label), form, status, languageButton(() => askCode(trouble)));
}

/** @param {string} name @param {boolean} [sure] */
const become = (name, sure = false) => rename({ ...NOBODY, name, same_pupil: sure });

/** Brings the list of names up to date, and leaves the typing alone. */
export let updateNames = () => {};

export function askName(about = "", value = "") {
  const bulletin = () => room.news?.bulletin ?? { class_name: "", listed: [], pupils: [] };
  /** @param {string} typed */
  const done = (typed) => {
    const { listed, pupils } = bulletin(), same = (/** @type {string} */ one) => folded(one) === folded(typed);
    // Whoever types a name that an earlier pupil typed may be a namesake.
    if (pupils.some(same) && !listed.some(same)) askIfSame(typed, typed);
    else become(typed);
  };
  const { field, form } = oneField(tr("Your name"), done, { value, placeholder: tr("Your name"), autocapitalize: "words" });
  const heading = el("h1"), list = el("div", { className: "grid" });
  let shown = "";
  updateNames = () => {
    const { class_name: name, listed, pupils } = bulletin();
    setText(heading, name ? tr("Who is playing in {name}?", { name }) : tr("Who is playing?"));
    const names = [...new Set([...listed, ...pupils])].filter((one) => folded(one).includes(folded(field.value)));
    if (shown === (shown = JSON.stringify(names.sort(new Intl.Collator().compare)))) return;
    list.replaceChildren(...names.map((one) => button(one, () => become(one), { dir: "auto" })));
  };
  field.oninput = updateNames;
  showPage(heading, about && el("p", {}, about), form, list, languageButton(() => askName(about, field.value))).classList.add("top-first");
  updateNames();
}

/** @param {string} heading @param {string} text @param {HTMLElement[]} buttons */
export function showQuestion(heading, text, ...buttons) {
  showPage(el("div", { className: "card", role: "alert" }, el("h2", {}, heading), el("p", {}, text), el("div", { className: "row" }, ...buttons)));
}

/** @param {string} name */
const addInitial = (name) => askName(tr("Add the first letter of your surname, so that you can be told apart."), `${name} `);

/** @param {string} name @param {string} label */
function askIfSame(name, label) {
  showQuestion(
    tr("Are you the same {name}?", { name: label }),
    tr("There is already a {name} in this class.", { name: label }),
    button(tr("No, another"), () => addInitial(name)),
    button(tr("Yes, that is me"), () => become(name, true)),
  );
}

/** Each of these answers of the host's leaves the pupil a question. @type {Record<string, () => unknown>} */
export const QUESTIONS = {
  taken: () => askIfSame(room.who.name, answer()?.name || room.who.name),
  "in-use": () => showQuestion(
    tr("{name} is playing on another computer", { name: room.who.name }),
    tr("If that is you, close the game on the other computer, and wait a moment."),
    button(tr("I am another"), () => addInitial(room.who.name)),
  ),
  stranger: () => showQuestion(
    tr("Are you in {name}?", { name: room.news?.bulletin.class_name ?? "" }),
    tr("If you are in another class, wait until your teacher has started your lesson."),
    button(tr("Yes"), () => rename({ in_class: true })),
    button(tr("No"), () => become("")),
  ),
  gone: () => askName(tr("That name is not in this class. Choose your name again.")),
};

export const forgetName = () => become("");
