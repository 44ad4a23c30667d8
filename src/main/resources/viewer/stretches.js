// Splits a route into the stretches that an agent travels on one floor, with no link.
import { distanceToSegment } from "./geometry.js";

/** @import {Shape} from "./shapes/shape.js" */
/** @import {Place, Point} from "./types.js" */

/** @typedef {{floor: Place["floor"], points: Point[]}} Stretch It has no points on another floor. */

/** @param {Place[]} path @param {Pick<Shape, "point">} shape */
export function stretchesOf(path, shape) {
  /** @type {Stretch[]} */
  const stretches = [];
  path.forEach((place, i) => {
    const { floor, link } = place;
    if (i === 0 || link || floor !== path[i - 1].floor) stretches.push({ floor, points: [] });
    const point = shape.point(place);
    if (point) stretches[stretches.length - 1].points.push(point);
  });
  return stretches;
}

/** What is left for an agent that is drawn at `point`. @param {Stretch[]} stretches @param {Point} point */
export function restFrom(stretches, point) {
  let [current, next, nearest] = [-1, 0, Infinity];
  stretches.forEach(({ points }, index) => {
    for (let i = Math.min(1, points.length - 1); i >= 0 && i < points.length; i++) {
      const gap = distanceToSegment(point, points[Math.max(0, i - 1)], points[i]);
      if (gap < nearest) [current, next, nearest] = [index, i, gap];
    }
  });
  if (current < 0) return stretches;
  const { floor, points } = stretches[current];
  return [{ floor, points: [point, ...points.slice(next)] }, ...stretches.slice(current + 1)];
}

/** What is left for an agent on a floor that is not drawn. @param {Stretch[]} stretches @param {Place["floor"]} floor */
export function restFromFloor(stretches, floor) {
  return stretches.slice(
    Math.max(
      0,
      stretches.findIndex((stretch) => stretch.floor === floor),
    ),
  );
}
