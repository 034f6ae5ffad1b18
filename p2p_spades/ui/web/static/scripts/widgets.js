// One function for each kind of widget in app/widgets.py.

import { chart } from "./chart.js";
import { confetti, roundTheCup } from "./cheering.js";
import { h } from "./dom.js";
import { avatar, cardFace, icon, sign } from "./drawings.js";
import { field } from "./field.js";
import { send } from "./link.js";
import { tune } from "./sound.js";
import { named, withMinus, words } from "./words.js";

/** @import {Tag} from "./dom.js" */
/** @import {Row, Widget, Widgets} from "./shapes.js" */

/** @param {Widget[]} list @returns {Tag[]} */
export function widgets(list) {
  return list.map((widget) => KINDS[widget.kind](/** @type {any} */ (widget)));
}

/** @param {{label: string, detail: string}} widget */
function caption({ label, detail }) {
  return h("span.caption", {}, h("span.label", {}, words(label)), detail && h("small", {}, words(detail)));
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

/** The total is at the head, where it is always in sight. @param {Row[]} rows @param {number} side */
function column([head, ...rows], side) {
  /** @param {Row} row */
  const line = ({ label, figure, kind }) =>
    h(
      `div.row.${kind}`,
      {},
      h("span", {}, words(label.replace(/(\(\d+) /, "$1\u00a0"))),
      h("span.figure", {}, withMinus(figure)),
    );
  return h(`div.column.side-${side}`, {}, [head, ...rows.slice(-1), ...rows.slice(0, -1)].map(line));
}

/** @param {Widgets["select"]} widget @param {Record<string, import("./shapes.js").Look>} samples */
function swatches({ label, chosen, act }, samples) {
  /** @param {string} option */
  const one = (option) =>
    h(
      "button",
      {
        key: option,
        role: "radio",
        "aria-label": option,
        "aria-checked": option === chosen,
        onclick: () => send(act, option),
      },
      avatar(samples[option]),
    );
  return h(
    "div.swatches",
    { key: label, role: "radiogroup", "aria-label": label },
    h("b", {}, label),
    Object.keys(samples).map(one),
  );
}

/** @param {Widgets["matches"]["stages"][0]["matches"][0]} shown */
function match({ sides, note }) {
  /** @param {import("./shapes.js").Side} side */
  const row = ({ name, figure, has_won, is_open }) =>
    h(
      "div.row",
      { is: { won: has_won, undecided: is_open } },
      h("span", {}, has_won && icon("ready"), is_open ? name : named(name)),
      h("span.figure", {}, withMinus(figure)),
    );
  return h("div.match", {}, sides.map(row), note && h("div.row.note", {}, note));
}

/** @param {Element} element */
function showTheEnd(element) {
  const body = /** @type {Element} */ (element.closest(".body"));
  body.scrollTop = body.scrollHeight;
}

/** @type {{[Kind in keyof Widgets]: (widget: Widgets[Kind]) => Tag}} */
const KINDS = {
  heading: ({ text }) => h("h2.heading", {}, words(text)),
  paragraph: ({ text, tone }) =>
    h(`p.paragraph.${tone}`, { role: tone === "bad" ? "alert" : null }, words(text)),
  bullets: ({ lines }) =>
    h(
      "ul.bullets",
      {},
      lines.map((line) => h("li", {}, words(line))),
    ),
  term: ({ term, text, is_result }) =>
    is_result
      ? h("p.result", {}, named(term), h("span", {}, words(text)))
      : h("p.term", {}, h("b", {}, term), h("span", {}, words(text))),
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
    widget.samples
      ? swatches(widget, widget.samples)
      : h(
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
          widget.detail && h("small", {}, words(widget.detail)),
        ),
  switch: (widget) => toggle(widget, widget.on, (to) => send(widget.act, to)),
  field,
  chart,
  matches: ({ stages }) =>
    h(
      "div.stages",
      {},
      stages.map(({ title, matches }) =>
        h("div.stage", {}, title && h("h3", {}, title), h("div.matches", {}, matches.map(match))),
      ),
    ),
  champions: ({ text, winners }) =>
    h(
      "p.champions",
      { added: () => tune("win") },
      roundTheCup(winners),
      h("span", {}, words(text)),
      confetti(),
    ),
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
          h("span.name", {}, words(card.name)),
          h("span.unseen", {}, card.words, card.wins && ", the winner"),
        ),
      ),
    ),
  spread: ({ label, cards, apart }) =>
    h(
      "div.spread",
      { is: { apart }, role: "group", "aria-label": label, style: { "--cards": Math.max(13, cards.length) } },
      h("b", {}, words(label)),
      cards.map((card) =>
        h("span", { key: card.card, role: "img", "aria-label": card.words }, cardFace(card)),
      ),
    ),
  talk: ({ remarks }) =>
    h(
      "div.talk",
      { role: "log", added: showTheEnd },
      remarks.map(({ key, speaker, text }) =>
        h(
          "p.remark",
          {
            key,
            is: { spoken: speaker },
            added: showTheEnd,
          },
          speaker && named(speaker),
          h("span", { dir: "auto" }, words(text)),
        ),
      ),
    ),
  reactions: ({ answers }) =>
    h(
      "div.reactions",
      {},
      answers.map(({ label, picture, act }) =>
        h("button.button", { key: act, onclick: () => send(act) }, sign(picture), h("span", {}, label)),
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
        named(address, "b.address"),
        "and type",
        named(digits, "b.digits"),
      ),
    ),
};
