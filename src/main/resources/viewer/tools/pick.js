// The tools that pick something on the map: Select and Lift.
import { lift } from "../edits/edits.js";
import { layersAt } from "../layers.js";
import { toast } from "../panels/toast.js";
import { select, state, toggleHeat } from "../state.js";
import { reach } from "../tools.js";
/** @import {Tool} from "../tools.js" */
/** @import {Point} from "../types.js" */

/** @param {Point} point */
function under(point) {
  return layersAt(state.layers, point, reach() / 2);
}

/** @type {Tool} */
export const selectTool = {
  label: "Select",
  key: "v",
  hint: "Click an agent or a goal.",
  click(point) {
    const agent = state.crowd.nearest(point, reach());
    const goal = under(point).find(({ kind }) => kind === "goal");
    if (goal && !agent) toggleHeat({ goal: goal.name });
    else select(agent?.name ?? null);
  },
};

/** @type {Tool} */
export const liftTool = {
  label: "Lift",
  key: "l",
  hint: "Click an overlay or a goal to lift it.",
  plan(point) {
    const [top] = under(point);
    return top ? { op: "LIFT", name: top.name } : null;
  },
  click(point) {
    const [top] = under(point);
    return top ? lift(top.name) : toast({ message: "No overlay or goal is there." });
  },
};
