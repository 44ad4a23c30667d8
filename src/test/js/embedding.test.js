import assert from "node:assert/strict";
import { test } from "node:test";
import { embed } from "../../main/resources/viewer/shapes/embedding.js";

const gap = (points, a, b) =>
  Math.hypot(points[2 * a] - points[2 * b], points[2 * a + 1] - points[2 * b + 1]);

test("a lattice comes out with its neighbours near and its corners far apart", () => {
  const side = 20;
  const arcs = [];
  for (let node = 0; node < side * side; node++) {
    if (node % side > 0) arcs.push(node, node - 1);
    if (node >= side) arcs.push(node, node - side);
  }
  const points = embed(side * side, Int32Array.from(arcs));
  const longest = Math.max(...arcs.map((node, i) => gap(points, node, arcs[i ^ 1])));
  assert.ok(gap(points, 0, side * side - 1) > 10 * longest);
  assert.ok(gap(points, side - 1, side * (side - 1)) > 10 * longest);
});

for (const [name, size, arcs] of [
  ["one node", 1, []],
  ["no edges", 5, []],
  ["a loop and an island", 4, [0, 0, 1, 2]],
  ["a star", 40, Array.from({ length: 39 }, (_, i) => [0, i + 1]).flat()],
]) {
  test(`every node gets a spot of its own: ${name}`, () => {
    const points = embed(size, Int32Array.from(arcs));
    assert.ok(points.every(Number.isFinite));
    for (let a = 0; a < size; a++) {
      for (let b = 0; b < a; b++) assert.ok(gap(points, a, b) > 1e-6, `${a} hides ${b}`);
    }
  });
}
