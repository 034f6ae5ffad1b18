// Every request and answer is sealed, padded and numbered. This browser is its key. The other end is links.py.

import { bytesIn, bytesOf, hexOf, joined } from "./bytes.js";
import { seal, unseal } from "./cipher.js";
import { BASE_POINT, x25519 } from "./curve.js";
import { recall, remember } from "./memory.js";

const STEP_BYTES = 1024;
const [ID_BYTES, NUMBER_BYTES] = [16, 7];
const [REQUEST, ANSWER] = [[0], [1]];
const GONE = 410;

if (!recall("secret")) remember("secret", hexOf(crypto.getRandomValues(new Uint8Array(32))));
const secret = bytesIn(recall("secret"));
const ownKey = x25519(secret, BASE_POINT);

/** @type {?{id: Uint8Array, key: Uint8Array}} */
let link = null;
// It starts anywhere, so that a page that is handed an old link again does not use a nonce twice.
let number = crypto.getRandomValues(new Uint32Array(1))[0] * 2 ** 20;

/** Null if the link is gone. @param {string} path @param {BodyInit} body @param {AbortSignal} [signal] */
async function post(path, body, signal) {
  const response = await fetch(path, { method: "POST", body, signal, cache: "no-store" });
  if (response.status === GONE) return null;
  if (!response.ok) throw new Error(response.statusText);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {AbortSignal} [signal] */
async function newLink(signal) {
  const opened = await post("/link", ownKey, signal);
  const key = opened && x25519(secret, opened.subarray(ID_BYTES));
  if (!(opened && key && key.some(Boolean))) throw new Error("no link");
  return { id: opened.subarray(0, ID_BYTES), key };
}

/**
 * Throws if no true answer comes. A computer that has restarted knows no link, and so has done nothing yet.
 * @param {object} body @param {AbortSignal} [signal] @returns {Promise<any>}
 */
export async function ask(body, signal) {
  const text = new TextEncoder().encode(JSON.stringify(body));
  const padded = joined(text, new Uint8Array(-text.length & (STEP_BYTES - 1)).fill(32));
  for (let tries = 0; tries < 2; tries++) {
    const used = (link = link || (await newLink(signal)));
    const head = joined(used.id, bytesOf(++number, NUMBER_BYTES));
    const answer = await post("/ask", joined(head, seal(used.key, joined(head, REQUEST), padded)), signal);
    if (answer) return JSON.parse(new TextDecoder().decode(unseal(used.key, joined(head, ANSWER), answer)));
    if (link === used) link = null;
  }
  throw new Error("no link");
}
