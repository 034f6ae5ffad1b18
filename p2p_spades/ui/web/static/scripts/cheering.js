// What a win looks like, of a game or of a tournament.

import { h } from "./dom.js";
import { avatar, sign } from "./drawings.js";

const CONFETTI = 32;

export function confetti() {
  const scrap = (/** @type {unknown} */ _, /** @type {number} */ at) =>
    h("i", { style: { "--at": at, "--across": `${(at * 37) % 100}%` } });
  return h("span.confetti", {}, Array.from({ length: CONFETTI }, scrap));
}

/** @param {import("./shapes.js").Look[]} winners */
export function roundTheCup([first, ...others]) {
  return h(
    "span.winners",
    {},
    avatar(first),
    sign("cup"),
    others.map((each) => avatar(each)),
  );
}
