// How large things are. Text is as large as the browser asks, as far as the window has room for it. A table never
// scrolls, so there its ornaments and then its text give way, and its cards never do.

const USUAL_PX = 16;
const SMALLEST_TABLE = [20, 35.5]; // in ems, as on a phone of 320 by 568
const SHRINK = 0.92;

export const room = {
  across: 0,
  down: 0,
  isUpright: true,
  isRoomy: false,
  isStacked: false,
  unit: 0,
  least: 0,
};

/** @param {boolean} isPublic @param {boolean} isLarge */
export function measure(isPublic, isLarge) {
  const root = document.documentElement;
  const [across, down] = [root.clientWidth, innerHeight];
  const isUpright = across < down * 1.15;
  const [short, long] = isUpright ? [across, down] : [down, across];
  const forTheScreen = Math.min(across, down) * (isPublic ? 0.031 : 0.023);
  const asked =
    Math.max(parseFloat(getComputedStyle(root).fontSize), USUAL_PX, forTheScreen) * (isLarge ? 1.3 : 1);
  const fitting = Math.min(short / SMALLEST_TABLE[0], long / SMALLEST_TABLE[1]);
  const unit = Math.min(asked, fitting * (isUpright ? 1.25 : 1.1));
  const text = Math.min(asked, across / 14, down / 18);
  const isRoomy = across / unit >= 43 && down / unit >= 30;
  const isStacked = isUpright && across / unit < 20;
  Object.assign(room, {
    across,
    down,
    isUpright,
    isRoomy,
    isStacked,
    unit,
    least: Math.min(USUAL_PX, fitting),
  });

  const shape = {
    upright: isUpright,
    wide: !isUpright,
    roomy: isRoomy,
    sideways: !isUpright && !isRoomy,
    stacked: isStacked,
  };
  for (const [name, holds] of Object.entries({ ...shape, narrow: across / text < 33 }))
    root.classList.toggle(name, holds);
  document.body.style.setProperty("--text", `${text}px`);
  document.body.style.setProperty("--unit", `${Math.min(unit, fitting)}px`);
}

/** A change of text size resizes no window, so it is seen by the ruler. @param {() => void} changed */
export function watchSizes(changed) {
  addEventListener("resize", changed);
  new ResizeObserver(changed).observe(/** @type {Element} */ (document.getElementById("ruler")));
}

/** Each is a size of text, and the levels of `data-tight` in table-sizes.css. @returns {[number, string][]} */
function ways() {
  /** @type {[number, string][]} */
  const all = [[room.unit, ""]];
  for (let unit = room.unit; unit > room.least; unit *= SHRINK) all.push([unit, "1"]);
  for (const levels of ["1", "1 2", "1 2 3", "1 2 3 4"]) all.push([room.least, levels]);
  return all;
}

/** @param {HTMLElement} table */
function fits(table) {
  const last = /** @type {HTMLElement} */ (table.lastElementChild);
  const unscrolled = table.querySelector(".public .sheet .body");
  const isWhole = !unscrolled || unscrolled.scrollHeight <= unscrolled.clientHeight + 1;
  return isWhole && last.offsetTop + last.offsetHeight <= room.down + 1;
}

let taken = { scene: "", way: 0 };

/** Within one `scene` it only ever tightens, so that nothing flickers. @param {HTMLElement} table @param {unknown} scene */
export function giveWay(table, scene) {
  const [all, now] = [ways(), JSON.stringify([scene, room])];
  if (now !== taken.scene) taken = { scene: now, way: 0 };
  for (; ; taken.way++) {
    const [unit, levels] = all[taken.way];
    table.style.fontSize = `${unit}px`;
    if (table.dataset.tight !== levels) table.dataset.tight = levels;
    if (taken.way === all.length - 1 || fits(table)) return;
  }
}
