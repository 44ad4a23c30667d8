// Links, and the arrows of one-way roads and areas on a graph. All of it is drawn in pixels.
import { colour } from "../theme.js";
import { arrowHead, traceChevron } from "./marks.js";

/** @import {Camera} from "../camera.js" */
/** @import {Shape} from "../shapes/shape.js" */
/** @import {Layer} from "../state.js" */
/** @import {Point} from "../types.js" */

const END_PIXELS = 12;
/** Arrows on roads keep this far apart, and a road that is drawn much shorter gets none. */
const ARROW_GAP_PIXELS = 30;

/** The links with an end on the shape's floor. An end on another is null. @param {Shape} shape @param {Layer[]} layers */
export function linksOn(shape, layers) {
  return layers.flatMap((layer) => {
    const { link } = layer;
    const [from, to] = link ? [shape.point(link.from), shape.point(link.to)] : [null, null];
    return link && (from || to) ? [{ layer, link, from, to }] : [];
  });
}

/** A square, which is hollow where the link cannot be entered. @param {CanvasRenderingContext2D} context @param {Point} pixel @param {boolean} entrance */
function end(context, { x, y }, entrance) {
  context.beginPath();
  context.roundRect(x - END_PIXELS / 2, y - END_PIXELS / 2, END_PIXELS, END_PIXELS, 2);
  context.fillStyle = entrance ? context.strokeStyle : colour("floor");
  context.fill();
  context.stroke();
}

/** @param {CanvasRenderingContext2D} context @param {Shape} shape @param {Layer[]} layers @param {Camera} camera */
export function drawLinks(context, shape, layers, camera) {
  context.save();
  context.lineWidth = 2;
  context.strokeStyle = colour("one-way");
  for (const layer of layers) {
    const pixels = (layer.arrows ?? []).map((node) => camera.toPixel(shape.centre(node)));
    for (let i = 0; i < pixels.length; i += 2) arrowHead(context, pixels[i], pixels[i + 1], 0.5);
  }
  for (const { layer, link, ...ends } of linksOn(shape, layers)) {
    const [from, to] = [ends.from, ends.to].map((point) => point && camera.toPixel(point));
    // Agents of other profiles are drawn too, so their links show faintly.
    context.globalAlpha = layer.applies ? 1 : 0.4;
    context.strokeStyle = colour(link.open ? "link" : "closure");
    if (from && to) {
      context.setLineDash([6, 6]);
      context.stroke(new Path2D(`M${from.x} ${from.y}L${to.x} ${to.y}`));
      context.setLineDash([]);
      if (link.oneWay) arrowHead(context, from, to, 0.5);
    }
    if (from) end(context, from, link.open);
    if (to) end(context, to, link.open && !link.oneWay);
  }
  context.restore();
}

/** @param {CanvasRenderingContext2D} context @param {Shape} shape @param {Camera} camera */
export function drawOneWayRoads(context, shape, camera) {
  context.beginPath();
  for (const ends of shape.oneWayRoads?.(camera.visible(), ARROW_GAP_PIXELS / camera.scale) ?? []) {
    const [from, to] = ends.map((point) => camera.toPixel(point));
    const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    traceChevron(context, middle, Math.atan2(to.y - from.y, to.x - from.x), 6);
  }
  context.strokeStyle = colour("muted");
  context.lineWidth = 1.5;
  context.stroke();
}
