// ChaCha20 and Poly1305, of RFC 8439, with the 24-byte nonce of libsodium's XChaCha20-Poly1305.

import { bytesOf, hexOf, joined, numberIn } from "./bytes.js";

const CONSTANT = new TextEncoder().encode("expand 32-byte k");
const TAG_BYTES = 16;
const PRIME = (BigInt(1) << BigInt(130)) - BigInt(5);
const CLAMP = BigInt("0x0ffffffc0ffffffc0ffffffc0fffffff");
const [WORD_BITS, FULL_BLOCK] = [BigInt(64), BigInt(1) << BigInt(128)];

/** Every browser is little-endian. @param {Uint8Array} key @param {Uint8Array} place */
function stateOf(key, place) {
  return new Uint32Array(joined(CONSTANT, key, place).buffer);
}

/** @param {Uint32Array} x @param {number} sum @param {number} add @param {number} to @param {number} turn */
function mix(x, sum, add, to, turn) {
  x[sum] += x[add];
  const mixed = x[to] ^ x[sum];
  x[to] = (mixed << turn) | (mixed >>> (32 - turn));
}

/** Twenty rounds: down the columns, and then along the diagonals. @param {Uint32Array} state */
function stirred(state) {
  const x = state.slice();
  for (let round = 0; round < 20; round++) {
    const slant = round % 2;
    for (let a = 0; a < 4; a++) {
      const b = 4 + ((a + slant) % 4);
      const c = 8 + ((a + 2 * slant) % 4);
      const d = 12 + ((a + 3 * slant) % 4);
      mix(x, a, b, d, 16);
      mix(x, c, d, b, 12);
      mix(x, a, b, d, 8);
      mix(x, c, d, b, 7);
    }
  }
  return x;
}

/** From block 0 on. @param {Uint8Array} key @param {Uint8Array} nonce 12 bytes @param {number} size */
export function chacha20(key, nonce, size) {
  const state = stateOf(key, joined([0, 0, 0, 0], nonce));
  const stream = new Uint32Array(16 * Math.ceil(size / 64));
  for (let at = 0; at < stream.length; at += 16, state[12]++) {
    const block = stirred(state);
    for (let word = 0; word < 16; word++) stream[at + word] = block[word] + state[word];
  }
  return new Uint8Array(stream.buffer, 0, size);
}

/** @param {Uint8Array} key @param {Uint8Array} message */
export function poly1305(key, message) {
  const r = numberIn(key.subarray(0, 16)) & CLAMP;
  const words = new BigUint64Array(joined(message, [1], new Uint8Array(15 - (message.length % 16))).buffer);
  let sum = BigInt(0);
  for (let at = 0; at < message.length; at += 16) {
    const block = words[at / 8] | (words[at / 8 + 1] << WORD_BITS);
    sum = ((sum + (at + 16 <= message.length ? block | FULL_BLOCK : block)) * r) % PRIME;
  }
  return bytesOf(sum + numberIn(key.subarray(16, 32)), TAG_BYTES);
}

/** Its first block makes the tag's key. @param {Uint8Array} key @param {Uint8Array} nonce @param {number} size */
function streamFor(key, nonce, size) {
  const x = stirred(stateOf(key, nonce.subarray(0, 16)));
  const derived = joined(new Uint8Array(x.buffer, 0, 16), new Uint8Array(x.buffer, 48));
  return chacha20(derived, joined([0, 0, 0, 0], nonce.subarray(16)), 64 + size);
}

/** @param {Uint8Array} stream @param {Uint8Array} hidden */
function tagOf(stream, hidden) {
  const padding = new Uint8Array(-hidden.length & 15);
  return poly1305(stream, joined(hidden, padding, bytesOf(0, 8), bytesOf(hidden.length, 8)));
}

/** @param {Uint8Array} key @param {Uint8Array} nonce @param {Uint8Array} text */
export function seal(key, nonce, text) {
  const stream = streamFor(key, nonce, text.length);
  const hidden = text.map((byte, at) => byte ^ stream[64 + at]);
  return joined(hidden, tagOf(stream, hidden));
}

/** Throws unless it was sealed so. @param {Uint8Array} key @param {Uint8Array} nonce @param {Uint8Array} sealed */
export function unseal(key, nonce, sealed) {
  const hidden = sealed.subarray(0, -TAG_BYTES);
  const stream = streamFor(key, nonce, hidden.length);
  if (hexOf(tagOf(stream, hidden)) !== hexOf(sealed.subarray(-TAG_BYTES))) throw new Error("not sealed");
  return hidden.map((byte, at) => byte ^ stream[64 + at]);
}
