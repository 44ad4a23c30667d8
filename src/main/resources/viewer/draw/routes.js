// Routes and the marks of a gesture in progress. All of it is drawn in pixels.
import { DETOUR_MS } from "../crowd.js";
import { state } from "../state.js";
import { restFrom, restFromFloor, stretchesOf } from "../stretches.js";
import { colour } from "../theme.js";
import { dashedBox, line, ring } from "./marks.js";
/** @import {Place} from "../types.js" */
/** @typedef {CanvasRenderingContext2D} Context */

/** Draws the routes that a map change caused, fading with age. @param {Context} context */
export function drawDetours(context) {
  const { crowd, shape } = state;
  for (const { agent, time, path } of crowd.detours) {
    const marker = crowd.agents.get(agent);
    context.globalAlpha = 0.5 * Math.min(1, 2 * (1 - (crowd.time - time) / DETOUR_MS));
    if (!marker || !shape) continue;
    for (const { points } of restFrom(stretchesOf(path, shape), marker))
      line(context, points, "detour", 1.25);
  }
  context.globalAlpha = 1;
}

/** @param {Context} context @param {number} radius An agent's. */
export function drawSelection(context, radius) {
  const { agent, crowd, map, shape } = state;
  if (!agent || !shape || agent.map !== map) return;
  const marker = crowd.agents.get(agent.name);
  const whole = stretchesOf(agent.path, shape);
  const route = marker ? restFrom(whole, marker) : restFromFloor(whole, agent.at?.floor);
  context.globalAlpha = 0.3;
  const here = agent.at ?? agent.path[0];
  for (const [i, { points }] of stretchesOf(here ? [here, ...agent.ahead] : [], shape).entries()) {
    line(context, marker && i === 0 ? [marker, ...points.slice(1)] : points, "accent", 11);
  }
  // Traffic may lead a member another way than its route.
  context.globalAlpha = agent.member ? 0.3 : 1;
  for (const { points } of route) {
    line(context, points, "floor", 5);
    line(context, points, "ink", 2.25);
  }
  context.globalAlpha = 1;

  const [start, end] = [route[0]?.points[0], route.at(-1)?.points.at(-1)];
  if (start && !marker) ring(context, start, 4.5, "floor");
  if (end) ring(context, end, 3.5, "ink");
  const body = (marker?.radius ?? 0) * state.camera.scale;
  if (marker)
    ring(
      context,
      marker,
      Math.max(radius, body) + (agent.member ? 4 : 2.5),
      agent.member ? null : agent.activity,
    );
}

/** @param {Context} context */
export function drawGesture(context) {
  const { routeDraft, stroke, sent, shape } = state;
  /** @type {(place: Place | null | undefined, radius: number, inside: string | null) => void} */
  const mark = (place, radius, inside) => {
    const point = place && shape?.point(place);
    if (point) ring(context, point, radius, inside);
  };
  const avoid = routeDraft?.avoid;
  if (avoid && avoid.floor === shape?.floor) dashedBox(context, ...avoid.corners, "closure");
  mark(routeDraft?.from, 4.5, "floor");
  routeDraft?.via.forEach((place) => mark(place, 4.5, "accent"));
  mark(routeDraft?.to, 7, null);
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
