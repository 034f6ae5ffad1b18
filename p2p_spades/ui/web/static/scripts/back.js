// Back closes a panel, and at a table it otherwise stays. A browser skips the step that catches it unless there has
// been a tap since, so after a caught Back the browser is made to ask before it leaves.

import { lower } from "./choosing.js";
import { link, send } from "./link.js";

const CATCH = "catches Back";

const isAtATable = () => Boolean(link.state && link.state.screen !== "front" && !link.isLost);

/** @param {Event} event */
function ask(event) {
  if (isAtATable()) event.preventDefault();
}

function arm() {
  removeEventListener("beforeunload", ask);
  if (history.state !== CATCH) history.pushState(CATCH, "");
}

function wentBack() {
  const panel = link.state && link.state.panel;
  if (location.hash || history.state === CATCH) return;
  if (!panel && !isAtATable()) return history.back();
  if (panel) send(panel.close);
  lower();
  history.pushState(CATCH, "");
  addEventListener("beforeunload", ask);
}

export function catchBack() {
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, arm);
  addEventListener("popstate", wentBack);
}
