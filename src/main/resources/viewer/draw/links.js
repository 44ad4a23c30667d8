// Links, and the arrows of one-way areas on a graph. All of it is drawn in pixels.
import { colour } from "../theme.js";

/** @import {Camera} from "../camera.js" */
/** @import {Shape} from "../shapes/shape.js" */
/** @import {Layer} from "../state.js" */
/** @import {Point} from "../types.js" */

const END_PIXELS = 12;

/** The links with an end on the shape's floor. An end on another is null. @param {Shape} shape @param {Layer[]} layers */
export function linksOn(shape, layers) {
  return layers.flatMap((layer) => {
    const { link } = layer;
    const [from, to] = link ? [shape.point(link.from), shape.point(link.to)] : [null, null];
    return link && (from || to) ? [{ layer, link, from, to }] : [];
  });
}

/** An arrow's head halfway from one pixel to another. @param {CanvasRenderingContext2D} context @param {Point} from @param {Point} to */
function chevron(context, from, to) {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
  context.beginPath();
  context.lineTo(x - Math.cos(angle - 0.6) * 8, y - Math.sin(angle - 0.6) * 8);
  context.lineTo(x, y);
  context.lineTo(x - Math.cos(angle + 0.6) * 8, y - Math.sin(angle + 0.6) * 8);
  context.stroke();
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
    for (let i = 0; i < pixels.length; i += 2) chevron(context, pixels[i], pixels[i + 1]);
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
      if (link.oneWay) chevron(context, from, to);
    }
    if (from) end(context, from, link.open);
    if (to) end(context, to, link.open && !link.oneWay);
  }
  context.restore();
}
