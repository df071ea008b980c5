/** The room is the page's connection to the host, and all that it has heard through it. */

import { keep, newId, recall } from "./memory.js";
import { OPEN_ELSEWHERE, WRONG_CODE } from "./messages.js";

/** @import {Clock, News, Note} from "./messages.js" */

const HEARD_MS = 5000, RETRY_MS = 1000;
/** Past the host's limits, kept runs would have every new connection refused. */
const RUNS_AT_ONCE = 100, LONGEST_RUN = 500_000;
const token = recall("token") ?? newId();
keep("token", token);

export const NOBODY = { name: "", pupil: "", same_pupil: false, in_class: false, runner: "" };

/** Each message from the host is an event of its type. "Change" follows all that a screen shows. */
export const room = {
  code: "",
  /** @type {News | null} */
  news: null,
  /** @type {Note | null} */
  note: null,
  /** @type {Clock | null} */
  clock: null,
  /** It says whether the host is heard now. */
  hosted: false,
  /** It says whether the host was expected, and is not heard. */
  lost: false,
  /** This is the code with which the last connection was closed. */
  refusal: 0,
  /** This is who sits here, as the host is told. It lasts as long as the lesson's code. */
  who: { count: 0, ...NOBODY },
  /** These runs have no receipt yet. @type {{id: string}[]} */
  outbox: recall("outbox") ?? [],
};

/** @type {Record<string, ((message: any) => void)[]>} */
const listeners = {};
/** @type {WebSocket | undefined} */
let socket;
let timer = 0;

/** @param {string} type @param {(message: any) => void} listener */
export function on(type, listener) {
  (listeners[type] ??= []).push(listener);
}

/** @param {string} type @param {unknown} [message] */
function emit(type, message) {
  for (const listener of listeners[type] ?? []) listener(message);
}

/** @param {string} type @param {object} fields */
export function send(type, fields) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ type, ...fields }));
}

/** Returns the host's answer to the latest name. */
export const answer = () => (room.note?.name_count === room.who.count ? room.note : null);
export const joined = () => (answer()?.welcome === "joined" ? room.note : null);
export const ownLook = () => room.news?.looks[joined()?.name ?? ""] ?? (room.who.runner || "plain mouse");

/** @param {Partial<typeof room.who>} changes */
export function introduce(changes) {
  keep("who", { code: room.code, who: Object.assign(room.who, changes) });
  send("Name", room.who);
}

/** Gives a new name, or a new answer about it. @param {Partial<typeof room.who>} changes */
export function rename(changes) {
  // The host may remember counts that this browser has forgotten.
  introduce({ ...changes, count: Math.max(room.who.count + 1, Date.now()) });
  emit("Change");
}

/** @param {{id: string}} run */
export function handIn(run) {
  if (JSON.stringify(run).length > LONGEST_RUN) return emit("Receipt", { id: run.id, taken: false });
  room.outbox.push(run);
  keep("outbox", room.outbox);
  send("Finished", run);
}

/** @param {string} code */
export function connect(code) {
  if (code !== room.code) {
    const kept = recall("who");
    Object.assign(room, { code, news: null, note: null, lost: false, refusal: 0 });
    Object.assign(room.who, kept?.code === code ? kept.who : NOBODY);
  }
  const address = new URL(`page?${new URLSearchParams({ code, token })}`, location.href);
  dropSocket();
  socket = new WebSocket(address.href.replace("http", "ws"));
  socket.onopen = () => {
    // Runs go first, so that the host never takes a finished try for one under way.
    for (const run of room.outbox.slice(-RUNS_AT_ONCE)) send("Finished", run);
    send("Name", room.who);
  };
  socket.onmessage = (event) => hear(JSON.parse(event.data));
  socket.onclose = (event) => hangUp(event.code);
  expectWord(2 * HEARD_MS);
}

/** Lost wifi closes no socket: it only falls silent. @param {number} within */
function expectWord(within) {
  clearTimeout(timer);
  timer = setTimeout(hangUp, within, 0);
}

function dropSocket() {
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
}

/** @param {number} refusal */
function hangUp(refusal) {
  dropSocket();
  clearTimeout(timer);
  Object.assign(room, { refusal, hosted: false, lost: true });
  if (refusal !== WRONG_CODE && refusal !== OPEN_ELSEWHERE) {
    timer = setTimeout(connect, RETRY_MS * (1 + Math.random()), room.code);
  }
  emit("Lost");
  emit("Change");
}

/** @param {any} message */
function hear(message) {
  const wasHosted = room.hosted;
  expectWord(HEARD_MS);
  if (message.type === "PageNews") room.news = message;
  if (message.type === "Noted") {
    room.note = message.note;
    if (joined() && !room.who.pupil) introduce({ pupil: message.note.pupil });
  }
  if (message.type === "Clock") Object.assign(room, { clock: message, hosted: true, lost: false, refusal: 0 });
  if (message.type === "Receipt") {
    room.outbox = room.outbox.filter((run) => run.id !== message.id);
    keep("outbox", room.outbox);
  }
  if (room.hosted && !wasHosted) emit("Back");
  emit(message.type, message);
  if (message.type !== "Lines") emit("Change");
}
