// The strokes that routes and gestures are made of. They take drawing units, and draw in pixels.
import { boxOf } from "../geometry.js";
import { state } from "../state.js";
import { colour } from "../theme.js";
/** @import {Point} from "../types.js" */
/** @typedef {CanvasRenderingContext2D} Context */

/** @param {Context} context @param {Point[]} points @param {string} name @param {number} width */
export function line(context, points, name, width) {
  context.beginPath();
  for (const { x, y } of points.map((point) => state.camera.toPixel(point))) context.lineTo(x, y);
  context.strokeStyle = colour(name);
  context.lineWidth = width;
  context.stroke();
}

/** @param {Context} context @param {Point} point @param {number} radius @param {string | null} inside */
export function ring(context, point, radius, inside) {
  const { x, y } = state.camera.toPixel(point);
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.strokeStyle = colour("ink");
  context.lineWidth = 2;
  if (inside) {
    context.fillStyle = colour(inside);
    context.fill();
  }
  context.stroke();
}

/** @param {Context} context @param {Point} a @param {Point} b @param {string} name */
export function dashedBox(context, a, b, name) {
  const { x0, y0, x1, y1 } = boxOf(state.camera.toPixel(a), state.camera.toPixel(b));
  context.fillStyle = context.strokeStyle = colour(name);
  context.globalAlpha = 0.18;
  context.fillRect(x0, y0, x1 - x0, y1 - y0);
  context.globalAlpha = 1;
  context.lineWidth = 1.5;
  context.setLineDash([5, 4]);
  context.strokeRect(x0, y0, x1 - x0, y1 - y0);
  context.setLineDash([]);
}

/** Adds the head of an arrow to the path, all in pixels. @param {Context} context @param {Point} tip @param {number} angle @param {number} size */
export function traceChevron(context, { x, y }, angle, size) {
  context.moveTo(x - Math.cos(angle - 0.6) * size, y - Math.sin(angle - 0.6) * size);
  context.lineTo(x, y);
  context.lineTo(x - Math.cos(angle + 0.6) * size, y - Math.sin(angle + 0.6) * size);
}

/** The head of an arrow from one pixel to another, a share of the way along. @param {Context} context @param {Point} from @param {Point} to */
export function arrowHead(context, from, to, share = 1) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  context.beginPath();
  traceChevron(context, { x: from.x + share * dx, y: from.y + share * dy }, Math.atan2(dy, dx), 8);
  context.stroke();
}
