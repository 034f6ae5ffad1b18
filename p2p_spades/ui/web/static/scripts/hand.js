// The player's own end of the table: the prompt, the bids and the hand.

import { choice, lower, raisedMove, tap } from "./choosing.js";
import { tool } from "./chrome.js";
import { h } from "./dom.js";
import { cardBack, cardFace } from "./drawings.js";
import { fan } from "./fan.js";
import { prefers, send } from "./link.js";
import { words } from "./words.js";

/** @import {Spot} from "./fan.js" */
/** @import {Call, Held, Move, Table} from "./shapes.js" */

const DEAL_STEP_MS = 30;

/** @param {Table} table @param {Move} move */
function moveProps(table, move) {
  const name = String(move.move);
  return {
    key: name,
    "data-move": name,
    "aria-pressed": [choice.raised, ...table.picked].includes(name),
    "aria-disabled": Boolean(move.why_not) || (choice.sent !== null && table.my_turn),
    onclick: () => tap(table, move),
  };
}

/** @param {Spot} spot */
function placed({ x, y, width, height }) {
  return { transform: `translate(${x}px, ${y}px)`, width: `${width}px`, height: `${height}px` };
}

/** @param {Spot} spot @param {number} at @param {import("./dom.js").Tag} card */
function tilted({ tilt, sag }, at, card) {
  const style = {
    transform: `translateY(${sag}px) rotate(${tilt}deg)`,
    "animation-delay": `${at * DEAL_STEP_MS}ms`,
  };
  return h("span.tilted", { style }, card);
}

/** @param {Table} table */
export function hand(table) {
  const held = prefers("by-rank") ? [...table.hand].sort((a, b) => a.by_rank - b.by_rank) : table.hand;
  const unseen = Array.from({ length: held.length > 0 ? 0 : table.face_down }, () => "");
  const { card, height, spots } = fan([...unseen, ...held.map((each) => each.plays_as)], prefers("large"));

  /** @param {Held} each @param {number} at */
  const one = (each, at) => {
    const isBarred = table.my_turn && table.is_playing && each.why_not;
    const is = {
      barred: isBarred,
      passed: each.was_passed,
      queued: table.queued === each.card,
      up: [choice.raised, choice.sent, ...table.picked].includes(each.card),
    };
    return h(
      "button.held",
      {
        ...moveProps(table, each),
        is,
        style: placed(spots[at]),
        "aria-label": each.was_passed ? `${each.words}, passed to you` : each.words,
        title: isBarred || null,
      },
      tilted(spots[at], at, cardFace(each)),
    );
  };
  const style = { height: `${height}px`, "--card": `${card}px` };
  const backs = unseen.map((_, at) =>
    h("div.held", { style: placed(spots[at]) }, tilted(spots[at], at, cardBack())),
  );
  return h("div.hand", { role: "group", "aria-label": "Your hand", style }, backs, held.map(one));
}

/** @param {Table} table */
export function calls(table) {
  /** @param {Call} call */
  const one = (call) =>
    h(
      "button.call",
      {
        ...moveProps(table, call),
        "aria-label": call.label,
        is: { number: typeof call.move === "number", barred: call.why_not },
      },
      h("span", {}, words(call.short)),
    );
  return (
    table.calls.length > 0 &&
    h(
      "div.calls",
      {
        role: "group",
        "aria-label": table.offered ? "The top card" : "Your bid",
        is: { many: table.calls.length > 15 },
      },
      table.calls.map(one),
    )
  );
}

/** The one line that says what is happening, or what to do. @param {Table} table */
export function prompt(table) {
  const raised = raisedMove(table);
  const objection = choice.objection || (raised ? raised.warning : table.unplayed);
  const { queue } = table;
  let text = table.prompt;
  if (raised && table.my_turn)
    text = `${table.hint === String(raised.move) ? "Hint: " : ""}${raised.label}? Tap it again.`;
  if (objection) text = raised ? `${objection} ${text}` : objection;
  const queueing = () => {
    send(queue || "", choice.raised || "");
    lower();
  };
  const offer =
    raised &&
    queue &&
    h("button.button.main", { onclick: queueing }, h("span", {}, words(`${raised.label} on my turn`)));
  return h(
    "div.prompt",
    { is: { mine: table.my_turn, objects: objection } },
    tool(table, "undo"),
    h(
      "div.saying",
      {},
      table.countdown !== null && h("b.countdown", { role: "timer" }, String(table.countdown)),
      h("p", { role: "status", is: { unseen: offer || !text } }, words(text)),
      offer,
    ),
    tool(table, "hint"),
  );
}

/** Why the hint is what it is. @param {Table} table */
export function reason({ hint_why }) {
  return hint_why && h("p.reason.surface", {}, words(hint_why));
}
