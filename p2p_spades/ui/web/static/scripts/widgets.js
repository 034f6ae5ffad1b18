// One function for each kind of widget in app/widgets.py.

import { chart } from "./chart.js";
import { h } from "./dom.js";
import { cardFace, icon, withSuits } from "./drawings.js";
import { send } from "./link.js";
import { recall, remember } from "./memory.js";

/** @import {Tag} from "./dom.js" */
/** @import {Row, Widget, Widgets} from "./shapes.js" */

/** @param {Widget[]} list @returns {Tag[]} */
export function widgets(list) {
  return list.map((widget) => KINDS[widget.kind](/** @type {any} */ (widget)));
}

/** @param {{label: string, detail: string}} widget */
function caption({ label, detail }) {
  return h(
    "span.caption",
    {},
    h("span.label", {}, withSuits(label)),
    detail && h("small", {}, withSuits(detail)),
  );
}

/** @param {{label: string, detail: string}} widget @param {boolean} isOn @param {(to: string) => void} turn */
function toggle(widget, isOn, turn) {
  const props = {
    key: widget.label,
    role: "switch",
    "aria-checked": isOn,
    onclick: () => turn(isOn ? "off" : "on"),
  };
  return h("button.setting", props, caption(widget), h("span.knob"));
}

/** @param {Widgets["field"]} widget */
function field({ label, go, most, value, remembered, act }) {
  /** @param {Event & {target: HTMLFormElement}} event */
  const onsubmit = (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target[0]);
    event.preventDefault();
    send(act, input.value);
    if (remembered) remember(label, input.value);
    else input.value = "";
  };
  const first = value || (remembered ? recall(label) : "");
  const input = h("input", {
    maxlength: most,
    value: first,
    autocomplete: "off",
    enterkeyhint: "go",
    required: "",
  });
  return h(
    "form.field",
    { key: label, onsubmit },
    h("label", {}, h("span", {}, label), input),
    h("button.button.main", {}, go),
  );
}

/** @param {Row[]} rows @param {number} side */
function column([head, ...rows], side) {
  /** @param {Row} row */
  const line = ({ label, figure, kind }) =>
    h(`div.row.${kind}`, {}, h("span", {}, label), h("span.figure", {}, figure));
  return h(`div.column.side-${side}`, {}, [head, ...rows].map(line));
}

/** @type {{[Kind in keyof Widgets]: (widget: Widgets[Kind]) => Tag}} */
const KINDS = {
  heading: ({ text }) => h("h2.heading", {}, text),
  paragraph: ({ text, tone }) =>
    h(`p.paragraph.${tone}`, { role: tone === "bad" ? "alert" : null }, withSuits(text)),
  bullets: ({ lines }) =>
    h(
      "ul.bullets",
      {},
      lines.map((line) => h("li", {}, withSuits(line))),
    ),
  term: ({ term, text, is_result }) =>
    is_result
      ? h("p.result", {}, h("bdi", {}, term), h("span", {}, text))
      : h("p.term", {}, h("b", {}, term), h("span", {}, withSuits(text))),
  button: (widget) =>
    h(
      "button.button",
      {
        key: widget.act,
        is: { main: widget.is_main, tile: widget.icon || widget.detail },
        onclick: () => send(widget.act),
      },
      widget.icon && icon(widget.icon),
      caption(widget),
    ),
  select: (widget) =>
    h(
      "label.setting",
      { key: widget.label },
      caption({ label: widget.label, detail: "" }),
      h(
        "select",
        {
          "aria-label": widget.label,
          onchange: (/** @type {{target: HTMLSelectElement}} */ event) =>
            send(widget.act, event.target.value),
          drawn: (/** @type {HTMLSelectElement} */ select) =>
            select.value === widget.chosen || (select.value = widget.chosen),
        },
        widget.options.map((option) => h("option", { key: option, value: option }, option)),
      ),
      widget.detail && h("small", {}, withSuits(widget.detail)),
    ),
  switch: (widget) => toggle(widget, widget.on, (to) => send(widget.act, to)),
  field,
  chart,
  fold: (widget) =>
    h(
      "details.fold",
      { key: widget.label },
      h("summary", {}, h("span.setting", {}, caption(widget), icon("more"))),
      widgets(widget.widgets),
    ),
  sheet: ({ columns }) => h("div.columns", {}, columns.map(column)),
  cards: ({ cards }) =>
    h(
      "ul.laid-out",
      {},
      cards.map((card) =>
        h(
          "li",
          { is: { wins: card.wins } },
          cardFace(card),
          h("bdi", {}, card.name),
          h("span.unseen", {}, card.words, card.wins && ", the winner"),
        ),
      ),
    ),
  spread: ({ label, cards }) =>
    h(
      "div.spread",
      { role: "group", "aria-label": label, style: { "--cards": Math.max(13, cards.length) } },
      h("bdi", {}, label),
      cards.map((card) =>
        h("span", { key: card.card, role: "img", "aria-label": card.words }, cardFace(card)),
      ),
    ),
  talk: ({ remarks }) =>
    h(
      "div.talk",
      { role: "log" },
      remarks.map(({ key, speaker, text }) =>
        h(
          "p.remark",
          {
            key,
            is: { spoken: speaker },
            added: (/** @type {Element} */ line) => line.scrollIntoView(false),
          },
          speaker && h("bdi", {}, speaker),
          h("span", { dir: "auto" }, withSuits(text)),
        ),
      ),
    ),
  code: ({ size, path, address, digits }) =>
    h(
      "div.code",
      {},
      h(
        "svg",
        { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": "A QR code" },
        h("path", { d: path }),
      ),
      h(
        "p",
        {},
        "Scan it with a phone's camera, or open",
        h("b.address", {}, address),
        "and type",
        h("b.digits", {}, digits),
      ),
    ),
};
