// Four chairs round a small table, beside the rules or the code for phones.

import { passingRemarks, question, tool } from "./chrome.js";
import { h } from "./dom.js";
import { avatar, icon } from "./drawings.js";
import { send } from "./link.js";
import { widgets } from "./widgets.js";

/** @param {import("./shapes.js").Chair} seat */
function chair({ name, is_bot, edge, side, relation, readiness, act }) {
  return h(
    `${act ? "button" : "div"}.chair.edge-${edge}.side-${side}`,
    { is: { empty: !name }, onclick: act ? () => send(act) : null },
    name
      ? avatar(name, is_bot, readiness === "ready" && h("span.badge", {}, icon("ready")))
      : h("span.avatar", {}, act && icon("plus")),
    h("bdi.name", {}, name || "Empty"),
    h("small", {}, relation),
    h("small", {}, readiness),
  );
}

/** @param {import("./shapes.js").Lobby} state */
export function lobby(state) {
  return h(
    "main.lobby",
    {},
    h("header", {}, h("h1", {}, state.title), tool(state, "chat"), tool(state, "menu")),
    h(
      "div.room",
      { tabindex: 0, role: "group", "aria-label": "The lobby" },
      h(
        "div.seating",
        {},
        h("div.chairs", { role: "group", "aria-label": "Seats" }, state.chairs.map(chair)),
        h("p.status", { role: "status" }, state.status),
      ),
      state.widgets.length > 0 && h("div.terms.surface.stack", {}, widgets(state.widgets)),
    ),
    question(state.question),
    passingRemarks(state),
  );
}
