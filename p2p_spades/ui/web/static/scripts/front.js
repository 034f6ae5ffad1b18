// The screens before a table: a code, a name, the home screen, or a notice.

import { h } from "./dom.js";
import { cardFace } from "./drawings.js";
import { enter } from "./link.js";
import { widgets } from "./widgets.js";
import { words } from "./words.js";

const EMBLEM = ["J clubs", "Q diamonds", "K hearts", "A spades"].map((each) => {
  const [face, suit] = each.split(" ");
  return cardFace({ card: "", face, suit, plays_as: suit, is_top: false, words: "" });
});

/** @param {string} title @param {boolean} isWide @param {...import("./dom.js").Child} body */
function page(title, isWide, ...body) {
  return h(
    "main.front",
    { is: { broad: isWide } },
    h("header", {}, h("div.emblem", {}, EMBLEM), h("h1", {}, words(title))),
    h("div.surface.stack", {}, ...body),
  );
}

/** @param {import("./shapes.js").Front} state */
export function front(state) {
  const complaint = !state.panel && state.complaint;
  return page(
    state.title,
    Boolean(state.is_wide),
    complaint && h("p.paragraph.bad", { role: "alert" }, words(complaint)),
    widgets(state.widgets),
  );
}

/** @param {string} refusal */
export function codeForm(refusal) {
  /** @param {Event & {target: HTMLFormElement}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    enter({ digits: /** @type {HTMLInputElement} */ (event.target[0]).value });
  };
  const input = h("input.digits", { inputmode: "numeric", autocomplete: "off", maxlength: 12, required: "" });
  return page(
    "Spades",
    false,
    refusal && h("p.paragraph.bad", { role: "alert" }, refusal),
    h(
      "form.field",
      { onsubmit },
      h("label", {}, h("span", {}, "The six digits"), input),
      h("button.button.main", {}, "Go on"),
    ),
    h("p.paragraph.quiet", {}, "They are on the computer's screen, beside a code that you can scan instead."),
  );
}
