// Keeps the current view in the URL, so that a reload or a shared link shows the same.
import { state, update, watch } from "./state.js";

export function startAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const goal = given.get("goal");
  update({ map: given.get("map"), selected: given.get("agent"), heatGoal: goal ? { goal } : null });
  watch(["map", "selected", "heatGoal"], () => {
    const { map, selected, heatGoal } = state;
    const shown = new URLSearchParams();
    if (map) shown.set("map", map);
    if (selected) shown.set("agent", selected);
    if (heatGoal && "goal" in heatGoal) shown.set("goal", heatGoal.goal);
    history.replaceState(null, "", `#${shown}`);
  });
}
