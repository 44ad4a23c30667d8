import { unpack } from "../api.js";
import { nodesOf } from "../shapes/shape.js";
import { colour, mix, rgba } from "../theme.js";
import { traceChevron } from "./marks.js";
/** @import {Camera} from "../camera.js" */
/** @import {Shape} from "../shapes/shape.js" */
/** @import {TableData} from "../types.js" */

/** The level of a node from which the goal cannot be reached. Others are shares of `maxCost`. */
const NO_WAY = 0xffff;
const BANDS = 24;
const ARROW_GAP_PIXELS = 20;

/** A goal's distance table, as bands of colour with arrows down the slope. */
export class Heat {
  /** @param {Shape} shape @param {TableData} table */
  constructor(shape, { maxCost, levels, next, change, repaired }) {
    this.shape = shape;
    this.maxCost = maxCost;
    this.levels = new Uint16Array(unpack(levels));
    this.next = new Int32Array(unpack(next));
    this.change = change;
    this.repaired = repaired;
    this.repairedCount = repaired.reduce((sum, value, i) => sum + (i % 2) * value, 0);
  }

  /** @param {number} node */
  cost(node) {
    const level = this.levels[node] ?? NO_WAY;
    return level === NO_WAY ? null : (level / (NO_WAY - 1)) * this.maxCost;
  }

  painter() {
    const bands = Array.from({ length: BANDS }, (_, band) => {
      const share = (2 * band) / (BANDS - 1);
      return share < 1
        ? mix(rgba("heat-near"), rgba("heat-mid"), share)
        : mix(rgba("heat-mid"), rgba("heat-far"), share - 1);
    });
    const repairs = [rgba("floor"), ...bands].map((band) => mix(band, rgba("repaired"), 0.42));
    const shades = new Uint8Array(this.levels.length);
    this.levels.forEach((level, node) => {
      if (level !== NO_WAY) shades[node] = 1 + Math.floor((level * BANDS) / NO_WAY);
    });
    for (const node of nodesOf(this.repaired)) shades[node] += BANDS + 1;
    return this.shape.tint(shades, [rgba("floor"), ...bands, ...repairs]);
  }

  /** Draws in pixels. @param {CanvasRenderingContext2D} context @param {Camera} camera */
  drawArrows(context, camera) {
    context.beginPath();
    for (const node of this.shape.sample(camera.visible(), ARROW_GAP_PIXELS / camera.scale)) {
      if (this.next[node] < 0) continue;
      const from = camera.toPixel(this.shape.centre(node));
      const to = camera.toPixel(this.shape.centre(this.next[node]));
      const angle = Math.atan2(to.y - from.y, to.x - from.x);
      const lead = this.shape.arrowsOnEdges ? Math.hypot(to.x - from.x, to.y - from.y) / 2 : 0;
      const x = from.x + Math.cos(angle) * (lead + 2);
      const y = from.y + Math.sin(angle) * (lead + 2);
      traceChevron(context, { x, y }, angle, 4.5);
    }
    context.strokeStyle = colour("ink");
    context.lineWidth = 1;
    context.globalAlpha = 0.4;
    context.stroke();
    context.globalAlpha = 1;
  }
}
