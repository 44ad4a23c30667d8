import assert from "node:assert/strict";
import { test } from "node:test";
import { DETOUR_MS, Crowd } from "../../main/resources/viewer/crowd.js";

const shape = { point: ({ x, y }) => (x === null ? null : { x, y }) };
const row = (name, x, y) => [name, x, y, null, "moving", 0];
const frame = (time, rows, more) => ({
  time,
  crowd: { cursor: time, whole: false, rows, detours: [], ...more },
});

test("an agent glides to a new position in the time that it took to come", () => {
  const crowd = new Crowd();
  crowd.apply(frame(1, [row("r1", 0, 0)]), shape, 0, true);
  crowd.apply(frame(2, [row("r1", 4, 0)]), shape, 400, true);
  const agent = crowd.agents.get("r1");
  assert.deepEqual([agent.advance(500), agent.x], [true, 1]);
  assert.deepEqual([agent.advance(900), agent.x], [false, 4]);
});

test("only a whole frame drops the agents that it leaves out", () => {
  const crowd = new Crowd();
  crowd.apply(frame(1, [row("r1", 0, 0), row("r2", 1, 1)]), shape, 0, true);
  crowd.apply(frame(2, [row("r2", 2, 1)]), shape, 100, true);
  assert.deepEqual([...crowd.agents.keys()], ["r1", "r2"]);
  crowd.apply(frame(3, [row("r2", 2, 1)], { whole: true }), shape, 200, true);
  assert.deepEqual([...crowd.agents.keys()], ["r2"]);
});

test("an agent keeps only its latest detour, and that not for long", () => {
  const crowd = new Crowd();
  const detour = (time) => ({ detours: [{ agent: "r1", time, path: [] }] });
  crowd.apply(frame(1, [], detour(1)), shape, 0, true);
  crowd.apply(frame(2, [], detour(2)), shape, 0, true);
  assert.deepEqual(
    crowd.detours.map(({ time }) => time),
    [2],
  );
  crowd.apply(frame(2 + DETOUR_MS, []), shape, 0, true);
  assert.deepEqual(crowd.detours, []);
});
