// Sounds are made here and not loaded. A browser allows them only after a first touch or key.

import { prefers } from "./link.js";

const LANDS_AFTER_S = 0.16;
const LATENCY_S = 0.1; // or its buffer wakes the processor a hundred times a second, all evening

/** @type {?AudioContext} */
let audio = null;

export function allowSound() {
  const Audio = window.AudioContext;
  if (!audio && Audio && prefers("sound")) audio = new Audio({ latencyHint: LATENCY_S });
  if (audio && audio.state !== "running") audio.resume();
}

/** @param {number} hertz @param {number} delay @param {number} seconds @param {number} volume */
function note(hertz, delay, seconds, volume) {
  if (!audio || audio.state !== "running" || !prefers("sound")) return;
  const [tone, gain, start] = [audio.createOscillator(), audio.createGain(), audio.currentTime + delay];
  tone.type = "triangle";
  tone.frequency.value = hertz;
  gain.gain.setValueAtTime(0.0001, start);
  gain.gain.exponentialRampToValueAtTime(volume, start + 0.008);
  gain.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  tone.connect(gain).connect(audio.destination);
  tone.start(start);
  tone.stop(start + seconds);
}

export function chime() {
  note(659, 0, 0.35, 0.2);
  note(988, 0.11, 0.6, 0.2);
  if (audio && prefers("sound") && navigator.vibrate) navigator.vibrate(60);
}

export function cardDown() {
  note(190, Math.max(0, LANDS_AFTER_S - ((audio && audio.baseLatency) || 0)), 0.07, 0.25);
}

/** Each is its notes in hertz, and the seconds between them. @type {Record<string, [number[], number]>} */
const TUNES = {
  win: [[523, 659, 784, 1047, 784, 1047, 1319], 0.13],
  boston: [[392, 523, 659, 784, 659, 784, 1047, 1319, 1568], 0.1],
  nil: [[784, 988, 1175, 1568], 0.08],
  set: [[311, 294, 277, 233], 0.24],
};

/** @param {string} moment */
export function tune(moment) {
  const [notes, gap] = TUNES[moment];
  notes.forEach((hertz, at) => note(hertz, at * gap, 0.6, 0.16));
}
