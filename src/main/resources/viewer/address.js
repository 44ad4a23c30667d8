// Keeps the current view in the URL, so that a reload or a shared link shows the same.
import { state, update, watch } from "./state.js";

export function startAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const goal = given.get("goal");
  const [map, profile, selected] = ["map", "profile", "agent"].map((name) => given.get(name));
  update({ map, profile, selected, heatGoal: goal ? { goal } : null });
  watch(["map", "profile", "selected", "heatGoal"], () => {
    const { map, profile, selected, heatGoal } = state;
    const shown = new URLSearchParams();
    if (map) shown.set("map", map);
    if (profile) shown.set("profile", profile);
    if (selected) shown.set("agent", selected);
    if (heatGoal && "goal" in heatGoal) shown.set("goal", heatGoal.goal);
    history.replaceState(null, "", `#${shown}`);
  });
}
