// The table, which never scrolls: the scores, the felt, and the player's own end.

import { placeBubbles } from "./bubbles.js";
import { lower } from "./choosing.js";
import { asking, tool } from "./chrome.js";
import { h } from "./dom.js";
import { felt, fitCards, leastCard } from "./felt.js";
import { calls, hand, prompt, reason } from "./hand.js";
import { sheet } from "./sheet.js";
import { giveWay } from "./sizes.js";
import { withMinus, words } from "./words.js";

/** @import {Score, Table} from "./shapes.js" */

/** @param {Score} score @param {number} side */
function sideScore({ name, short_name, score, books, has_made_bid, bags }, side) {
  return h(
    `div.score.side-${side}`,
    {},
    h("span.name", { is: { long: short_name } }, words(name)),
    short_name && h("span.name.short", {}, short_name),
    h("b.points", {}, withMinus(String(score))),
    h("small", {}, h("span", { is: { made: has_made_bid } }, books), bags && h("span.bags", {}, bags)),
  );
}

/** @param {Table} state */
export function table(state) {
  const [goal, leads] = state.titles;
  const hasHand = !state.is_public && !(state.sheet && state.hand.length === 0);
  const hasCards = state.is_playing || state.is_drawing || state.draw.length > 0;
  const is = {
    "my-turn": state.my_turn,
    covered: state.sheet,
    "looking-elsewhere": (state.sheet || state.question) && !state.my_turn,
    over: state.is_over,
    "four-sides": state.scores.length > 2,
    "no-teams": state.scores.length === state.seats.length,
    "has-cards": hasCards,
    claiming: state.laid_down.length > 0,
  };
  /** @param {HTMLElement} element */
  const drawn = (element) => {
    giveWay(element, [
      hasCards,
      state.calls.length,
      state.hint_why,
      state.question,
      state.sheet && state.sheet.title,
    ]);
    fitCards(element);
    placeBubbles(element, ".felt");
  };
  return h(
    "main.table",
    { is, drawn, style: { "--least": `${leastCard()}px` } },
    h(
      "div.board",
      {},
      h("div.scores", { role: "group", "aria-label": "Scores" }, state.scores.map(sideScore)),
      h("h1.titles", {}, h("span", {}, words(goal)), h("span", {}, leads)),
    ),
    tool(state, "menu"),
    h("div.felt", { onclick: lower }, felt(state)),
    tool(state, "chat"),
    tool(state, "last"),
    state.sheet && sheet(state.sheet, state.is_over),
    asking(state, state.sheet ? [] : state.seats),
    h(
      "div.dock",
      {},
      ...(state.is_public && state.is_over ? [] : [reason(state), prompt(state), calls(state)]),
    ),
    hasHand && hand(state),
  );
}
