// Where each card of a hand goes. On a narrow screen there are two rows, so that every card is a thumb wide.

import { room } from "./sizes.js";

const TALL = 1.4; // a card's height, in widths
const MARGIN = 0.02; // of the width
const ONE_ROW_FROM = 600;
const LONGEST_NARROW_ROW = 7;

/**
 * `x`, `y`, `width` and `height` are of the part that shows, and so can be tapped.
 * @typedef {{x: number, y: number, width: number, height: number, tilt: number, sag: number}} Spot
 */

/** @param {string[]} suits of the cards, in order @param {boolean} isLarge */
export function fan(suits, isLarge) {
  const { across, down } = room;
  const isNarrow = across < ONE_ROW_FROM && room.isUpright;
  const usual = isNarrow
    ? Math.min(across / 4.7, down * 0.108)
    : Math.min(across / 6.8, Math.max(down * 0.135, Math.min(down * 0.2, 76)));
  const card = Math.round(usual * (isLarge && down > 320 ? 1.15 : 1));
  const [lift, row] = [card * 0.26, card * (isLarge ? 0.96 : 0.84)];
  const showing = card * (isNarrow ? 1.08 : down < 500 ? 0.96 : TALL - 0.1);
  const height = Math.round(lift + showing + (isNarrow ? row : 0));

  /** @param {number} count @param {number} y @param {number} depth @returns {Spot[]} */
  const spots = (count, y, depth) => {
    const step = Math.min(card * 0.78, (across * (1 - 2 * MARGIN) - card) / Math.max(count - 1, 1));
    const middle = (count - 1) / 2;
    return Array.from({ length: count }, (_, at) => ({
      x: (across - card) / 2 + (at - middle) * step,
      y,
      width: at === count - 1 ? card : step,
      height: depth,
      tilt: (at - middle) * (down < 500 ? 0 : isNarrow ? 0.8 : 0.6),
      sag: down < 500 ? 0 : (at - middle) ** 2 * card * 0.0035,
    }));
  };

  if (!isNarrow) return { card, height, spots: spots(suits.length, lift, showing) };
  if (suits.length <= LONGEST_NARROW_ROW) {
    return { card, height, spots: spots(suits.length, height - card * (TALL + 0.2), card * TALL) };
  }
  const first = firstRow(suits);
  return {
    card,
    height,
    spots: [...spots(first, lift, row), ...spots(suits.length - first, lift + row, showing)],
  };
}

/** About half, and between two suits if the rows allow. @param {string[]} suits */
function firstRow(suits) {
  const half = Math.floor(suits.length / 2);
  /** @param {number} count */
  const fits = (count) => Math.max(count, suits.length - count) <= LONGEST_NARROW_ROW;
  return (
    [0, 1, -1, 2, -2]
      .map((by) => half + by)
      .find((count) => fits(count) && suits[count] !== suits[count - 1]) || half
  );
}
