// Sorts the polygons of a mesh into levels, so that floors that overlap can be shown one at a time.
import { centreOf, side } from "../geometry.js";
/** @import {Point} from "../types.js" */

/** @typedef {Point & {z?: number}} Corner */

/** Finds convex polygons by a point, through a coarse grid of their bounding boxes. */
export class PolygonIndex {
  /** @param {Corner[][]} polygons @param {{width: number, height: number}} extent */
  constructor(polygons, { width, height }) {
    this.polygons = polygons;
    this.across = Math.ceil(Math.sqrt(polygons.length) / 2);
    this.side = Math.max(width, height) / this.across;
    /** @type {number[][]} */
    this.squares = Array.from({ length: this.across ** 2 }, () => []);
    polygons.forEach((corners, node) => {
      const [xs, ys] = [
        corners.map(({ x }) => this.#step(x)),
        corners.map(({ y }) => this.#step(y)),
      ];
      for (let y = Math.min(...ys), bottom = Math.max(...ys); y <= bottom; y++) {
        for (let x = Math.min(...xs), right = Math.max(...xs); x <= right; x++)
          this.squares[y * this.across + x].push(node);
      }
    });
  }

  /** @param {number} coordinate */
  #step(coordinate) {
    return Math.min(Math.max(Math.floor(coordinate / this.side), 0), this.across - 1);
  }

  /** The polygons that hold a point, on any floor. @param {Point} point */
  at(point) {
    return this.squares[this.#step(point.y) * this.across + this.#step(point.x)].filter((node) => {
      const corners = this.polygons[node];
      const sides = corners.map((a, i) => side(point, a, corners[(i + 1) % corners.length]));
      return sides.every((value) => value >= 0) || sides.every((value) => value <= 0);
    });
  }
}

/** The height at a point of the plane of a polygon's largest corner triangle. @param {Corner[]} corners @param {Point} point */
export function heightAt(corners, point) {
  const [a] = corners;
  const area = (/** @type {number} */ i) => Math.abs(side(a, corners[i], corners[i + 1]));
  let widest = 1;
  for (let i = 2; i < corners.length - 1; i++) if (area(i) > area(widest)) widest = i;
  const [b, c] = corners.slice(widest);
  const weighted =
    side(point, b, c) * (a.z ?? 0) +
    side(point, c, a) * (b.z ?? 0) +
    side(point, a, b) * (c.z ?? 0);
  return weighted / (side(a, b, c) || 1);
}

/**
 * A polygon's level is one more than the highest beneath it, or 0. It is in sight from that level
 * up to the one at which another covers it.
 *
 * @param {PolygonIndex} index
 */
export function levelsOf(index) {
  const { polygons } = index;
  /** @type {[lower: number, upper: number][]} */
  const overlaps = [];
  const heights = polygons.map((corners) => heightAt(corners, centreOf(corners)));
  polygons.forEach((corners, node) => {
    const centre = centreOf(corners);
    for (const other of index.at(centre)) {
      const rise = heightAt(polygons[other], centre) - heights[node];
      if (other !== node && Math.abs(rise) > 1e-6)
        overlaps.push(rise > 0 ? [node, other] : [other, node]);
    }
  });
  const level = new Int32Array(polygons.length);
  overlaps.sort(([, a], [, b]) => heights[a] - heights[b]);
  for (const [lower, upper] of overlaps) level[upper] = Math.max(level[upper], level[lower] + 1);
  const count = level.reduce((most, each) => Math.max(most, each), 0) + 1;
  const coveredAt = new Int32Array(polygons.length).fill(count);
  for (const [lower, upper] of overlaps)
    coveredAt[lower] = Math.min(coveredAt[lower], Math.max(level[upper], level[lower] + 1));
  return { level, coveredAt, count };
}
