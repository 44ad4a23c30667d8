import { degrees, rounded, strip } from "../geometry.js";
/** @import {Place, Point} from "../types.js" */

const SIDE = 1000;
/** How finely a click is placed, and a shape's corner, in drawing units. */
const [CLICK_STEP, CORNER_STEP] = [0.01, 1e-4];
export const METRES_PER_DEGREE = 111_195;

/**
 * Takes world coordinates, with y up, to drawing units. Every map comes out about the same size and
 * at the origin, since a canvas keeps too few digits for coordinates such as UTM's.
 */
export class Projection {
  /** @param {Float64Array} points Pairs of x and y. @param {boolean} geographic */
  constructor(points, geographic) {
    let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
    for (let i = 0; i < points.length; i += 2) {
      left = Math.min(left, points[i]);
      right = Math.max(right, points[i]);
      bottom = Math.min(bottom, points[i + 1]);
      top = Math.max(top, points[i + 1]);
    }
    const squeeze = geographic ? Math.cos(((bottom + top) / 2) * (Math.PI / 180)) : 1;
    this.geographic = geographic;
    this.left = left;
    this.top = top;
    this.scaleY = SIDE / (Math.max((right - left) * squeeze, top - bottom) || 1);
    this.scaleX = this.scaleY * squeeze;
    this.width = Math.max(1, (right - left) * this.scaleX);
    this.height = Math.max(1, (top - bottom) * this.scaleY);
    /** The points in drawing units. */
    this.points = points.map((value, i) =>
      i % 2 ? (top - value) * this.scaleY : (value - left) * this.scaleX,
    );
  }

  /** @param {number} index */
  at(index) {
    return { x: this.points[2 * index], y: this.points[2 * index + 1] };
  }

  /** @param {number} x @param {number} y */
  toDrawing(x, y) {
    return { x: (x - this.left) * this.scaleX, y: (this.top - y) * this.scaleY };
  }

  /** @param {Point} point */
  toWorld({ x, y }, step = CLICK_STEP) {
    const unit = step / this.scaleY;
    return {
      x: rounded(this.left + x / this.scaleX, unit),
      y: rounded(this.top - y / this.scaleY, unit),
    };
  }

  /** How far apart two places are, in metres on a geographic map. @param {Place} a @param {Place} b */
  offset(a, b) {
    if (a.x == null || a.y == null || b.x == null || b.y == null) return 0;
    const apart = Math.hypot(((a.x - b.x) * this.scaleX) / this.scaleY, a.y - b.y);
    return rounded(apart * (this.geographic ? METRES_PER_DEGREE : 1), 1e-6);
  }

  /** @param {Point} direction */
  heading({ x, y }) {
    return this.geographic ? degrees({ x: -y, y: x }) : degrees({ x, y: -y });
  }

  /** @param {Point} a @param {Point} b */
  boxArea(a, b) {
    const [from, to] = [this.toWorld(a), this.toWorld(b)];
    return { box: { x0: from.x, y0: from.y, x1: to.x, y1: to.y } };
  }

  /** @param {Point} a @param {Point} b */
  lineArea(a, b) {
    return { polygon: strip(a, b, 0.01).map((corner) => this.toWorld(corner, CORNER_STEP)) };
  }
}
