// X25519, of RFC 7748. A page on plain http is given no `crypto.subtle`. `BigInt` does not take constant time.

import { bytesOf, numberIn } from "./bytes.js";

const [ZERO, ONE] = [BigInt(0), BigInt(1)];
const PRIME = (ONE << BigInt(255)) - BigInt(19);
const A24 = BigInt(121665);

export const BASE_POINT = bytesOf(BigInt(9), 32);

/** @param {bigint} a @param {bigint} b */
function times(a, b) {
  return (a * b) % PRIME;
}

/** By Fermat's little theorem. @param {bigint} value */
function inverse(value) {
  let result = ONE;
  for (const bit of (PRIME - BigInt(2)).toString(2)) {
    result = times(result, result);
    if (bit === "1") result = times(result, value);
  }
  return result;
}

/** @param {Uint8Array} secret @param {Uint8Array} point */
export function x25519(secret, point) {
  const scalar = (BigInt.asUintN(254, numberIn(secret)) & ~BigInt(7)) | (ONE << BigInt(254));
  const u = BigInt.asUintN(255, numberIn(point));
  // Montgomery's ladder: two multiples of the point that differ by one, each as a fraction.
  const rungs = [
    [ONE, ZERO],
    [u, ONE],
  ];
  for (const bit of Array.from(scalar.toString(2), Number)) {
    const [[x, z], [otherX, otherZ]] = [rungs[bit], rungs[1 - bit]];
    const [across, back] = [times(otherX - otherZ, x + z), times(otherX + otherZ, x - z)];
    const [sum, difference] = [times(x + z, x + z), times(x - z, x - z)];
    rungs[bit] = [times(sum, difference), times(sum - difference, sum + A24 * (sum - difference))];
    rungs[1 - bit] = [times(across + back, across + back), times(u, times(across - back, across - back))];
  }
  return bytesOf((times(rungs[0][0], inverse(rungs[0][1])) + PRIME) % PRIME, 32);
}
