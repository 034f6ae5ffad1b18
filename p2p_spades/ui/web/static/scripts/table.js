// The table, which never scrolls: the scores, the felt, and the player's own end.

import { lower } from "./choosing.js";
import { passingRemarks, question, tool } from "./chrome.js";
import { h } from "./dom.js";
import { felt } from "./felt.js";
import { calls, hand, prompt, reason } from "./hand.js";
import { fanfare } from "./sound.js";
import { widgets } from "./widgets.js";

/** @import {Score, Sheet, Table} from "./shapes.js" */

const CONFETTI = 28;

/** @param {Score} score @param {number} side */
function sideScore({ name, score, books, has_made_bid, bags }, side) {
  return h(
    `div.score.side-${side}`,
    {},
    h("bdi.name", {}, name),
    h("b.points", {}, String(score).replace("-", "−")),
    h("small", {}, h("span", { is: { made: has_made_bid } }, books), bags && h("span.bags", {}, bags)),
  );
}

/** It covers only the felt, so that a player can bid without putting it away. @param {Sheet} shown */
function sheet({ title, won, body, foot }) {
  const scrap = (/** @type {unknown} */ _, /** @type {number} */ at) =>
    h("i", { style: { "--at": at, "--across": `${(at * 37) % 100}%` } });
  return h(
    "section.sheet",
    { key: title, "aria-labelledby": "sheet-title", added: won ? fanfare : null },
    h(
      "div.surface",
      { is: { won } },
      h("h2", { id: "sheet-title" }, title),
      h("div.body.stack", { tabindex: 0, role: "group", "aria-labelledby": "sheet-title" }, widgets(body)),
      foot.length > 0 && h("div.answers", {}, widgets(foot)),
    ),
    won && h("div.confetti", {}, Array.from({ length: CONFETTI }, scrap)),
  );
}

/** @param {Table} state */
export function table(state) {
  const [goal, leads] = state.titles;
  const hasHand = !state.is_public && !(state.sheet && state.hand.length === 0);
  return h(
    "main.table",
    {
      is: {
        "my-turn": state.my_turn,
        covered: state.sheet,
        over: state.is_over,
        "four-sides": state.scores.length > 2,
      },
    },
    h("div.scores", { role: "group", "aria-label": "Scores" }, state.scores.map(sideScore)),
    h("h1.titles", {}, h("span", {}, goal), h("span", {}, leads)),
    tool(state, "menu"),
    h("div.felt", { onclick: lower }, felt(state)),
    tool(state, "chat"),
    tool(state, "last"),
    state.sheet && sheet(state.sheet),
    passingRemarks(state),
    state.countdown !== null &&
      h("b.countdown", { key: "countdown", role: "timer" }, String(state.countdown)),
    question(state.question),
    h("div.dock", {}, reason(state), prompt(state), calls(state)),
    hasHand && hand(state),
  );
}
