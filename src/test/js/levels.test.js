import assert from "node:assert/strict";
import { test } from "node:test";
import { heightAt, levelsOf, PolygonIndex } from "../../main/resources/viewer/shapes/levels.js";

const square = (left, side, z) =>
  [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ].map(([x, y]) => ({ x: left + x * side, y: y * side, z }));

test("a polygon is in sight from its level until another covers it", () => {
  const [top, yard, hall, deck] = [
    square(0, 2, 8),
    square(10, 10, 3),
    square(0, 10, 0),
    square(0, 3, 4),
  ];
  const levels = levelsOf(new PolygonIndex([top, yard, hall, deck], { width: 20, height: 10 }));
  assert.deepEqual([...levels.level], [2, 0, 0, 1]);
  assert.deepEqual([...levels.coveredAt], [3, 3, 1, 2]);
});

test("a ramp's height is that of its plane, even where three corners are in line", () => {
  const ramp = [
    [0, 0],
    [2, 0],
    [8, 0],
    [8, 4],
    [0, 4],
  ].map(([x, y]) => ({ x, y, z: x / 2 }));
  assert.equal(heightAt(ramp, { x: 6, y: 1 }), 3);
});
