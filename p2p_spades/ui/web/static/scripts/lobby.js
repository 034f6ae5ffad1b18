// Four chairs round a small table, beside the rules or the code for phones.

import { placeBubbles } from "./bubbles.js";
import { asking, reaction, tool } from "./chrome.js";
import { h } from "./dom.js";
import { avatar, icon } from "./drawings.js";
import { send } from "./link.js";
import { widgets } from "./widgets.js";
import { named, words } from "./words.js";

/** @param {import("./shapes.js").Lobby} state @param {import("./shapes.js").Chair} seat */
function chair(state, { name, look, edge, side, relation, readiness, act }) {
  return h(
    `${act ? "button" : "div"}.chair.edge-${edge}.side-${side}`,
    { is: { empty: !name }, onclick: act ? () => send(act) : null },
    look
      ? avatar(look, readiness === "ready" && h("span.badge", {}, icon("ready")))
      : h("span.avatar", {}, act && icon("plus")),
    name ? named(name, "bdi.name") : h("span.name", {}, "Empty"),
    h("small", {}, words([relation, readiness].filter(Boolean).join(", "))),
    name && reaction(state, name),
  );
}

/** @param {import("./shapes.js").Lobby} state */
export function lobby(state) {
  return h(
    "main.lobby",
    {
      is: { agreeing: state.question && (state.question.points || []).length > 0 },
      drawn: (/** @type {HTMLElement} */ element) => placeBubbles(element, ".chairs"),
    },
    h("header", {}, h("h1", {}, words(state.title)), tool(state, "chat"), tool(state, "menu")),
    h(
      "div.room",
      { tabindex: 0, role: "group", "aria-label": "The lobby" },
      h(
        "div.seating",
        {},
        h(
          "div.chairs",
          { role: "group", "aria-label": "Seats" },
          state.chairs.map((each) => chair(state, each)),
        ),
        h("p.status", { role: "status" }, words(state.status)),
      ),
      state.widgets.length > 0 && h("div.terms.surface.stack", {}, widgets(state.widgets)),
    ),
    asking(state, state.chairs),
  );
}
