// Keeps the current view in the URL, so that a reload or a shared link shows the same.
import { state, update, watch } from "./state.js";

export function startAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const goal = given.get("goal");
  const [map, floor, profile, selected] = ["map", "floor", "profile", "agent"].map((name) =>
    given.get(name),
  );
  update({ map, floor, profile, selected, heatGoal: goal ? { goal } : null });
  watch(["map", "floor", "profile", "selected", "heatGoal"], () => {
    const { map, floor, profile, selected, heatGoal } = state;
    const shown = new URLSearchParams();
    if (map) shown.set("map", map);
    if (floor) shown.set("floor", floor);
    if (profile) shown.set("profile", profile);
    if (selected) shown.set("agent", selected);
    if (heatGoal && "goal" in heatGoal) shown.set("goal", heatGoal.goal);
    history.replaceState(null, "", `#${shown}`);
  });
}
