// A line to type. What is typed is kept until the computer has taken it, through a closed panel or a reload.

import { h } from "./dom.js";
import { icon } from "./drawings.js";
import { send } from "./link.js";
import { recall, remember } from "./memory.js";
import { later, redraw } from "./redraw.js";

const TICK_MS = 2000;

/** @type {Map<string, string>} What became of each field's latest line, by its act. */
const fates = new Map();

/** @param {import("./shapes.js").Widgets["field"]} widget */
export function field({ label, go, most, value, remembered, is_digits, act }) {
  const draft = `draft of ${act} ${value}`;
  /** @param {Event & {target: HTMLFormElement}} event */
  const onsubmit = async (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target[0]);
    const typed = input.value;
    event.preventDefault();
    if (fates.get(act) === "on its way") return;
    fates.set(act, "on its way");
    fates.set(act, await send(act, typed));
    if (fates.get(act) === "taken") {
      if (remembered) remember(label, typed);
      else input.value = input.value.replace(typed, "");
      remember(draft, remembered ? "" : input.value);
      later(TICK_MS, () => fates.get(act) === "taken" && fates.delete(act));
    }
    redraw();
  };
  const input = h("input", {
    maxlength: most,
    value: recall(draft) || value || (remembered ? recall(label) : ""),
    inputmode: is_digits ? "numeric" : null,
    autocomplete: "off",
    enterkeyhint: "go",
    required: "",
    oninput: (/** @type {{target: HTMLInputElement}} */ event) =>
      is_digits || remember(draft, event.target.value),
  });
  return h(
    "form.field",
    { key: label, onsubmit },
    h("label", {}, h("span", {}, label), input),
    h("button.button.main", {}, fates.get(act) === "taken" && icon("ready"), h("span", {}, go)),
    fates.get(act) === "lost" &&
      h("p.paragraph.bad", { role: "alert" }, "That did not get through. Try again."),
  );
}
