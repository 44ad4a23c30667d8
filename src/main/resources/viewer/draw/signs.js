// How one agent looks. Each look has a shape of its own, so that none rests on its colour.
import { colour, css, rgba } from "../theme.js";
/** @import {Activity} from "../types.js" */

/** @typedef {Activity | "detour"} Look */
/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Pen */

const TURN = 2 * Math.PI;
/** A body of this radius has room for an outline round its sign. */
const OUTLINED_PIXELS = 5.5;
const MAX_KEPT = 256;

/** @param {Pen} pen @param {Look} look @param {number} radius */
function traceSign(pen, look, radius) {
  pen.beginPath();
  if (look === "stuck") {
    const corner = Math.SQRT2 * radius;
    [
      [0, -1],
      [1, 0],
      [0, 1],
      [-1, 0],
    ].forEach(([x, y]) => pen.lineTo(x * corner, y * corner));
    pen.closePath();
  } else if (look === "stalled") {
    [
      [0, -1.5],
      [1.4, 1],
      [-1.4, 1],
    ].forEach(([x, y]) => pen.lineTo(x * radius, y * radius));
    pen.closePath();
  } else if (look === "halted") {
    for (const left of [-0.9, 0.25])
      pen.rect(left * radius, -0.9 * radius, 0.65 * radius, 1.8 * radius);
  } else if (look === "held" || look === "jammed") {
    pen.rect(-0.9 * radius, -0.9 * radius, 1.8 * radius, 1.8 * radius);
  } else {
    pen.arc(0, 0, look === "idle" ? radius - 0.6 : radius, 0, TURN);
  }
}

/** @param {Pen} pen @param {Look} look @param {number} radius */
function paintSign(pen, look, radius) {
  traceSign(pen, look, radius);
  pen.lineWidth = 1.4;
  pen.strokeStyle = colour(look === "idle" ? look : "floor");
  pen.fillStyle = colour(look === "idle" ? "floor" : look);
  pen.stroke();
  pen.fill();
  if (look === "detour" || look === "jammed") {
    traceSign(pen, look, radius + 2.5);
    pen.lineWidth = 1;
    pen.strokeStyle = colour(look);
    pen.stroke();
  }
}

/** Paints round the origin. A body's outline lies just inside its radius. @param {Pen} pen @param {Look} look @param {number} radius @param {boolean} isBody */
export function paintMark(pen, look, radius, isBody) {
  if (!isBody || radius < OUTLINED_PIXELS) return paintSign(pen, look, radius);
  pen.beginPath();
  pen.arc(0, 0, radius - 0.75, 0, TURN);
  pen.fillStyle = css(rgba(look, 0.18));
  pen.strokeStyle = colour(look);
  pen.lineWidth = 1.5;
  pen.fill();
  pen.stroke();
  paintSign(pen, look, Math.min(0.42 * radius, 7));
}

/** @type {Map<string, OffscreenCanvas>} */
const pictures = new Map();

/** A picture of a mark, in the screen's pixels. @param {Look} look @param {number} radius @param {boolean} isBody */
export function markOf(look, radius, isBody) {
  const ratio = devicePixelRatio;
  const key = [look, radius.toFixed(1), isBody, colour(look), ratio].join();
  let picture = pictures.get(key);
  if (!picture) {
    const side = Math.ceil(2 * (radius + (look === "moving" ? 1 : 4)) * ratio);
    picture = new OffscreenCanvas(side, side);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (picture.getContext("2d"));
    pen.setTransform(ratio, 0, 0, ratio, side / 2, side / 2);
    pen.lineJoin = "round";
    paintMark(pen, look, radius, isBody);
    if (pictures.size === MAX_KEPT) pictures.clear();
    pictures.set(key, picture);
  }

  return picture;
}
