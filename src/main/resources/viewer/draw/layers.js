import { colour } from "../theme.js";
/** @import {Layer} from "../state.js" */

const TILE = 6;

/** Stripes for a closure and dots for a slow zone. @param {Layer["kind"]} kind */
function tile(kind) {
  const canvas = new OffscreenCanvas(2 * TILE, 2 * TILE);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(2, 2);
  pen.fillStyle = pen.strokeStyle = colour(kind);
  pen.globalAlpha = kind === "slow" ? 0.14 : 0.32;
  pen.fillRect(0, 0, TILE, TILE);
  pen.globalAlpha = 0.85;
  if (kind === "closure") pen.stroke(new Path2D("M-1 1L1-1M0 6L6 0M5 7L7 5"));
  if (kind === "slow") pen.fill(new Path2D("M2 3a1 1 0 102 0 1 1 0 10-2 0"));
  return canvas;
}

/** Draws overlays and goals, in drawing units. @param {CanvasRenderingContext2D} context @param {Layer[]} layers @param {number} scale */
export function drawLayers(context, layers, scale) {
  context.lineCap = "round";
  for (const kind of /** @type {const} */ (["slow", "goal", "closure"])) {
    const pattern = /** @type {CanvasPattern} */ (context.createPattern(tile(kind), "repeat"));
    pattern.setTransform(new DOMMatrix().scale(0.5 / scale));
    for (const { region } of layers.filter((layer) => layer.kind === kind)) {
      context.fillStyle = pattern;
      context.fill(region.area);
      context.strokeStyle = colour(kind);
      const pixels = region.thin ? { goal: 11, closure: 5, slow: 4 }[kind] : 1.5;
      context.lineWidth = pixels / scale;
      context.setLineDash(region.thin && kind === "slow" ? [0, 6 / scale] : []);
      context.stroke(region.outline);
    }
  }
}
