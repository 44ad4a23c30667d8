import { DETOUR_MS } from "../fleet.js";
import { colour } from "../theme.js";
/** @import {Camera} from "../camera.js" */
/** @import {Fleet} from "../fleet.js" */

/** With more agents than this in view, each is a plain square, which is far cheaper to paint. */
const MAX_SHAPED = 2000;
const TURN = 2 * Math.PI;

/** The pixels of the agents in view, as pairs of x and y, in the order of painting. */
const groups = {
  idle: /** @type {number[]} */ ([]),
  moving: /** @type {number[]} */ ([]),
  held: /** @type {number[]} */ ([]),
  stuck: /** @type {number[]} */ ([]),
  detour: /** @type {number[]} */ ([]),
};

/** @param {number} pixels How wide an agent would be if it were to scale. */
export function agentRadius(pixels) {
  return Math.min(Math.max(pixels / 2, 2.6), 7);
}

/**
 * Draws the agents that are in view, in pixels, with one call to the canvas for each.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {Fleet} fleet
 * @param {Camera} camera
 * @param {number} radius
 */
export function drawAgents(context, fleet, camera, radius) {
  const { scale, width, height } = camera;
  Object.values(groups).forEach((group) => (group.length = 0));
  let inSight = 0;
  for (const agent of fleet.agents.values()) {
    const x = agent.x * scale + camera.x;
    const y = agent.y * scale + camera.y;
    if (x < -radius || y < -radius || x > width + radius || y > height + radius) continue;
    const detoured = agent.detouredAt > 0 && fleet.time - agent.detouredAt < DETOUR_MS;
    groups[detoured && agent.activity === "moving" ? "detour" : agent.activity].push(x, y);
    inSight++;
  }
  for (const [look, pixels] of Object.entries(groups)) {
    if (inSight > MAX_SHAPED) {
      const side = look === "moving" || look === "idle" ? 2 : 4;
      context.fillStyle = colour(look);
      for (let i = 0; i < pixels.length; i += 2) {
        context.fillRect(pixels[i] - side / 2, pixels[i + 1] - side / 2, side, side);
      }
    } else if (pixels.length) {
      const stamp = sprite(look, radius);
      const side = stamp.width / devicePixelRatio;
      for (let i = 0; i < pixels.length; i += 2) {
        context.drawImage(stamp, pixels[i] - side / 2, pixels[i + 1] - side / 2, side, side);
      }
    }
  }
}

/** @type {Map<string, {key: string, canvas: OffscreenCanvas}>} */
const sprites = new Map();

/** @param {string} look @param {number} radius */
function sprite(look, radius) {
  const key = [radius, colour(look), devicePixelRatio].join();
  const kept = sprites.get(look);
  if (kept?.key === key) return kept.canvas;

  const side = Math.ceil(2 * (radius + (look === "moving" ? 1 : 4)) * devicePixelRatio);
  const canvas = new OffscreenCanvas(side, side);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, side / 2, side / 2);
  if (look === "stuck") {
    pen.rotate(TURN / 8);
    pen.rect(-radius, -radius, 2 * radius, 2 * radius);
  } else if (look === "held") {
    pen.rect(-0.9 * radius, -0.9 * radius, 1.8 * radius, 1.8 * radius);
  } else {
    pen.arc(0, 0, look === "idle" ? radius - 0.6 : radius, 0, TURN);
  }
  pen.lineWidth = 1.4;
  pen.strokeStyle = colour(look === "idle" ? look : "floor");
  pen.fillStyle = colour(look === "idle" ? "floor" : look);
  pen.stroke();
  pen.fill();
  if (look === "detour") {
    pen.beginPath();
    pen.arc(0, 0, radius + 2.5, 0, TURN);
    pen.lineWidth = 1;
    pen.strokeStyle = colour(look);
    pen.stroke();
  }
  sprites.set(look, { key, canvas });
  return canvas;
}
