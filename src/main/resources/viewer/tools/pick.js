// The tools that pick something on the map: Select and Lift.
import { lift } from "../edits.js";
import { select, state, toggleHeat } from "../state.js";
import { REACH_PIXELS } from "../tools.js";
/** @import {Tool} from "../tools.js" */
/** @import {Point} from "../types.js" */

/** @param {Point} point */
function layersAt(point) {
  const reach = REACH_PIXELS / 2 / state.camera.scale;
  return state.layers.filter(({ region }) => region.touches(point, reach));
}

/** @type {Tool} */
export const selectTool = {
  label: "Select",
  key: "v",
  hint: "Click an agent or a goal.",
  click(point) {
    const agent = state.fleet.nearest(point, REACH_PIXELS / state.camera.scale);
    const goal = layersAt(point).find(({ kind }) => kind === "goal");
    if (goal && !agent) toggleHeat({ goal: goal.name });
    else select(agent?.name ?? null);
  },
};

/** @type {Tool} */
export const liftTool = {
  label: "Lift",
  key: "l",
  hint: "Click an overlay or a goal to lift it.",
  click(point) {
    const layers = layersAt(point);
    const top = layers.findLast(({ kind }) => kind !== "goal" && kind !== "link") ?? layers.at(-1);
    if (top) lift(top.name);
  },
};
