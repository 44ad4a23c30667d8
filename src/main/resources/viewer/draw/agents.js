import { DETOUR_MS } from "../fleet.js";
import { colour } from "../theme.js";
import { markOf, paintMark } from "./signs.js";
/** @import {Camera} from "../camera.js" */
/** @import {Agent, Fleet} from "../fleet.js" */
/** @import {Look} from "./signs.js" */

/** With more agents than this in view, each is a plain square, which is far cheaper to paint. */
const MAX_SHAPED = 2000;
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
 * Draws the agents that are in view, in pixels, with one call to the canvas for each.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {Fleet} fleet
 * @param {Camera} camera
 * @param {number} radius That of an agent with no body.
 */
export function drawAgents(context, fleet, camera, radius) {
  const { scale, width, height } = camera;
  Object.values(groups).forEach((group) => (group.length = 0));
  let inSight = 0;
  for (const agent of fleet.agents.values()) {
    const x = agent.x * scale + camera.x;
    const y = agent.y * scale + camera.y;
    const reach = radius + agent.radius * scale;
    if (x < -reach || y < -reach || x > width + reach || y > height + reach) continue;
    const detoured = agent.detouredAt > 0 && fleet.time - agent.detouredAt < DETOUR_MS;
    groups[detoured && agent.activity === "moving" ? "detour" : agent.activity].push(agent);
    inSight++;
  }
  for (const [look, agents] of /** @type {[Look, Agent[]][]} */ (Object.entries(groups))) {
    if (!agents.length) continue;
    if (inSight > MAX_SHAPED) drawSquares(context, agents, look, camera);
    else drawMarks(context, agents, look, camera, radius);
  }
}

/** @param {CanvasRenderingContext2D} context @param {Agent[]} agents @param {Look} look @param {Camera} camera */
function drawSquares(context, agents, look, { scale, x, y }) {
  const side = look === "moving" || look === "idle" || look === "halted" ? 2 : 4;
  context.fillStyle = colour(look);
  for (const agent of agents) {
    context.fillRect(agent.x * scale + x - side / 2, agent.y * scale + y - side / 2, side, side);
  }
}

/** @param {CanvasRenderingContext2D} context @param {Agent[]} agents @param {Look} look @param {Camera} camera @param {number} plain */
function drawMarks(context, agents, look, camera, plain) {
  for (const agent of agents) {
    const x = agent.x * camera.scale + camera.x;
    const y = agent.y * camera.scale + camera.y;
    const radius = agent.radius ? agentRadius(0, agent.radius * camera.scale) : plain;
    if (radius > MAX_STAMPED_PIXELS) {
      context.save();
      context.translate(x, y);
      paintMark(context, look, radius, true);
      context.restore();
    } else {
      const stamp = markOf(look, radius, agent.radius > 0);
      const side = stamp.width / devicePixelRatio;
      context.drawImage(stamp, x - side / 2, y - side / 2, side, side);
    }
  }
}
