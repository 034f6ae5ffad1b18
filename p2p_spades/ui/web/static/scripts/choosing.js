// One tap raises a card or a bid, and a second plays it. Nothing is ever raised but by the player or a hint.

import { send } from "./link.js";
import { redraw } from "./redraw.js";

/** @import {Move, Table} from "./shapes.js" */

export const choice = {
  /** @type {?string} */
  raised: null,
  /** @type {?string} The move that is on its way, which stays up until the table shows it. */
  sent: null,
  objection: "",
};

/** @type {Pick<Table, "play" | "hint">} */
let before = { hint: null };

/** @param {Table} table @returns {Move[]} */
const raisable = (table) => [...table.calls, ...(table.is_playing ? table.hand : [])];

/** @param {Table} table */
export function raisedMove(table) {
  return raisable(table).find(({ move }) => String(move) === choice.raised);
}

/** Called once for each new state. @param {Table} table */
export function followChoice(table) {
  if (table.play !== before.play)
    Object.assign(choice, { objection: "", sent: table.play ? null : choice.sent });
  if (table.hint !== null && table.hint !== before.hint)
    Object.assign(choice, { raised: table.hint, objection: "" });
  const raised = raisedMove(table);
  if (raised && table.my_turn && raised.why_not) choice.objection = raised.why_not;
  if (!raised || choice.objection) choice.raised = null;
  if (!table.hand.some(({ card }) => card === choice.sent) && !table.play) choice.sent = null;
  before = table;
}

/** @param {Table} table @param {Move} tapped */
export function tap(table, tapped) {
  const name = String(tapped.move);
  const isAgain = choice.raised === name;
  Object.assign(choice, { raised: null, objection: "" });
  if (table.pick && !table.calls.some((call) => call === tapped)) send(table.pick, name);
  else if (table.queue && table.queued === name) send(table.queue);
  else if (!raisable(table).includes(tapped)) choice.raised = null;
  else if (table.play && tapped.why_not) choice.objection = tapped.why_not;
  else if (!isAgain) choice.raised = name;
  else if (table.play) return play(table.play, name); // the card stays up, so there is nothing to draw yet
  redraw();
}

/** @param {string} turn @param {string} name */
async function play(turn, name) {
  choice.sent = name;
  if ((await send(turn, name)) === "taken") return;
  choice.sent = null;
  redraw();
}

export function lower() {
  if (choice.raised === null && !choice.objection) return;
  Object.assign(choice, { raised: null, objection: "" });
  redraw();
}
