import { colour } from "../theme.js";
/** @import {Shape} from "../shapes/shape.js" */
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
  for (const kind of /** @type {const} */ (["zone", "slow", "one-way", "goal", "closure"])) {
    const picture = kind === "one-way" ? arrowTile() : tile(kind);
    const pattern = /** @type {CanvasPattern} */ (context.createPattern(picture, "repeat"));
    for (const layer of layers.filter((each) => each.kind === kind)) {
      const { region, heading = 0 } = layer;
      pattern.setTransform(
        new DOMMatrix().scale(0.5 / scale).rotate(shape.yUp ? (shape.yaw ?? 0) - heading : heading),
      );

      context.fillStyle = pattern;
      context.fill(region.area);
      context.strokeStyle = colour(kind);
      const pixels = region.thin
        ? { zone: 15, goal: 11, closure: 5, slow: 4, "one-way": 2 }[kind]
        : 1.5;
      context.lineWidth = pixels / scale;
      const dots = region.thin && kind === "slow" ? [0, 6 / scale] : [];
      context.setLineDash(kind === "zone" && !region.thin ? [5 / scale, 4 / scale] : dots);
      context.stroke(region.outline);
    }
  }
}
