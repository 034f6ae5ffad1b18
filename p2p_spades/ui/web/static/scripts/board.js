// A tournament for the whole room. Nobody scrolls a TV, so the text shrinks until all of it is in sight.

import { asking, tool } from "./chrome.js";
import { h } from "./dom.js";
import { room } from "./sizes.js";
import { widgets } from "./widgets.js";
import { words } from "./words.js";

const SHRINK = 0.94;

/** @param {HTMLElement} hall */
function fit(hall) {
  for (let size = room.unit; ; size = Math.max(room.least, size * SHRINK)) {
    hall.style.fontSize = `${size}px`;
    if (size <= room.least || hall.scrollHeight <= hall.clientHeight + 1) return;
  }
}

/** @param {import("./shapes.js").Board} state */
export function board(state) {
  const part = (/** @type {typeof state.body[0]} */ { title, widgets: body, is_broad }) =>
    h(
      "section.surface.stack",
      { key: title, is: { broad: is_broad } },
      h("h2.heading", {}, title),
      widgets(body),
    );
  return h(
    "main.lobby",
    {},
    h("header", {}, h("h1", {}, words(state.title)), tool(state, "menu")),
    h(
      "div.hall",
      { drawn: fit, tabindex: 0, role: "group", "aria-label": "The tournament" },
      h("div.banner", {}, widgets(state.widgets)),
      state.body.map(part),
    ),
    asking(state, []),
  );
}
