// What this browser keeps. Storage fails in private windows and in some scanner apps, so memory stands in.

/** @type {Map<string, string>} */
const held = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return held.get(key) || localStorage.getItem(key) || "";
  } catch {
    return "";
  }
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  held.set(key, value);
  try {
    localStorage.setItem(key, value);
  } catch {
    // It lasts until the page is closed.
  }
}
