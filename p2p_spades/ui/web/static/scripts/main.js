// One state comes in, and one function draws it. The rules and the sentences are the computer's.

import { followChoice } from "./choosing.js";
import { dialog, noteRemarks } from "./chrome.js";
import { h, patch } from "./dom.js";
import { followFelt } from "./felt.js";
import { codeForm, front } from "./front.js";
import { listenToKeys, restoreFocus } from "./keys.js";
import { connect, link, prefers } from "./link.js";
import { lobby } from "./lobby.js";
import { drawWith } from "./redraw.js";
import { allowSound, chime } from "./sound.js";
import { table } from "./table.js";

/** @import {State} from "./shapes.js" */

const page = /** @type {HTMLElement} */ (document.getElementById("page"));

/** @type {?State} */
let shown = null;

/** @param {State} state */
function follow(state) {
  noteRemarks(state);
  if (shown && (state.rings || 0) > (shown.rings || 0)) chime();
  if (state.screen !== "table") return;
  followChoice(state);
  followFelt(state);
}

/** @param {State} state */
function screen(state) {
  return [
    state.screen === "table" ? table(state) : state.screen === "lobby" ? lobby(state) : front(state),
    h(
      "div.unseen",
      { role: "log" },
      (state.spoken || []).map(({ key, text }) => h("p", { key }, text)),
    ),
    state.panel && !link.isLost && dialog(state.panel, state.complaint || ""),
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
  document.title = isMyTurn ? "Your turn · Spades" : "Spades";
  const { classList } = document.documentElement;
  classList.toggle("public", Boolean(state && state.is_public));
  for (const key of ["four-colours", "large-cards"]) classList.toggle(key, prefers(key));
  patch(page, [state ? screen(state) : refusal !== null && codeForm(refusal), isLost && lost(state)]);
  restoreFocus(Boolean(isMyTurn));
}

drawWith(draw);
addEventListener("resize", draw);
for (const gesture of ["click", "keydown"]) addEventListener(gesture, allowSound);
listenToKeys();
connect();
