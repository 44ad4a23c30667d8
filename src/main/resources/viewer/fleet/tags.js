// Words on the map: how full each zone is, and the members' names where there is room for them.
import { agentRadius } from "../draw/agents.js";
import { drawLabels, FONT } from "../draw/labels.js";
import { shortened } from "../format.js";
import { contains } from "../geometry.js";
import { addDrawing } from "../stage.js";
import { state } from "../state.js";
import { colour } from "../theme.js";
/** @import {Label} from "../draw/labels.js" */
/** @import {Agent} from "../crowd.js" */

const MAX_TAGS = 30;
const MAX_LETTERS = 16;
/** Beside a mark of a smaller radius, a name would hide more than it tells. */
const NAMED_FROM_PIXELS = 5;

/** @param {CanvasRenderingContext2D} context */
function drawZoneUse(context) {
  const { roster, layers, camera } = state;
  if (!roster?.size) return;
  context.font = FONT;
  const view = camera.visible();
  const uses = new Map(roster.zones.map((zone) => [zone.name, zone]));
  /** @type {Label[]} */
  const labels = [];
  for (const { name, region } of layers) {
    const zone = uses.get(name);
    if (!zone || !region.anchor || !contains(view, region.anchor)) continue;
    const text = `${shortened(name, MAX_LETTERS)} ${zone.used}/${zone.capacity}`;
    const look =
      zone.used > zone.capacity ? "closure" : zone.used === zone.capacity ? "zone" : "idle";
    const centre = {
      x: region.anchor.x,
      y: region.anchor.y - (region.thin ? 24 : 12) / camera.scale,
    };
    if (labels.push({ text, look, centre, width: context.measureText(text).width + 12 }) > MAX_TAGS)
      return;
  }
  drawLabels(context, labels, camera);
}

/** The members in view, or none if they are too many to name. */
function membersToName() {
  const view = state.camera.visible();
  /** @type {Agent[]} */
  const members = [];
  for (const { name } of state.roster?.shown ?? []) {
    const agent = state.crowd.agents.get(name);
    if (agent && contains(view, agent) && members.push(agent) > MAX_TAGS) return [];
  }
  return members;
}

/** @param {CanvasRenderingContext2D} context */
function drawNames(context) {
  const { camera, shape } = state;
  const members = membersToName();
  if (!shape || !members.length) return;
  context.font = FONT;
  context.textAlign = "center";
  context.textBaseline = "top";
  context.lineWidth = 3;
  context.strokeStyle = colour("floor");
  context.fillStyle = colour("ink");
  /** @type {{x: number, y: number, width: number}[]} */
  const placed = [];
  for (const member of members) {
    const text = shortened(member.name, MAX_LETTERS);
    const { x, y: centre } = camera.toPixel(member);
    const radius = agentRadius(shape.agentSize * camera.scale, member.radius * camera.scale);
    if (radius < NAMED_FROM_PIXELS) continue;
    const y = centre + radius + 6;
    const { width } = context.measureText(text);
    if (
      placed.some(
        (other) => Math.abs(other.x - x) < (other.width + width) / 2 && Math.abs(other.y - y) < 12,
      )
    )
      continue;
    placed.push({ x, y, width });
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }
}

export function startTags() {
  addDrawing({ on: "over-agents", keys: ["roster"], draw: drawZoneUse });
  addDrawing({ on: "under-agents", keys: [], draw: drawNames });
}
