// One state comes in, and one function draws it. The rules and the sentences are the computer's.

import { keepingAwake, noteNews } from "./awake.js";
import { catchBack } from "./back.js";
import { board } from "./board.js";
import { followChoice } from "./choosing.js";
import { dialog, noteRemarks } from "./chrome.js";
import { h, patch } from "./dom.js";
import { followFelt } from "./felt.js";
import { mindingFingers } from "./fingers.js";
import { codeForm, front } from "./front.js";
import { listenToKeys, restoreFocus } from "./keys.js";
import { connect, HANDHELD, link, prefers } from "./link.js";
import { lobby } from "./lobby.js";
import { drawWith } from "./redraw.js";
import { measure, watchSizes } from "./sizes.js";
import { allowSound, chime } from "./sound.js";
import { table } from "./table.js";
import { allowVoice, sayWhatIsNew } from "./voice.js";
import { knowNames } from "./words.js";

/** @import {State} from "./shapes.js" */

const page = /** @type {HTMLElement} */ (document.getElementById("page"));

/** @type {?State} */
let shown = null;
let titled = document.title;

/** @param {State} state */
function follow(state) {
  noteNews();
  noteRemarks(state);
  knowNames(state.names || []);
  if (shown) sayWhatIsNew(shown, state);
  if (shown && (state.rings || 0) > (shown.rings || 0)) chime();
  if (state.screen !== "table") return;
  followChoice(state);
  followFelt(state);
}

/** @param {State} state */
function screen(state) {
  return [
    state.screen !== "front" && keepingAwake(),
    state.screen === "table"
      ? table(state)
      : state.screen === "lobby"
        ? lobby(state)
        : state.screen === "board"
          ? board(state)
          : front(state),
    h(
      "div.unseen",
      { role: "log" },
      (state.spoken || []).map(({ key, text }) => h("p", { key }, text)),
    ),
    state.panel && !link.isLost && dialog(state.panel, state),
  ];
}

/** The result stays to be read after the computer has left. @param {?State} state */
function lost(state) {
  if (state && state.is_parting) return null;
  if (state && state.screen === "table" && state.is_over) {
    return h("p.gone", { role: "status" }, `The computer has left the table. ${state.if_lost}`);
  }
  return h(
    "div.lost",
    { role: "alert" },
    h(
      "div.surface.stack",
      {},
      h("span.spinner"),
      h("b", {}, "Looking for the computer…"),
      h("p", {}, state && state.if_lost),
    ),
  );
}

function draw() {
  const { state, refusal, isLost } = link;
  if (state && state !== shown) follow(state);
  shown = state;
  const isMyTurn = state && state.screen === "table" && state.my_turn;
  // A phone shows no title, and yet each change of it sets the whole browser to work.
  const title = isMyTurn && !HANDHELD.matches ? "Your turn · Spades" : "Spades";
  if (title !== titled) document.title = titled = title;
  const isPublic = Boolean(state && state.is_public);
  mindingFingers(() => {
    const { classList } = document.documentElement;
    measure(isPublic, prefers("large"));
    classList.toggle("public", isPublic);
    for (const key of ["four-colours", "large"]) classList.toggle(key, prefers(key));
    patch(page, [state ? screen(state) : refusal !== null && codeForm(refusal), isLost && lost(state)]);
  });
  restoreFocus(Boolean(isMyTurn));
}

page.textContent = "";
drawWith(draw);
watchSizes(draw);
for (const gesture of ["click", "keydown"])
  for (const allow of [allowSound, allowVoice]) addEventListener(gesture, allow);
catchBack();
listenToKeys();
connect();
