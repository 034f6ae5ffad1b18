// A reaction is a bubble that points at its sender's seat, from wherever it covers nothing. Its words give way
// before its picture does. Where even that has no room, it is a notice instead.

import { h } from "./dom.js";
import { sign } from "./drawings.js";
import { redraw } from "./redraw.js";
import { room } from "./sizes.js";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

const FORMS = ["row", "column", "picture"];
const SIDES = ["above", "right", "left", "below"];
const ALIGNMENTS = [0.5, 0, 1];
const TAIL_EMS = 0.3;
const IN_THE_WAY = ".avatar, .badge, .plate, .name, small, .drawn, .played, .deck .card, .token, .tool";

/** @type {Map<string, number>} How many spots each bubble has given up. It never goes back, so that none flickers. */
const givenUp = new Map();

/** @param {string} key */
const inThisRoom = (key) => JSON.stringify([key, room]);

/** @param {string} key */
export const hasNoRoom = (key) => givenUp.get(inThisRoom(key)) === Infinity;

/** @param {import("./shapes.js").Remark} remark */
export function bubble({ key, picture, text }) {
  return h(
    "span.bubble",
    { key, "data-key": key, role: "status", "aria-label": text },
    sign(picture || ""),
    h("span", {}, text),
  );
}

/** @param {Element} within @param {string} selector */
function boxes(within, selector) {
  return Array.from(within.querySelectorAll(selector))
    .filter((each) => !each.closest(".gathered"))
    .map((each) => each.getBoundingClientRect())
    .filter((box) => box.width > 0);
}

/** @param {Box} one @param {Box} other */
function overlap(one, other) {
  return one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
}

/** Each box that a bubble could have, the best first. @param {HTMLElement} element @param {DOMRect[]} anchors */
function* spots(element, anchors) {
  const tail = parseFloat(getComputedStyle(element).fontSize) * TAIL_EMS;
  for (const form of FORMS) {
    element.dataset.form = form;
    const [width, height] = [element.offsetWidth, element.offsetHeight];
    for (const anchor of anchors)
      for (const side of SIDES)
        for (const along of ALIGNMENTS) {
          let left = anchor.left + (anchor.width - width) * along;
          let top = anchor.top + (anchor.height - height) * along;
          if (side === "above") top = anchor.top - tail - height;
          if (side === "right") left = anchor.right + tail;
          if (side === "left") left = anchor.left - tail - width;
          if (side === "below") top = anchor.bottom + tail;
          yield { side, along, left, top, right: left + width, bottom: top + height };
        }
  }
}

/** @param {HTMLElement} element @param {Box} bounds @param {Box[]} taken */
function place(element, bounds, taken) {
  const seat = /** @type {HTMLElement} */ (element.parentElement);
  const [key, origin] = [inThisRoom(element.dataset.key || ""), seat.getBoundingClientRect()];
  // Over another's head, it would seem to be theirs.
  const theirs = Array.from(document.querySelectorAll(".seat")).flatMap((each) =>
    each === seat ? [] : boxes(each, ".backs"),
  );
  let tried = 0;
  element.style.display = "";
  for (const spot of spots(element, boxes(seat, ".avatar, .plate"))) {
    const { left, top, right, bottom } = spot;
    const isInside =
      left >= bounds.left && top >= bounds.top && right <= bounds.right && bottom <= bounds.bottom;
    if (
      tried++ < (givenUp.get(key) || 0) ||
      !isInside ||
      [...taken, ...theirs].some((box) => overlap(box, spot))
    )
      continue;
    givenUp.set(key, tried - 1);
    taken.push(spot);
    Object.assign(element.dataset, { side: spot.side, along: spot.along });
    Object.assign(element.style, { left: `${left - origin.left}px`, top: `${top - origin.top}px` });
    return;
  }
  givenUp.set(key, Infinity);
  element.style.display = "none";
  setTimeout(redraw);
}

/** @param {HTMLElement} screen @param {string} area The selector of what the bubbles stay inside. */
export function placeBubbles(screen, area) {
  const all = Array.from(screen.querySelectorAll(".bubble"));
  if (all.length === 0) return;
  const [[bounds], taken] = [boxes(screen, area), boxes(screen, IN_THE_WAY)];
  for (const each of all) place(/** @type {HTMLElement} */ (each), bounds, taken);
}
