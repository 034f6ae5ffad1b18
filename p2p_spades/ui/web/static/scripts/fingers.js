// A control that has only just come under the finger takes no tap: the tap was meant for what was there before.
// Cards and bids are spared, as one tap only raises them.

const SETTLE_MS = 450;

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

function inReach() {
  const top = document.querySelector("dialog, .lost");
  const controls = (top || document).querySelectorAll("button:not([data-move]), select");
  return new Map(
    [...(top ? [top] : []), ...Array.from(controls)].map((each) => [each, each.getBoundingClientRect()]),
  );
}

/** @param {DOMRect} was @param {DOMRect} box */
function hasMoved(was, box) {
  return Math.abs(was.left - box.left) > box.width / 3 || Math.abs(was.top - box.top) > box.height / 3;
}

/** @param {() => void} change */
export function mindingFingers(change) {
  const before = inReach();
  change();
  for (const [control, box] of inReach()) {
    const was = before.get(control);
    if (was && !hasMoved(was, box)) continue;
    control.setAttribute("data-fresh", "");
    clearTimeout(timers.get(control));
    timers.set(
      control,
      setTimeout(() => control.removeAttribute("data-fresh"), SETTLE_MS),
    );
  }
}
