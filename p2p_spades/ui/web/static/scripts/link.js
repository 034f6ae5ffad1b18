// The link to the computer. One request waits for the next whole state, so a reload, an unlocked phone and a
// restarted computer are all the same case: ask again.

import { redraw } from "./redraw.js";
import { ask } from "./sealed.js";

const SILENCE_MS = 9000; // the computer answers within five seconds
const RETRY_MS = 500;
export const HANDHELD = matchMedia("(pointer: coarse)");

export const link = {
  /** @type {?import("./shapes.js").State} */
  state: null,
  /** Whether what is shown may be out of date. */
  isLost: false,
  /** @type {?string} Why this browser needs a code, if it does. */
  refusal: null,
};

/** One of this person's settings, which the computer keeps. @param {string} key */
export function prefers(key) {
  return Boolean(link.state && link.state.prefers[key]);
}

let polling = new AbortController();

/** A tap is never sent twice. @param {string} act @param {string} [value] */
export async function send(act, value = "") {
  const saw = link.state && link.state.serial;
  const answer = await answerTo({ act, value, saw }, new AbortController().signal);
  if (!answer) follow();
  return !answer ? "lost" : answer.error || answer.is_refused ? "refused" : "taken";
}

/** @param {{ticket: string} | {digits: string}} code */
export async function enter(code) {
  let refusal = "";
  try {
    refusal = (await ask(code)).error || "";
  } catch {
    refusal = "The computer did not answer. Is this the same Wi-Fi?";
  }
  follow(refusal);
}

/** Starts afresh. A hidden page on a phone stops asking, which is how the others come to see it as away. One on
 * a laptop is only behind another tab, and must still chime.
 * @param {unknown} [refusal] */
async function follow(refusal) {
  polling.abort();
  const mine = (polling = new AbortController());
  const why = typeof refusal === "string" ? refusal : "";
  let serial = -1;
  while (!mine.signal.aborted && !(document.hidden && HANDHELD.matches)) {
    const answer = await answerTo({ after: serial }, mine.signal);
    if (mine.signal.aborted) return;
    if (answer && answer.needs_a_code)
      return askForCode(why || (link.state ? answer.error : link.refusal || ""));
    const fresh = answer && !answer.error && answer;
    if (!fresh || fresh.serial !== serial) {
      Object.assign(link, { state: fresh || link.state, isLost: !fresh, refusal: null });
      redraw();
    }
    serial = fresh ? fresh.serial : -1;
    if (!fresh) await new Promise((resume) => setTimeout(resume, RETRY_MS));
    else if (!document.hidden) await painted(); // showing this state comes before asking for the next
  }
}

const painted = () => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));

/** Null if there was no answer. @param {object} body @param {AbortSignal} stopped */
async function answerTo(body, stopped) {
  const attempt = new AbortController();
  const giveUp = () => attempt.abort();
  const timer = setTimeout(giveUp, SILENCE_MS);
  stopped.addEventListener("abort", giveUp);
  try {
    return await ask(body, attempt.signal);
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
    stopped.removeEventListener("abort", giveUp);
  }
}

/** @param {string} refusal */
function askForCode(refusal) {
  Object.assign(link, { state: null, isLost: false, refusal });
  redraw();
}

function arrive() {
  const ticket = location.hash.slice(1);
  if (!ticket) return follow();
  history.replaceState(null, "", location.pathname);
  return enter({ ticket });
}

export function connect() {
  addEventListener("hashchange", arrive);
  addEventListener("online", follow);
  addEventListener("pageshow", (event) => event.persisted && follow());
  document.addEventListener("visibilitychange", follow);
  arrive();
}
