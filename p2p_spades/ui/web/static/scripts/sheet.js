// A hand's score or the game's result, with its moments. It covers only the felt, so a player can bid without
// putting it away.

import { confetti, roundTheCup } from "./cheering.js";
import { h } from "./dom.js";
import { sign } from "./drawings.js";
import { tune } from "./sound.js";
import { widgets } from "./widgets.js";
import { words } from "./words.js";

/** @import {Moment, Sheet} from "./shapes.js" */

/** @param {Moment} moment */
function cheer({ kind, text }) {
  return h(`span.moment.${kind}`, {}, sign(kind), h("span", {}, words(text)));
}

/** @param {Sheet} shown @param {boolean} isOver */
export function sheet({ title, won, winners, moments, body, foot }, isOver) {
  const headline = !isOver && moments[0];
  const others = moments.filter((each) => each !== headline);
  const occasion = won ? "win" : moments.length > 0 && moments[0].kind;
  return h(
    "section.sheet",
    {
      key: title,
      is: { won },
      "aria-labelledby": "sheet-title",
      added: occasion ? () => tune(occasion) : null,
    },
    h(
      "div.frame",
      {},
      h(
        "div.surface",
        { is: { shaken: occasion === "set" } },
        h(
          "h2",
          { id: "sheet-title" },
          winners.length > 0 && roundTheCup(winners),
          h("span", { is: { unseen: headline } }, words(title)),
          headline && cheer(headline),
        ),
        h(
          "div.body.stack",
          { tabindex: 0, role: "group", "aria-labelledby": "sheet-title" },
          widgets(body),
          others.length > 0 && h("p.moments", {}, others.map(cheer)),
        ),
        foot.length > 0 && h("div.answers", {}, widgets(foot)),
      ),
    ),
    occasion && occasion !== "set" && confetti(),
  );
}
