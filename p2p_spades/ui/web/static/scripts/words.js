// Sentences, with their suits drawn and their names kept from the browser's translation.

import { h } from "./dom.js";

const SUITS = new Map(Object.entries({ "♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs" }));
const APART = "[^\\p{L}\\p{N}]";

/** @type {?RegExp} */
let known = null;

/** @param {string[]} names */
export function knowNames(names) {
  const longestFirst = [...names].sort((a, b) => b.length - a.length);
  const any = longestFirst.map((each) => each.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|");
  known = any ? new RegExp(`(^|${APART})(${any})(?=$|${APART})`, "u") : null;
}

/** @param {string} text @param {string} [tag] */
export function named(text, tag = "bdi") {
  return h(tag, { translate: "no" }, text);
}

/** @param {string} text */
export function withMinus(text) {
  return text.replace(/(^|[\s(])-(?=\d)/g, "$1−");
}

/** @param {string} part */
function withSuit(part) {
  const suit = SUITS.get(part.slice(-1));
  if (!suit) return part;
  const props = { viewBox: "0 0 100 100", role: "img", "aria-label": ` of ${suit}` };
  return h(
    "span.unbroken",
    { translate: "no" },
    part.slice(0, -1),
    h(`svg.suit.${suit}`, props, h("use", { href: `#${suit}` })),
  );
}

/** @param {string} sentence @returns {import("./dom.js").Drawn[]} */
export function words(sentence) {
  const found = known && known.exec(sentence);
  const start = found ? found.index + found[1].length : sentence.length;
  const plain = withMinus(sentence.slice(0, start))
    .split(/(\w{0,2}[♠♥♦♣])/)
    .map(withSuit);
  return found ? [...plain, named(found[2]), ...words(sentence.slice(start + found[2].length))] : plain;
}
