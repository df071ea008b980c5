/** Text for people, in their language. Each message is written out in its call, as in Python. */

/** @typedef {{rules: string[], messages: Record<string, any>}} Words */
/** @typedef {Record<string, string | number>} Values */

/** @type {Words} */
export let words = { rules: [], messages: {} };

/** @param {Words} chosen */
export function installWords(chosen) {
  words = chosen;
}

/** @param {Words["messages"]} messages */
export function addWords(messages) {
  Object.assign(words.messages, messages);
}

/** Keeps a right-to-left name from taking its neighbours along. @param {string} text */
const isolated = (text) => (/[\u0590-\u08ff]/.test(text) ? `\u2068${text}\u2069` : text);

/** @param {string} text @param {Values} values */
const filled = (text, values) => text.replace(/\{(\w+)\}/g, (_, key) => isolated(`${values[key]}`));

/** @param {string} text @param {Values} values */
export function tr(text, values = {}) {
  return filled(words.messages[text] ?? text, values);
}

/** @param {string} context @param {string} text @param {Values} values */
export function trc(context, text, values = {}) {
  return filled(words.messages[`${context}|${text}`] ?? text, values);
}

/** @param {string} one @param {string} several @param {number} count @param {Values} values */
export function trn(one, several, count, values = {}) {
  const [rule, ...forms] = words.messages[`#|${one}`] ?? [];
  const form = forms[+words.rules[rule]?.[count < 200 ? count : 100 + (count % 100)]];
  const grouped = count.toLocaleString("en").replace(/,/g, trc("between thousands", ","));
  return filled(form ?? (count === 1 ? one : several), { ...values, count: grouped });
}

/** Translates the name or the line of a shipped level, and leaves other text alone. @param {string} context @param {string} text @returns {string} */
export function lookUp(context, text) {
  return words.messages[`${context}|${text}`] ?? text;
}

/** Writes ticks as 7.57, 1:07.57 or 1:01:07.57. @param {number} ticks */
export function showTime(ticks) {
  const [h, m, s, part] = [ticks / 360000, (ticks / 6000) % 60, (ticks / 100) % 60, ticks % 100].map((n) => `${n | 0}`.padStart(2, "0"));
  return `${h}:${m}:${s}.${part}`.replace(/^[0:]{1,7}/, "");
}

/** Writes a result: its time, or by turns its steps. @param {number} ticks @param {boolean} [byTurns] */
export function showScore(ticks, byTurns) {
  return byTurns ? trn("{count} step", "{count} steps", Math.floor(ticks / 16)) : showTime(ticks);
}
