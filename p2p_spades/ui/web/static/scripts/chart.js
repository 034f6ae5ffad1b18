// The running score: a line for each side, in its colour.

import { h } from "./dom.js";
import { withMinus } from "./words.js";

const MOST_LABELS = 6;

/** The lines stretch to any shape, and the labels stay text of the usual size. @param {import("./shapes.js").Widgets["chart"]} running */
export function chart({ hands, span: [low, high], sides }) {
  /** @param {number} at */
  const x = (at) => (100 * at) / (hands.length - 1);
  /** @param {number} score @param {number} at */
  const point = (score, at) => `${x(at)} ${(100 * (high - score)) / (high - low)}`;
  const every = Math.ceil(hands.length / MOST_LABELS);
  const lines = sides.map(({ scores }, side) =>
    h(
      `g.side-${side}`,
      {},
      h("path", { d: `M${scores.map(point).join("L")}` }),
      h("path.dots", { d: scores.map((score, at) => `M${point(score, at)}h.001`).join("") }),
    ),
  );
  return h(
    "div.chart",
    { role: "img", "aria-label": sides.map((side) => side.words).join(". ") },
    h(
      "div.levels",
      {},
      [high, low].map((score) => h("span", {}, withMinus(String(score)))),
    ),
    h("div.plot", {}, h("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, lines)),
    h(
      "div.hands",
      {},
      hands.map(
        (hand, at) => at > 0 && at % every === 0 && h("span", { style: { left: `${x(at)}%` } }, String(hand)),
      ),
    ),
  );
}
