// A page that came by plain HTTP gets no wake lock. But a browser keeps the screen on for a live video, however small.

import { h } from "./dom.js";
import { later } from "./redraw.js";

/** A table that everybody has walked away from must not run the battery down. */
const PATIENCE_MS = 10 * 60 * 1000;

let isIdle = false;
let idling = 0;

export function noteNews() {
  isIdle = false;
  clearTimeout(idling);
  idling = later(PATIENCE_MS, () => (isIdle = true));
}

/** @param {HTMLVideoElement} video */
function film(video) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const brush = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  video.muted = true;
  video.srcObject = canvas.captureStream();
  brush.clearRect(0, 0, 2, 2);
}

/** A phone that saves power refuses until it is touched, so each drawing asks again. @param {HTMLVideoElement} video */
function play(video) {
  if (video.paused) video.play().catch(() => {});
}

export function keepingAwake() {
  const mayFilm = "captureStream" in HTMLCanvasElement.prototype;
  return (
    mayFilm &&
    !isIdle &&
    h("video.awake", { playsinline: "", "aria-hidden": "true", added: film, drawn: play })
  );
}
