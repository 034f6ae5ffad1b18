// Cards, icons and faces, put together from the shapes in index.html.

import { h } from "./dom.js";
import { prefers } from "./link.js";

/** @import {Card, Look} from "./shapes.js" */

const FAN_STEP = 9; // in degrees

/** @param {string} shape @param {number} x @param {number} y @param {number} scale */
const put = (shape, x, y, scale) =>
  h("use", { href: `#${shape}`, transform: `translate(${x} ${y}) scale(${scale})` });

/** @type {Map<string, import("./dom.js").Tag>} A drawing that is given again costs `patch` nothing. */
const drawn = new Map();

/** @param {string} key @param {() => import("./dom.js").Tag} draw */
function once(key, draw) {
  const tag = drawn.get(key) || draw();
  drawn.set(key, tag);
  return tag;
}

/** @param {Card} card */
export function cardFace(card) {
  const isLarge = prefers("large");
  return once(`${card.face} ${card.suit} ${card.is_top} ${isLarge}`, () => drawCard(card, isLarge));
}

/** The corner is large, since in a hand it is all that shows. A top spade's is gold. @param {Card} card @param {boolean} isLarge */
function drawCard({ face, suit, plays_as, is_top }, isLarge) {
  const isJoker = face.length > 1 && face.endsWith("J");
  const figure = isJoker ? "joker" : ["J", "Q", "K"].includes(face) && face;
  const [rank, pip] = isLarge ? [face.length > 1 ? 1.15 : 1.45, 0.4] : [1.05, 0.3];
  const middle =
    figure && !isLarge
      ? put(figure, 30, 42, 1.1)
      : face === "A" && !isLarge
        ? ace(plays_as)
        : put(plays_as, 39, 80, 0.53);
  return h(
    `svg.card.${face === "BJ" ? "big-joker" : plays_as}`,
    { viewBox: "0 0 100 140", "aria-hidden": true },
    h("rect.paper", { x: 0.5, y: 0.5, width: 99, height: 139, rx: 9 }),
    is_top && h("rect.top", { x: 3, y: 3, width: 43, height: isLarge ? 90 : 76, rx: 7 }),
    h("g.rank", {}, put(`rank-${face}`, 24 - 10 * rank, 10.5, rank)),
    put(plays_as, 24 - 50 * pip, isLarge ? 53 : 45, pip),
    middle,
    is_top && put("star", 70, 7, 0.23),
    plays_as !== suit && h(`g.printed.${suit}`, {}, put(suit, 48, 8, 0.2)),
  );
}

/** @param {string} suit */
function ace(suit) {
  return h("g", {}, h("circle.ring", { cx: 62, cy: 102, r: 31 }), put(suit, 41, 80, 0.42));
}

export function cardBack() {
  return h(
    "svg.card.back",
    { viewBox: "0 0 100 140", "aria-hidden": true },
    h("rect.paper", { x: 0.5, y: 0.5, width: 99, height: 139, rx: 9 }),
    h("rect.print", { x: 7, y: 7, width: 86, height: 126, rx: 5 }),
    h("path.ring", { d: "M50 16l36 54-36 54-36-54z" }),
    put("spades", 33, 52, 0.34),
  );
}

/** @param {unknown} _ @param {number} at */
function backInFan(_, at) {
  const shape = { x: -8, y: -34, width: 16, height: 34, rx: 3, transform: `rotate(${at * FAN_STEP})` };
  return once(`back ${at}`, () => h("rect", { key: at, ...shape }));
}

/** The cards that somebody else holds. @param {number} count */
export function fanOfBacks(count) {
  const transform = `rotate(${((1 - count) * FAN_STEP) / 2})`;
  return once(`${count} backs`, () =>
    h(
      "svg.backs",
      { viewBox: "-40 -40 80 50", "aria-hidden": true },
      h("g", { transform }, Array.from({ length: count }, backInFan)),
    ),
  );
}

/** @param {string} tag @param {string} shape @param {number} side */
function square(tag, shape, side) {
  return once(shape, () =>
    h(
      tag,
      { key: shape, viewBox: `0 0 ${side} ${side}`, "aria-hidden": true },
      h("use", { href: `#${shape}` }),
    ),
  );
}

/** @param {string} name */
export const icon = (name) => square("svg.icon", `icon-${name}`, 24);

/** Of a reaction or a moment. @param {string} name */
export const sign = (name) => square("svg.sign", `sign-${name}`, 48);

/** @param {Look} look @param {import("./dom.js").Child} [badge] */
export function avatar({ face, colour }, badge) {
  return h(`span.avatar.${colour}`, { "aria-hidden": true }, square("svg.face", `face-${face}`, 48), badge);
}
