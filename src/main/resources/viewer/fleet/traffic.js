// Draws what members hold, where they will go, and whom they wait for. All of it is in pixels.
import { agentRadius } from "../draw/agents.js";
import { traceChevron } from "../draw/marks.js";
import { addDrawing } from "../stage.js";
import { state, watch } from "../state.js";
import { stretchesOf } from "../stretches.js";
import { colour } from "../theme.js";
import { selectedMember } from "./roster.js";
/** @import {Agent} from "../crowd.js" */
/** @import {Shape} from "../shapes/shape.js" */
/** @import {Place, Point} from "../types.js" */
/** @import {MemberData} from "./types.js" */
/** @typedef {CanvasRenderingContext2D} Context */

/**
 * @typedef {object} Holder A member, with its places in drawing units.
 * @property {string} name
 * @property {number} radius
 * @property {Point[][]} grant Its stretches on this floor.
 * @property {Point[][]} horizon
 * @property {Point[]} kept
 * @property {string} [waitingFor]
 */

const ARROW_PIXELS = 5;
/** A queue for a goal waits for a member that may be far off. Among many, such an arrow is faint. */
const FAINT_FROM_PIXELS = 150;
const MANY = 30;

/** @type {Map<string, Holder>} */
let holders = new Map();

/** @param {MemberData} member @param {Shape} shape @returns {Holder} */
function holderOf({ name, radius, grant, horizon = [], kept = [], waitingFor }, shape) {
  const lines = (/** @type {Place[]} */ path) =>
    path.length > 1 ? stretchesOf(path, shape).map(({ points }) => points) : [];
  return {
    name,
    radius: radius * shape.lengthScale,
    grant: lines(grant),
    horizon: lines([...grant.slice(-1), ...horizon]),
    kept: kept.map((place) => shape.point(place)).filter((point) => point !== null),
    waitingFor,
  };
}

function takeRoster() {
  const { roster, shape, crowd } = state;
  for (const name of holders.keys()) crowd.setRadius(name, 0);
  const members = shape && roster ? roster.shown.map((member) => holderOf(member, shape)) : [];
  holders = new Map(members.map((member) => [member.name, member]));
  for (const { name, radius } of members) crowd.setRadius(name, radius);
}

/** How far from its centre a member's mark reaches. @param {number} radius In drawing units. */
function reach(radius) {
  const { camera, shape } = state;
  const body = radius * camera.scale;
  return agentRadius((shape?.agentSize ?? 0) * camera.scale, body);
}

/** A single point becomes a dot. @param {Context} context @param {Point[]} points */
function trace(context, points) {
  const { scale, x, y } = state.camera;
  if (!points.length) return;
  context.moveTo(points[0].x * scale + x - 0.01, points[0].y * scale + y);
  for (let i = points.length > 1 ? 1 : 0; i < points.length; i++) {
    context.lineTo(points[i].x * scale + x, points[i].y * scale + y);
  }
}

/**
 * Strokes some lines of each member as wide as the member is. One path for them all takes twice as long.
 *
 * @param {Context} context
 * @param {Holder[]} members
 * @param {(member: Holder) => Point[][]} linesOf
 */
function sweep(context, members, linesOf) {
  for (const member of members) {
    const lines = linesOf(member);
    if (!lines.length) continue;
    context.beginPath();
    for (const points of lines) trace(context, points);
    context.lineWidth = 2 * reach(member.radius);
    context.stroke();
  }
}

/** A mark glides up to the start of its grant, so the band starts at the mark. @param {Holder} member */
function bandOf({ name, grant }) {
  const marker = state.crowd.agents.get(name);
  return marker && grant[0]?.length ? [[marker, ...grant[0]], ...grant.slice(1)] : grant;
}

/** @param {Context} context @param {Holder[]} members @param {number} opacity */
function drawHolds(context, members, opacity) {
  context.globalAlpha = opacity;
  context.strokeStyle = colour("moving");
  sweep(context, members, bandOf);
  context.globalAlpha = opacity + 0.1;
  context.strokeStyle = colour("kept");
  sweep(context, members, ({ kept }) => kept.map((point) => [point]));
}

/** @param {Context} context @param {Holder[]} members @param {number} width @param {number} opacity */
function drawHorizons(context, members, width, opacity) {
  context.beginPath();
  for (const { horizon } of members) horizon.forEach((points) => trace(context, points));
  context.globalAlpha = opacity;
  context.strokeStyle = colour("moving");
  context.lineWidth = width;
  context.stroke();
}

/** @param {Context} context */
function drawRoom(context) {
  const { fleetShows, selected } = state;
  if (!holders.size) return;
  const members = [...holders.values()];
  if (fleetShows.horizons) drawHorizons(context, members, 1, 0.3);
  if (fleetShows.grants) drawHolds(context, members, 0.22);
  const chosen = holders.get(selected ?? "");
  if (!chosen) return;
  drawHolds(context, [chosen], 0.35);
  context.setLineDash([5, 5]);
  drawHorizons(context, [chosen], 2.25, 1);
}

/**
 * An arrow from one member to another. It is bowed, so that it shows between neighbours, and so
 * that two who wait for each other have one each.
 *
 * @param {Context} context @param {Agent} waiter @param {Agent} blocker
 * @param {number} faint The opacity of a long one.
 */
function drawArrow(context, waiter, blocker, faint) {
  const [from, to] = [state.camera.toPixel(waiter), state.camera.toPixel(blocker)];
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (length < ARROW_PIXELS) return;
  const bow = Math.min(0.9, 22 / length);
  const bend = {
    x: (from.x + to.x) / 2 + (to.y - from.y) * bow,
    y: (from.y + to.y) / 2 - (to.x - from.x) * bow,
  };
  /** @type {(centre: Point, agent: Agent) => Point} */
  const rim = (centre, agent) => {
    const share = (reach(agent.radius) + 1) / Math.hypot(bend.x - centre.x, bend.y - centre.y);
    const along = Math.min(share, 0.8);
    return { x: centre.x + (bend.x - centre.x) * along, y: centre.y + (bend.y - centre.y) * along };
  };
  const [tail, tip] = [rim(from, waiter), rim(to, blocker)];
  const angle = Math.atan2(tip.y - bend.y, tip.x - bend.x);
  const barb = Math.min(ARROW_PIXELS, length / 2.5);
  context.globalAlpha = length > FAINT_FROM_PIXELS ? faint : 1;
  context.beginPath();
  context.moveTo(tail.x, tail.y);
  context.quadraticCurveTo(bend.x, bend.y, tip.x, tip.y);
  traceChevron(context, tip, angle, barb);
  context.stroke();
}

/** @param {Context} context @param {Iterable<{name: string, waitingFor?: string}>} waits @param {number} faint */
function drawArrows(context, waits, faint) {
  const { agents } = state.crowd;
  for (const { name, waitingFor } of waits) {
    const blocker = waitingFor === undefined ? undefined : agents.get(waitingFor);
    const waiter = blocker && agents.get(name);
    if (waiter) drawArrow(context, waiter, blocker, faint);
  }
}

/** @param {Context} context */
function drawWaits(context) {
  if (!holders.size) return;
  context.strokeStyle = colour("held");
  context.lineWidth = 1.5;
  if (state.fleetShows.waits) drawArrows(context, holders.values(), holders.size > MANY ? 0.3 : 1);
  const chosen = selectedMember();
  if (!chosen?.chain.length) return;
  const links = chosen.chain.map(({ name }, i) => ({
    name: i ? chosen.chain[i - 1].name : chosen.name,
    waitingFor: name,
  }));
  context.strokeStyle = colour("ink");
  context.lineWidth = 2;
  drawArrows(context, links, 1);
}

export function startTraffic() {
  watch(["roster", "shape", "crowd"], takeRoster);
  addDrawing({ on: "under-agents", keys: ["roster", "fleetShows", "selected"], draw: drawRoom });
  addDrawing({ on: "over-agents", keys: [], draw: drawWaits });
}
