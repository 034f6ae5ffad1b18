// Every request and answer is sealed, padded and numbered. This browser is its key. The other end is links.py.

import { bytesIn, bytesOf, hexOf, joined } from "./bytes.js";
import { seal, unseal } from "./cipher.js";
import { BASE_POINT, x25519 } from "./curve.js";
import { recall, remember } from "./memory.js";

const STEP_BYTES = 1024;
const [ID_BYTES, NUMBER_BYTES] = [16, 7];
const [REQUEST, ANSWER, KEY] = [[0], [1], [2]];
const [OK, GONE] = [200, 410];

const newSecret = () => crypto.getRandomValues(new Uint8Array(32));

if (!recall("secret")) remember("secret", hexOf(newSecret()));
const secret = bytesIn(recall("secret"));
const ownKey = x25519(secret, BASE_POINT);

/** @type {?{id: Uint8Array, key: Uint8Array, sealedKey: Uint8Array}} */
let link = null;
let number = 0;

/**
 * Null if the link is gone. `fetch` would cost a phone more, and hand over the body a moment later.
 * @param {string} path @param {XMLHttpRequestBodyInit} body @param {AbortSignal} [signal]
 * @returns {Promise<?Uint8Array>}
 */
function post(path, body, signal) {
  return new Promise((resolve, reject) => {
    if (signal && signal.aborted) throw new Error("given up");
    const request = new XMLHttpRequest();
    request.open("POST", path);
    request.responseType = "arraybuffer";
    request.onloadend = () => {
      if (request.status === OK) resolve(new Uint8Array(request.response));
      else if (request.status === GONE) resolve(null);
      else reject(new Error(request.statusText));
    };
    if (signal) signal.onabort = () => request.abort();
    request.send(body);
  });
}

/** @param {AbortSignal} [signal] */
async function newLink(signal) {
  const passing = newSecret();
  const opened = await post("/link", x25519(passing, BASE_POINT), signal);
  if (!opened) throw new Error("no link");
  const [id, computers] = [opened.subarray(0, ID_BYTES), opened.subarray(ID_BYTES)];
  const [agreed, proved] = [x25519(passing, computers), x25519(secret, computers)];
  if (!agreed.some(Boolean)) throw new Error("a weak key");
  const sealedKey = seal(agreed, joined(id, bytesOf(0, NUMBER_BYTES), KEY), ownKey);
  return { id, key: agreed.map((byte, at) => byte ^ proved[at]), sealedKey };
}

/**
 * Throws if no true answer comes. Anybody can say that a link is gone, so a tap is never sent again.
 * @param {object} body @param {AbortSignal} [signal] @returns {Promise<any>}
 */
export async function ask(body, signal) {
  const text = new TextEncoder().encode(JSON.stringify(body));
  const padded = joined(text, new Uint8Array(-text.length & (STEP_BYTES - 1)).fill(32));
  for (let tries = 0; tries < ("act" in body ? 1 : 2); tries++) {
    const used = (link = link || (await newLink(signal)));
    const head = joined(used.id, bytesOf(++number, NUMBER_BYTES));
    const answer = await post(
      "/ask",
      joined(head, used.sealedKey, seal(used.key, joined(head, REQUEST), padded)),
      signal,
    );
    if (answer) return JSON.parse(new TextDecoder().decode(unseal(used.key, joined(head, ANSWER), answer)));
    if (link === used) link = null;
  }
  throw new Error("no link");
}
