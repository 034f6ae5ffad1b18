// The play, said aloud. The whole room may hear, so it is only ever what the whole table knows.

import { prefers } from "./link.js";

/** @import {State} from "./shapes.js" */

const MOST_WAITING = 3;

/** @type {SpeechSynthesisUtterance[]} */
let waiting = [];

/** @param {string} text */
function say(text) {
  if (waiting.length >= MOST_WAITING) {
    waiting = [];
    speechSynthesis.cancel(); // rather than fall behind the cards
  }
  const line = new SpeechSynthesisUtterance(text);
  line.lang = "en";
  line.voice =
    speechSynthesis.getVoices().find((each) => each.localService && each.lang.startsWith("en")) || null;
  line.onend = line.onerror = () => (waiting = waiting.filter((each) => each !== line));
  waiting.push(line);
  speechSynthesis.speak(line);
}

/** @param {State} state */
const isMyTurn = (state) => state.screen === "table" && state.my_turn;

/** @param {State} before @param {State} state */
export function sayWhatIsNew(before, state) {
  if (!prefers("speaks") || !window.speechSynthesis || !before.spoken) return;
  const heard = before.spoken.map(({ key }) => key);
  for (const { key, text } of state.spoken || []) if (!heard.includes(key)) say(text);
  if (isMyTurn(state) && !isMyTurn(before)) say("Your turn.");
}

/** An iPhone speaks only if its first words follow a tap. */
export function allowVoice() {
  if (prefers("speaks") && window.speechSynthesis && !speechSynthesis.speaking) say("");
}
