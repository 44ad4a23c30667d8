import { LINE_PIXELS, stacked } from "../layers.js";
import { colour } from "../theme.js";
/** @import {Region, Shape} from "../shapes/shape.js" */
/** @import {Layer} from "../state.js" */

const TILE = 6;

/** Arrows that point to the right. */
function arrowTile() {
  const canvas = new OffscreenCanvas(5 * TILE, 4 * TILE);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(2, 2);
  pen.fillStyle = pen.strokeStyle = colour("one-way");
  pen.stroke(new Path2D("M6 3l3 3-3 3"));
  pen.globalAlpha = 0.1;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  return canvas;
}

/** Stripes for a closure and dots for a slow zone. @param {Layer["kind"]} kind */
function tile(kind) {
  const canvas = new OffscreenCanvas(2 * TILE, 2 * TILE);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(2, 2);
  pen.fillStyle = pen.strokeStyle = colour(kind);
  pen.globalAlpha = kind === "slow" || kind === "zone" ? 0.14 : 0.32;
  pen.fillRect(0, 0, TILE, TILE);
  pen.globalAlpha = 0.85;
  if (kind === "closure") pen.stroke(new Path2D("M-1 1L1-1M0 6L6 0M5 7L7 5"));
  if (kind === "slow") pen.fill(new Path2D("M2 3a1 1 0 102 0 1 1 0 10-2 0"));
  return canvas;
}

/** Draws overlays and goals, in drawing units. @param {CanvasRenderingContext2D} context @param {Shape} shape @param {Layer[]} layers @param {number} scale */
export function drawLayers(context, shape, layers, scale) {
  context.lineCap = "round";
  /** @type {Map<string, CanvasPattern | null>} */
  const patterns = new Map();
  for (const { kind, region, heading = 0 } of stacked(layers)) {
    if (kind === "link" || !region.anchor) continue;
    if (!patterns.has(kind))
      patterns.set(
        kind,
        context.createPattern(kind === "one-way" ? arrowTile() : tile(kind), "repeat"),
      );
    const pattern = /** @type {CanvasPattern} */ (patterns.get(kind));
    const turn = kind !== "one-way" ? 0 : shape.yUp ? (shape.yaw ?? 0) - heading : heading;
    pattern.setTransform(new DOMMatrix().scale(0.5 / scale).rotate(turn));
    context.fillStyle = pattern;
    context.fill(region.area);
    context.strokeStyle = colour(kind);
    context.lineWidth = (region.thin ? LINE_PIXELS[kind] : 1.5) / scale;
    const dots = region.thin && kind === "slow" ? [0, 6 / scale] : [];
    context.setLineDash(kind === "zone" && !region.thin ? [5 / scale, 4 / scale] : dots);
    // A solid dot on a node would look like a member.
    context.globalAlpha = kind === "zone" && region.thin ? 0.3 : 1;
    context.stroke(region.outline);
    context.globalAlpha = 1;
  }
}

/** Marks what an edit would take, in drawing units. @param {CanvasRenderingContext2D} context @param {Region} region @param {string} look @param {number} scale */
export function drawHighlight(context, region, look, scale) {
  context.fillStyle = context.strokeStyle = colour(look);
  context.globalAlpha = 0.25;
  context.fill(region.area);
  context.globalAlpha = region.thin ? 0.45 : 0.9;
  context.lineWidth = (region.thin ? 12 : 2) / scale;
  context.stroke(region.outline);
}
