// Bytes, and the numbers that they hold, lowest first.

/** @param {Uint8Array} bytes */
export function hexOf(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} hex */
export function bytesIn(hex) {
  return Uint8Array.from(hex.match(/../g) || [], (pair) => parseInt(pair, 16));
}

/** @param {Uint8Array} bytes */
export function numberIn(bytes) {
  return BigInt(`0x${hexOf(bytes.slice().reverse())}`);
}

/** Whatever does not fit is dropped. @param {bigint | number} number @param {number} size */
export function bytesOf(number, size) {
  const hex = number.toString(16).padStart(2 * size, "0");
  return bytesIn(hex.slice(-2 * size)).reverse();
}

/** @param {...ArrayLike<number>} parts */
export function joined(...parts) {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
