/** A look is a runner's coat, animal and any hat, written as text such as "red fox" or "red fox cap". */

import { ask, button, el } from "./dom.js";
import { album, picture } from "./pictures.js";
import { theme } from "./theme.js";
import { tr, trc } from "./words.js";

/** Returns a look's sprite and colour. What is unknown is a plain mouse. @param {string} [look] */
export function readLook(look) {
  const [coat, animal, hat] = `${look}`.split(" "), worn = album.common[`hat-${hat}`] ? `hat-${hat} ` : "";
  return { animal: worn + (album.animals.includes(animal) ? animal : "mouse"), fur: album.coats[coat] || theme.runner };
}

/** @param {string | undefined} look @param {number} size */
export function portrait(look, size) {
  const { animal, fur } = readLook(look);
  return Object.assign(picture(animal, size, fur, 90), { className: "portrait" });
}

/** @returns {Record<string, string>} */
const names = () => ({
  mouse: trc("animal", "Mouse"), cat: trc("animal", "Cat"), rabbit: trc("animal", "Rabbit"),
  fox: trc("animal", "Fox"), frog: trc("animal", "Frog"), turtle: trc("animal", "Turtle"),
  ladybird: trc("animal", "Ladybird"), hedgehog: trc("animal", "Hedgehog"),
  plain: trc("coat", "Plain"), red: trc("coat", "Red"), orange: trc("coat", "Orange"),
  yellow: trc("coat", "Yellow"), green: trc("coat", "Green"), sky: trc("coat", "Light blue"),
  blue: trc("coat", "Blue"), purple: trc("coat", "Purple"), pink: trc("coat", "Pink"),
  brown: trc("coat", "Brown"),
});

/** Lets the player choose a look that no classmate has. @param {string} current @param {Iterable<string>} taken */
export function pickRunner(current, taken = []) {
  const others = new Set([...taken].map((look) => look.split(" ", 2).join(" ")));
  const coats = Object.keys(album.coats), label = names();
  const choices = el("div", { className: "runners" });
  let [coat, animal] = (current || "plain mouse").split(" ");
  /** @param {string} newCoat @param {string} newAnimal */
  const choose = (newCoat, newAnimal) => {
    const focused = [...choices.querySelectorAll("button")].findIndex((one) => one === document.activeElement);
    animal = newAnimal;
    coat = [newCoat, ...coats.slice(1)].find((one) => !others.has(`${one} ${animal}`)) ?? newCoat;
    /** @param {string} name @param {string} itsCoat @param {string} itsAnimal @param {number} size */
    const tile = (name, itsCoat, itsAnimal, size) =>
      button(portrait(`${itsCoat} ${itsAnimal}`, size), () => choose(itsCoat, itsAnimal), {
        "aria-label": label[name] ?? name,
        "aria-pressed": name === coat || name === animal,
        disabled: name === itsCoat && name !== coat && others.has(`${itsCoat} ${animal}`),
      });
    choices.replaceChildren(
      portrait(`${coat} ${animal}`, 150),
      el("div", {}, ...album.animals.map((one) => tile(one, coat, one, 72))),
      el("div", {}, ...coats.map((one) => tile(one, one, animal, 44))),
    );
    choices.querySelectorAll("button")[focused]?.focus();
  };
  choose(coat, animal);
  return ask((done) => [
    el("h1", {}, tr("Your runner")),
    choices,
    button(tr("OK"), () => done(`${coat} ${animal}`), { className: "main" }),
  ], current);
}
