import assert from "node:assert/strict";
import { test } from "node:test";
import { restFrom, restFromFloor, stretchesOf } from "../../main/resources/viewer/stretches.js";

const ground = { point: ({ x, y, floor }) => (floor === "G" ? { x, y } : null) };
const at = (x, floor, link) => ({ x, y: 0, floor, link });
const xs = (stretches) => stretches.map(({ points }) => points.map(({ x }) => x));
const upAndDown = [
  at(0, "G"),
  at(2, "G"),
  at(2, "U", "up"),
  at(8, "U"),
  at(8, "G", "down"),
  at(9, "G"),
];

test("no line is drawn along a link, or on another floor", () => {
  assert.deepEqual(xs(stretchesOf(upAndDown, ground)), [[0, 2], [], [8, 9]]);
  assert.deepEqual(xs(stretchesOf([at(0, "G"), at(5, "G", "jump")], ground)), [[0], [5]]);
});

test("what lies behind an agent is left out, on whichever floor it is", () => {
  const stretches = stretchesOf(upAndDown, ground);
  assert.deepEqual(xs(restFrom(stretches, { x: 1, y: 0 })), [[1, 2], [], [8, 9]]);
  assert.deepEqual(xs(restFrom(stretches, { x: 8.5, y: 0 })), [[8.5, 9]]);
  assert.deepEqual(xs(restFromFloor(stretches, "U")), [[], [8, 9]]);
});
