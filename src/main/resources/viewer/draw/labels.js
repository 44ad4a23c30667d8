// The names of goals and links, drawn in pixels above the agents.
import { shortened } from "../format.js";
import { colour } from "../theme.js";
import { linksOn } from "./links.js";
/** @import {Camera} from "../camera.js" */
/** @import {Shape} from "../shapes/shape.js" */
/** @import {Layer} from "../state.js" */
/** @import {Point} from "../types.js" */

/** @typedef {{text: string, look: string, width: number, centre: Point}} Label Its centre is in drawing units. */

export const FONT = "600 11px system-ui, sans-serif";
const HEIGHT = 16;
const MAX_LETTERS = 24;
const MAX_LABELS = 60;

/** A link to another floor says which. @param {Shape} shape @param {Layer[]} layers */
function names(shape, layers) {
  const links = linksOn(shape, layers).map(({ layer, link, from, to }) => {
    const other = from ? link.to : link.from;
    const way = link.oneWay ? (from ? "→" : "←") : "↕";
    const name = from && to ? layer.name : `${layer.name} ${way} ${other.floor}`;
    return {
      name,
      look: layer.applies ? (link.open ? "link" : "closure") : "idle",
      point: from ?? to,
      lift: 18,
    };
  });
  const goals = layers
    .filter(({ kind }) => kind === "goal")
    .map(({ name, region }) => ({
      name,
      look: "goal",
      point: region.anchor,
      lift: region.thin ? 17 : 12,
    }));
  return [...links, ...goals];
}

/**
 * Places the names that are in view, leaving out any that would cover another.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {Shape} shape
 * @param {Layer[]} layers
 * @param {Camera} camera
 */
export function placeLabels(context, shape, layers, camera) {
  context.font = FONT;
  /** @type {Label[]} */
  const labels = [];
  for (const { name, look, point, lift } of names(shape, layers)) {
    if (!point || labels.length === MAX_LABELS) continue;
    const anchor = camera.toPixel(point);
    if (anchor.x < 0 || anchor.x > camera.width || anchor.y < 0 || anchor.y > camera.height)
      continue;
    const text = shortened(name, MAX_LETTERS);
    const width = context.measureText(text).width + 12;
    const x = Math.min(Math.max(anchor.x, width / 2 + 2), camera.width - width / 2 - 2);
    const centre = camera.toDrawing({ x, y: anchor.y - lift });
    const covers = (/** @type {Label} */ other) =>
      Math.abs(other.centre.x - centre.x) * camera.scale < (other.width + width) / 2 &&
      Math.abs(other.centre.y - centre.y) * camera.scale < HEIGHT;
    if (!labels.some(covers)) labels.push({ text, look, width, centre });
  }
  return labels;
}

/** @param {CanvasRenderingContext2D} context @param {Label[]} labels @param {Camera} camera */
export function drawLabels(context, labels, camera) {
  context.font = FONT;
  context.textAlign = "center";
  context.textBaseline = "middle";
  for (const { text, look, width, centre } of labels) {
    const { x, y } = camera.toPixel(centre);
    context.beginPath();
    context.roundRect(x - width / 2, y - HEIGHT / 2, width, HEIGHT, HEIGHT / 2);
    context.fillStyle = colour(look);
    context.fill();
    context.fillStyle = colour("panel");
    context.fillText(text, x, y + 0.5);
  }
}
