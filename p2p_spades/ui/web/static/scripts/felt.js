// The four seats, and what lies between them: the draw, the deal, the bids, and each book until it is gathered.

import { reaction } from "./chrome.js";
import { h } from "./dom.js";
import { avatar, cardBack, cardFace, fanOfBacks } from "./drawings.js";
import { later } from "./redraw.js";
import { room } from "./sizes.js";
import { cardDown } from "./sound.js";
import { named, withMinus } from "./words.js";

/** @import {Card, Played, Score, Seat, Table} from "./shapes.js" */

const LOOK_AT_BOOK_MS = 1300;
// The room that a book needs, in card widths: round the middle, or where there is no height for that, in a row.
const [RING, ROW_ACROSS, ROW_DOWN] = [2.65, 3.15, 1.6];
const LAID_STEP = 0.44;
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Map<string, DOMRect>} Where a card was in the hand, so that it can fly from there. */
let wasHeldAt = new Map();
/** @type {{key: string, isGathered: boolean}} The latest book, once it has been won. */
let finished = { key: "", isGathered: false };

/** Called once for each new state, while the page still shows the one before. @param {Table} table */
export function followFelt(table) {
  wasHeldAt = new Map();
  for (const { card } of table.books.flatMap(({ cards }) => cards)) {
    const held = document.querySelector(`.held[data-move="${card}"] .card`);
    if (held) wasHeldAt.set(card, held.getBoundingClientRect());
  }
  const latest = table.books[table.books.length - 1];
  const key = latest && latest.cards.some((card) => card.wins) ? latest.key : "";
  if (key === finished.key) return;
  finished = { key, isGathered: false };
  const now = finished;
  if (key && !STILL.matches) later(LOOK_AT_BOOK_MS, () => (now.isGathered = true));
}

/** It shows where there is no room for the scores of their own. @param {Score} score */
function ownScore({ score, bags }) {
  return h("span.own-score", {}, h("b", {}, withMinus(String(score))), bags && h("span", {}, `(${bags})`));
}

/** @param {Table} table @param {Seat} seat */
function plate(table, { name, look, edge, side, to_move, books, holds, tags }) {
  /** @param {string} tag */
  const label = (tag) =>
    h("span.tag", { is: { unseen: ["dealer", "bot", "partner"].includes(tag), mild: tag === "hints" } }, tag);
  return h(
    `div.seat.edge-${edge}.side-${side}`,
    { key: edge, is: { "to-move": to_move, away: tags.includes("away") } },
    h(
      "span.portrait",
      {},
      fanOfBacks(holds),
      avatar(look, tags.includes("dealer") && named("D", "span.badge")),
    ),
    h(
      "span.plate",
      {},
      named(name, "bdi.name"),
      table.scores.length === table.seats.length && ownScore(table.scores[side]),
      books && h("span.books", { key: books }, books),
      tags.map(label),
    ),
    reaction(table, name),
  );
}

/** @param {HTMLElement} element @param {Played} card */
function arrive(element, card) {
  if (element.closest(".gathered")) return;
  cardDown();
  const from = wasHeldAt.get(card.card);
  if (!from || STILL.matches || !element.animate) return;
  const face = /** @type {SVGElement} */ (element.children[0]);
  face.style.animation = "none";
  const to = face.getBoundingClientRect();
  const start = `translate(${from.left - to.left}px, ${from.top - to.top}px) scale(${from.width / to.width})`;
  face.animate({ transform: [start, "none"] }, { duration: 260, easing: "cubic-bezier(.2, .7, .3, 1)" });
}

/** @param {string} key @param {Played[]} cards @param {boolean} isGathered */
function book(key, cards, isGathered) {
  const winner = cards.find((card) => card.wins);
  /** @param {Played} card */
  const one = (card) =>
    h(
      `div.played.edge-${card.edge}`,
      {
        key: card.card,
        is: { wins: card.wins },
        role: "img",
        "aria-label": `${card.name}: ${card.words}`,
        added: (/** @type {HTMLElement} */ element) => arrive(element, card),
      },
      cardFace(card),
    );
  return h(
    `div.book.${winner ? `to-${winner.edge}` : ""}`,
    { key, is: { gathered: isGathered }, "aria-hidden": isGathered },
    cards.map(one),
  );
}

/** The cards of somebody who claims the rest. @param {Card[]} cards */
function laidDown(cards) {
  /** @param {Card} card @param {number} at */
  const one = (card, at) => {
    const style = { "--x": `calc(${at - (cards.length - 1) / 2} * var(--step))` };
    return h("div.played", { role: "img", "aria-label": card.words, style }, cardFace(card));
  };
  return h("div.book.claimed", {}, cards.map(one));
}

/** The deck in the draw for two, with its top card turned up for this player. @param {?Card} offered */
function stock(offered) {
  const top =
    offered &&
    h("div.played", { key: offered.card, role: "img", "aria-label": offered.words }, cardFace(offered));
  return h("div.book.stock", { key: "stock" }, h("div.played.rest", { key: "rest" }, cardBack()), top);
}

/**
 * A card of this player's last turn in the draw. It lies where two players leave a seat free.
 * @param {Card & {caption: string}} card @param {number} at
 */
function drawn(card, at) {
  return h(
    `div.seat.drawn.edge-${at * 2 + 1}`,
    { key: card.caption, role: "status" },
    h("span", {}, card.caption),
    h("div", { key: card.card, role: "img", "aria-label": card.words }, cardFace(card)),
    h("span.in-words", {}, card.words),
  );
}

/** The width below which a card on the table never goes. */
export function leastCard() {
  return Math.ceil(room.across / (room.isStacked ? 5.5 : 9));
}

/** As large as the middle has room for. @param {HTMLElement} table */
export function fitCards(table) {
  const middle = /** @type {HTMLElement} */ (table.querySelector(".middle"));
  const [across, down, laid] = [
    middle.clientWidth,
    middle.clientHeight,
    middle.querySelectorAll(".claimed > *").length,
  ];
  const largest = Math.max(leastCard(), Math.min(room.across, room.down) * 0.28);
  const inARing =
    (room.isUpright && !room.isStacked) || room.isRoomy ? Math.min(largest, across / RING, down / RING) : 0;
  const inARow = Math.min(
    largest,
    across / (laid ? 1 + LAID_STEP * (laid - 1) : ROW_ACROSS),
    down / ROW_DOWN,
  );
  const isRow = laid > 0 || inARing < Math.max(leastCard(), inARow * 0.8);
  const card = Math.max(laid ? room.across / 9 : leastCard(), Math.floor(isRow ? inARow : inARing));
  middle.toggleAttribute("data-in-a-row", isRow);
  middle.style.setProperty("--card", `${card}px`);
  middle.style.setProperty(
    "--step",
    String(Math.min(LAID_STEP, (across / card - 1) / Math.max(1, laid - 1))),
  );
  middle.style.setProperty("--rise", String(Math.max(0, Math.min(0.4, (down / card - ROW_DOWN) / 2))));
  middle.style.setProperty(
    "--deck",
    `${Math.max(card, Math.floor(Math.min(largest * 1.3, across / 1.3, down / ROW_DOWN)))}px`,
  );
}

/** @param {Table} table */
export function felt(table) {
  const isDealing = table.dealing !== null && table.draw.length === 0;
  const last = table.books.length - 1;
  const middle = h(
    "div.middle",
    { role: "group", "aria-label": "On the table" },
    table.books.map(({ key, cards }, at) =>
      book(key, cards, at < last || (key === finished.key && finished.isGathered)),
    ),
    table.draw.length > 0 && book("draw", table.draw, false),
    table.laid_down.length > 0 && laidDown(table.laid_down),
    table.is_drawing && stock(table.offered),
    isDealing && h("div.deck", {}, cardBack(), cardBack(), cardBack()),
    table.seats.map(
      ({ edge, side, call }) =>
        call &&
        h(
          `span.token.edge-${edge}.side-${side}`,
          { key: edge, is: { long: call.length > 2 }, "aria-hidden": true },
          call,
        ),
    ),
  );
  return [...table.seats.map((seat) => plate(table, seat)), ...table.pair.map(drawn), middle];
}
