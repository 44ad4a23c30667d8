// Routes and the marks of a gesture in progress. All of it is drawn in pixels.
import { DETOUR_MS } from "../fleet.js";
import { boxOf, remainingRoute } from "../geometry.js";
import { state } from "../state.js";
import { colour } from "../theme.js";
/** @import {Place, Point} from "../types.js" */
/** @typedef {CanvasRenderingContext2D} Context */

/** @param {Context} context @param {Point[]} points @param {string} name @param {number} width */
function line(context, points, name, width) {
  context.beginPath();
  for (const { x, y } of points.map((point) => state.camera.toPixel(point))) context.lineTo(x, y);
  context.strokeStyle = colour(name);
  context.lineWidth = width;
  context.stroke();
}

/** @param {Context} context @param {Point} point @param {number} radius @param {string | null} inside */
function ring(context, point, radius, inside) {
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
function dashedBox(context, a, b, name) {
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

/** @param {Place[]} places */
function pointsOf(places) {
  return places.flatMap((place) => state.shape?.point(place) ?? []);
}

/** Draws the routes that a map change caused, fading with age. @param {Context} context */
export function drawDetours(context) {
  const { fleet } = state;
  for (const { agent, time, points } of fleet.detours) {
    const marker = fleet.agents.get(agent);
    context.globalAlpha = 0.5 * Math.min(1, 2 * (1 - (fleet.time - time) / DETOUR_MS));
    if (marker) line(context, remainingRoute(points, marker), "detour", 1.25);
  }
  context.globalAlpha = 1;
}

/** @param {Context} context @param {number} radius An agent's. */
export function drawSelection(context, radius) {
  const { agent, fleet, map } = state;
  if (!agent || agent.map !== map) return;
  const marker = fleet.agents.get(agent.name);
  const whole = pointsOf(agent.path);
  const route = marker ? remainingRoute(whole, marker) : whole;
  if (route.length) {
    context.globalAlpha = 0.3;
    line(context, [route[0], ...pointsOf(agent.ahead)], "accent", 11);
    context.globalAlpha = 1;
    line(context, route, "floor", 5);
    line(context, route, "ink", 2.25);
    if (!marker) ring(context, route[0], 4.5, "floor");
    ring(context, route[route.length - 1], 3.5, "ink");
  }
  if (marker) ring(context, marker, radius + 2.5, agent.activity);
}

/** @param {Context} context */
export function drawGesture(context) {
  const { routeDraft, stroke, sent } = state;
  if (routeDraft?.avoid) dashedBox(context, ...routeDraft.avoid, "closure");
  if (routeDraft?.from) ring(context, routeDraft.from, 4.5, "floor");
  routeDraft?.via.forEach((point) => ring(context, point, 4.5, "accent"));
  if (routeDraft?.to) ring(context, routeDraft.to, 7, null);
  for (const drawn of [sent, stroke]) {
    if (drawn?.kind === "line") line(context, [drawn.from, drawn.to], drawn.colour, 4);
    if (drawn?.kind === "box") dashedBox(context, drawn.from, drawn.to, drawn.colour);
  }
}

/** Marks where Enter clicks. @param {Context} context */
export function drawCrosshair(context) {
  const { x, y } = state.camera.middle();
  context.strokeStyle = colour("ink");
  context.lineWidth = 1.5;
  context.stroke(new Path2D(`M${x - 12} ${y}h8m8 0h8M${x} ${y - 12}v8m0 8v8`));
}
