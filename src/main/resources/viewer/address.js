// Keeps the current view in the URL, so that a reload or a shared link shows the same.
import { toast } from "./panels/toast.js";
import { floorNames, select, showMap, shownMap, state, update, watch } from "./state.js";

/** Browsers limit how often the address may change, and a recording's moment changes all the time. */
const WRITE_EVERY_MS = 400;

let writing = 0;
/** What a link named, until its map is there to check it against. @type {{floor: string | null, profile: string | null} | null} */
let unchecked = null;

function read() {
  const given = new URLSearchParams(location.hash.slice(1));
  const [map, floor, profile, agent, goal, at] = [
    "map",
    "floor",
    "profile",
    "agent",
    "goal",
    "at",
  ].map((name) => given.get(name) || null);
  showMap(map);
  select(agent);
  update({ floor, profile, heatGoal: goal ? { goal } : null, heat: null });
  const mayHaveMoment = !state.info || state.info.recording;
  if (at && Number.isFinite(Number(at)) && mayHaveMoment) update({ at: Number(at) });
  unchecked = { floor, profile };
}

function check() {
  const summary = shownMap();
  if (!unchecked || !summary || !state.shape) return;
  const { floor, profile } = unchecked;
  unchecked = null;
  if (floor && !floorNames().includes(floor))
    toast({ message: `This map has no floor named “${floor}”.` });
  else if (profile && !summary.profiles.includes(profile))
    toast({ message: `This map has no profile named “${profile}”.` });
}

function write() {
  writing = 0;
  const { map, floor, profile, selected: agent, heatGoal, at } = state;
  const goal = heatGoal && "goal" in heatGoal ? heatGoal.goal : null;
  const shown = Object.entries({ map, floor, profile, agent, goal, at }).filter(
    ([, value]) => value !== null,
  );
  history.replaceState(
    null,
    "",
    `#${new URLSearchParams(shown.map(([name, value]) => [name, String(value)]))}`,
  );
}

export function startAddress() {
  read();
  addEventListener("hashchange", ({ newURL }) => {
    // A write that was due may have come between the new address and this event.
    history.replaceState(null, "", newURL);
    read();
  });
  watch(["frame", "shape"], check);
  watch(["map", "floor", "profile", "selected", "heatGoal"], write);
  watch(["at"], () => (writing ||= setTimeout(write, WRITE_EVERY_MS)));
}
