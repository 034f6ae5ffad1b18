// Sounds are made here and not loaded. A browser allows them only after a first touch or key.

import { prefers } from "./link.js";

/** @type {?AudioContext} */
let audio = null;

export function allowSound() {
  const Audio = window.AudioContext;
  if (!audio && Audio && prefers("sound")) audio = new Audio();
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
  note(190, 0.16, 0.07, 0.25);
}

export function fanfare() {
  [523, 659, 784, 1047].forEach((hertz, at) => note(hertz, at * 0.12, 0.7, 0.16));
}
