/** @import {Box, Point} from "./types.js" */

/** @param {Point} a @param {Point} b */
export function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** @param {Point} point @param {Point} a @param {Point} b */
export function distanceToSegment(point, a, b) {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const along = ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy || 1);
  const t = Math.min(Math.max(along, 0), 1);
  return distance(point, { x: a.x + t * dx, y: a.y + t * dy });
}

/** Positive or negative by the side of the line `a`-`b` on which `point` lies. @param {Point} point @param {Point} a @param {Point} b */
export function side(point, a, b) {
  return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

/** Whether the segments `a`-`b` and `c`-`d` cross. @param {Point} a @param {Point} b @param {Point} c @param {Point} d */
export function cross(a, b, c, d) {
  return side(a, c, d) * side(b, c, d) < 0 && side(c, a, b) * side(d, a, b) < 0;
}

/** @param {Point} a @param {Point} b @returns {Box} */
export function boxOf(a, b) {
  const [x0, x1] = [Math.min(a.x, b.x), Math.max(a.x, b.x)];
  return { x0, x1, y0: Math.min(a.y, b.y), y1: Math.max(a.y, b.y) };
}

/** @param {Box} box @param {Point} point */
export function contains(box, { x, y }) {
  return x >= box.x0 && x <= box.x1 && y >= box.y0 && y <= box.y1;
}

/** The point that is drawn highest; null if there is none. @param {Point[]} points */
export function topmost(points) {
  return points.length ? points.reduce((top, point) => (point.y < top.y ? point : top)) : null;
}

/** The corners of a strip that reaches `reach` beyond the segment `a`-`b` on all sides. @param {Point} a @param {Point} b @param {number} reach */
export function strip(a, b, reach) {
  const angle = Math.atan2(b.y - a.y, b.x - a.x);
  const [dx, dy] = [Math.cos(angle) * reach, Math.sin(angle) * reach];
  return [
    { x: a.x - dx - dy, y: a.y - dy + dx },
    { x: b.x + dx - dy, y: b.y + dy + dx },
    { x: b.x + dx + dy, y: b.y + dy - dx },
    { x: a.x - dx + dy, y: a.y - dy - dx },
  ];
}

/** The mean of some points. @param {Point[]} points */
export function centreOf(points) {
  const sum = points.reduce((a, b) => ({ x: a.x + b.x, y: a.y + b.y }));
  return { x: sum.x / points.length, y: sum.y / points.length };
}

/** The angle of a direction, from +x towards +y. @param {Point} direction */
export function degrees({ x, y }) {
  return (Math.atan2(y, x) * 180) / Math.PI;
}

/** Rounds to the decimal digit that `step` needs, which drops the noise of arithmetic. @param {number} value @param {number} step */
export function rounded(value, step) {
  return Number(value.toFixed(Math.min(Math.max(Math.ceil(-Math.log10(step)), 0), 20)));
}
