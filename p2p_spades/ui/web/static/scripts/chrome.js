// What lies round or over a lobby and a table: tools, the question, passing remarks, and the open panel.

import { bubble, hasNoRoom } from "./bubbles.js";
import { h } from "./dom.js";
import { icon } from "./drawings.js";
import { send } from "./link.js";
import { later } from "./redraw.js";
import { widgets } from "./widgets.js";
import { named, words } from "./words.js";

/** @import {Common, Panel, Question, Remark, State} from "./shapes.js" */

const REMARK_MS = 5000;
const TOOL_LABELS = { menu: "Menu", chat: "Chat", hint: "Hint", last: "Last book", undo: "Take back" };

/** @type {?Map<string, boolean>} Each remark that has been met, and whether it is still up. */
let met = null;
let hasUnreadChat = false;

/** @param {Common} state */
export function noteRemarks({ remarks = [], panel }) {
  const isFirst = !met;
  const known = (met = met || new Map());
  for (const { key, speaker, picture } of remarks.filter((remark) => !known.has(remark.key))) {
    known.set(key, !isFirst);
    hasUnreadChat = hasUnreadChat || (!isFirst && speaker !== null && !picture);
    later(REMARK_MS, () => known.set(key, false));
  }
  if (panel && panel.body.some((widget) => widget.kind === "talk")) hasUnreadChat = false;
}

/** @param {Common} state @param {keyof TOOL_LABELS} name */
export function tool({ tools = {} }, name) {
  const act = tools[name];
  const [label, is] = [TOOL_LABELS[name], { unread: name === "chat" && hasUnreadChat }];
  return (
    act &&
    h(`button.tool.${name}`, { is, "aria-label": label, title: label, onclick: () => send(act) }, icon(name))
  );
}

/** @param {Remark} remark */
const isUp = ({ key }) => met && met.get(key);

/** The latest reaction of the person in a seat, while it is new. @param {Common} state @param {?string} name */
export function reaction({ remarks = [] }, name) {
  const last = remarks.filter((each) => isUp(each) && each.picture && each.speaker === name).pop();
  return last && !hasNoRoom(last.key) && bubble(last);
}

/** @param {Question} asked */
function question({ text, points = [], answers }) {
  const list = points.map((point) => h("li", {}, words(point)));
  return h(
    "div.question.surface",
    { key: text },
    h(
      "div.asked",
      { tabindex: 0 },
      list.length > 0 && h("ul.bullets", { tabindex: 0 }, list),
      h("p", {}, words(text)),
    ),
    answers.length > 0 && h("div.answers", {}, widgets(answers)),
  );
}

/** @param {Common & {hint_why?: string, prompt?: string}} state @param {(?string)[]} seated */
function notice({ remarks = [], hint_why, prompt, complaint, dismiss = "", question: asked }, seated) {
  if (complaint)
    return h(
      "button.remark.bad",
      { onclick: () => send(dismiss) },
      h("span", {}, words(complaint)),
      icon("close"),
    );
  /** @param {Remark} remark */
  const isShownElsewhere = ({ key, text, speaker, picture }) =>
    text === prompt ||
    (hint_why && text.includes(hint_why)) ||
    (asked && asked.text.startsWith(text)) ||
    (picture && seated.includes(speaker) && !hasNoRoom(key));
  const last = remarks.filter((each) => isUp(each) && !isShownElsewhere(each)).pop();
  return (
    last &&
    h(
      "p.remark",
      { key: last.key, is: { spoken: last.speaker } },
      last.speaker && named(last.speaker),
      h("span", { dir: "auto" }, words(last.text)),
    )
  );
}

/** The latest notice and the question. They have a place of their own, and cover nothing.
 * @param {Common} state @param {{name: ?string}[]} seats */
export function asking(state, seats) {
  const { panel, question: asked } = state;
  const seated = seats.map(({ name }) => name);
  return h(
    "div.asking",
    {},
    h("div.passing", { role: "log" }, !panel && notice(state, seated)),
    h("div.open", { "aria-live": "polite" }, asked && !(panel && panel.question) && question(asked)),
  );
}

/** @param {Panel} panel @param {State} state */
export function dialog({ title, body, foot, question: asked, is_tall, is_nested, close }, state) {
  /** @param {Event} event */
  const dismiss = (event) => {
    event.preventDefault();
    send(close);
  };
  /** @param {HTMLDialogElement} element */
  const added = (element) => {
    if (element.showModal) element.showModal();
    else element.setAttribute("open", ""); // iPhones before 2022
  };
  /** @param {Event} event */
  const onclick = (event) => {
    const beside = /** @type {Element} */ (event.currentTarget);
    if (event.target === beside && !beside.hasAttribute("data-fresh")) dismiss(event);
  };
  return h(
    "dialog",
    { key: title, "aria-labelledby": "panel-title", added, oncancel: dismiss, onclose: dismiss, onclick },
    h(
      "div.panel.surface",
      { is: { tall: is_tall }, tabindex: -1, autofocus: "" },
      h(
        "div.head",
        {},
        h("h1", { id: "panel-title" }, words(title)),
        state.screen === "table" && state.my_turn && h("b.your-turn", {}, "Your turn"),
        h(
          "button.tool",
          { "aria-label": is_nested ? "Back" : "Close", onclick: dismiss },
          icon(is_nested ? "back" : "close"),
        ),
      ),
      h("div.body.stack", { tabindex: 0, role: "group", "aria-labelledby": "panel-title" }, widgets(body)),
      state.complaint && h("p.paragraph.bad", { role: "alert" }, words(state.complaint)),
      asked && h("div.open", { role: "alert" }, question(asked)),
      foot.length > 0 && h("div.foot.answers", {}, widgets(foot)),
    ),
  );
}
