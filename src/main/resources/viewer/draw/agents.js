import { DETOUR_MS } from "../crowd.js";
import { rgba } from "../theme.js";
import { markOf, paintMark } from "./signs.js";
/** @import {Camera} from "../camera.js" */
/** @import {Agent, Crowd} from "../crowd.js" */
/** @import {Look} from "./signs.js" */

/** With more agents than this in view, each is a plain square, which is far cheaper to paint. */
const MAX_SHAPED = 1500;
/** With more than this, marks move by whole pixels, which takes a third of the time to paint. */
const MAX_SMOOTH = 400;
/** A larger body is drawn afresh, since a picture of it would take too much memory. */
const MAX_STAMPED_PIXELS = 48;
const LEAST_PIXELS = 2.6;

/** The agents in view, in the order of painting: those in trouble go on top. @type {Record<Look, Agent[]>} */
const groups = {
  idle: [],
  halted: [],
  moving: [],
  held: [],
  stuck: [],
  detour: [],
  jammed: [],
  stalled: [],
};
const looks = /** @type {Look[]} */ (Object.keys(groups));

/**
 * The radius of an agent's mark, in pixels.
 *
 * @param {number} pixels How wide an agent of no known size would be if it were to scale.
 * @param {number} [body] The radius of its body, or 0.
 */
export function agentRadius(pixels, body = 0) {
  return Math.max(body || Math.min(pixels / 2, 7), LEAST_PIXELS);
}

/**
 * Draws the agents that are in view, in pixels.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {Crowd} crowd
 * @param {Camera} camera
 * @param {number} radius That of an agent with no body.
 */
export function drawAgents(context, crowd, camera, radius) {
  const { scale, width, height } = camera;
  Object.values(groups).forEach((group) => (group.length = 0));
  let inSight = 0;
  for (const agent of crowd.agents.values()) {
    const x = agent.x * scale + camera.x;
    const y = agent.y * scale + camera.y;
    const reach = radius + agent.radius * scale;
    if (x < -reach || y < -reach || x > width + reach || y > height + reach) continue;
    const detoured = agent.detouredAt > 0 && crowd.time - agent.detouredAt < DETOUR_MS;
    groups[detoured && agent.activity === "moving" ? "detour" : agent.activity].push(agent);
    inSight++;
  }
  if (inSight > MAX_SHAPED) return drawSquares(context, camera);
  for (const look of looks) drawMarks(context, look, camera, radius, inSight > MAX_SMOOTH);
}

const sheet = { image: new ImageData(1, 1), canvas: new OffscreenCanvas(1, 1) };

/** Sets the pixels itself, which is twenty times quicker than a call for each square. @param {CanvasRenderingContext2D} context @param {Camera} camera */
function drawSquares(context, camera) {
  const [width, height] = [Math.ceil(camera.width), Math.ceil(camera.height)];
  if (sheet.image.width !== width || sheet.image.height !== height) {
    sheet.image = new ImageData(width, height);
    sheet.canvas = new OffscreenCanvas(width, height);
  }
  const pixels = new Uint32Array(sheet.image.data.buffer).fill(0);
  for (const look of looks) {
    const side = look === "moving" || look === "idle" || look === "halted" ? 2 : 4;
    const [ink] = new Uint32Array(Uint8Array.from(rgba(look)).buffer);
    for (const agent of groups[look]) {
      const left = Math.round(agent.x * camera.scale + camera.x - side / 2);
      const top = Math.round(agent.y * camera.scale + camera.y - side / 2);
      for (let y = Math.max(top, 0); y < Math.min(top + side, height); y++) {
        for (let x = Math.max(left, 0); x < Math.min(left + side, width); x++)
          pixels[y * width + x] = ink;
      }
    }
  }
  sheet.canvas.getContext("2d")?.putImageData(sheet.image, 0, 0);
  context.save();
  context.imageSmoothingEnabled = false;
  context.drawImage(sheet.canvas, 0, 0);
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Look} look
 * @param {Camera} camera
 * @param {number} plain The radius of an agent with no body.
 * @param {boolean} snaps Whether marks go on whole pixels of the screen.
 */
function drawMarks(context, look, camera, plain, snaps) {
  const ratio = devicePixelRatio;
  /** By the radius of the body. @type {Map<number, OffscreenCanvas>} */
  const stamps = new Map();
  for (const agent of groups[look]) {
    const x = agent.x * camera.scale + camera.x;
    const y = agent.y * camera.scale + camera.y;
    const radius = agent.radius ? agentRadius(0, agent.radius * camera.scale) : plain;
    if (radius > MAX_STAMPED_PIXELS) {
      context.save();
      context.translate(x, y);
      paintMark(context, look, radius, true);
      context.restore();
      continue;
    }
    let stamp = stamps.get(agent.radius);
    if (!stamp) stamps.set(agent.radius, (stamp = markOf(look, radius, agent.radius > 0)));
    const side = stamp.width / ratio;
    const left = snaps ? Math.round((x - side / 2) * ratio) / ratio : x - side / 2;
    const top = snaps ? Math.round((y - side / 2) * ratio) / ratio : y - side / 2;
    context.drawImage(stamp, left, top, side, side);
  }
}
