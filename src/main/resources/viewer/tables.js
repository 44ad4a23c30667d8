// Keeps the table of the chosen goal loaded. It runs beside the frames, since a table can be large.
import { get } from "./api.js";
import { Heat } from "./draw/heat.js";
import { keepLoaded } from "./loader.js";
import { showFloor, state, update, watch } from "./state.js";

async function load() {
  const { heatGoal, shape, map, at, profile } = state;
  if (!heatGoal || !shape) return;
  const { x, y, z, node, floor: goalFloor } = "to" in heatGoal ? heatGoal.to : {};
  const goal = "goal" in heatGoal ? { goal: heatGoal.goal } : { x, y, z, node, goalFloor };
  const { radius, turnCost, fastest } = heatGoal;
  const agent = { profile, radius, turnCost, fastest };
  const table = await get("table", { map, at, floor: shape.floor, ...agent, ...goal }).catch(
    (error) => {
      if (!error.isPassing && state.heatGoal === heatGoal) update({ heatGoal: null, heat: null });
      throw error;
    },
  );
  if (state.heatGoal === heatGoal && state.shape === shape)
    update({ heat: table && new Heat(shape, table) });
}

function showGoalsFloor() {
  const { heatGoal, shape, layers } = state;
  if (!heatGoal || !shape) return;
  const goal = "goal" in heatGoal ? layers.find(({ name }) => name === heatGoal.goal) : null;
  if (goal?.region.anchor) return;
  const floor = "to" in heatGoal ? shape.floorOf(heatGoal.to) : goal?.floor;
  if (floor) showFloor(floor);
}

export function startTables() {
  watch(["heatGoal"], showGoalsFloor);
  keepLoaded(
    ["heatGoal", "shape", "layers"],
    () => state.heatGoal && state.shape && [state.heatGoal, state.shape, state.layers],
    load,
  );
}
