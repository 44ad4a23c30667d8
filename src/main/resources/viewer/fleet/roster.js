// Keeps `state.roster` in step with the frames.
import { post } from "../api.js";
import { contains } from "../geometry.js";
import { state, update, watch } from "../state.js";
/** @import {Roster} from "./types.js" */

/** The most members that the server describes in full. */
const MAX_SHOWN = 1000;
/** Members this far outside the view, as a share of it, may still reach into it. */
const MARGIN = 0.05;
/** How often a map with no fleet is asked whether it has one now. */
const NO_FLEET_MS = 1000;
/** A longer reply is asked for less often. */
const MS_PER_MEMBER = 0.3;

let busy = false;
let dueAt = 0;

/** The agents in and near the view, or none if they are too many to draw in full. */
function namesInSight() {
  const { x0, y0, x1, y1 } = state.camera.visible();
  const [dx, dy] = [(x1 - x0) * MARGIN, (y1 - y0) * MARGIN];
  const box = { x0: x0 - dx, y0: y0 - dy, x1: x1 + dx, y1: y1 + dy };
  const names = [];
  for (const agent of state.crowd.agents.values()) {
    if (contains(box, agent) && names.push(agent.name) > MAX_SHOWN) return [];
  }
  return names;
}

async function syncRoster() {
  const { map, shape, selected, frame, info, roster: before, fleetShows } = state;
  if (busy || !map || !shape || !frame || performance.now() < dueAt) return;
  const at = info?.recording && frame.time;
  busy = true;
  try {
    /** @type {Roster | null} */
    const roster = await post("fleet", (before?.size ?? 0) > MAX_SHOWN ? namesInSight() : [], {
      map,
      at,
      agent: selected,
      horizons: fleetShows.horizons,
    });
    if (state.map !== map) return;
    const quiet = roster?.current && !roster.size && !info?.recording;
    dueAt = performance.now() + (quiet ? NO_FLEET_MS : (roster?.shown.length ?? 0) * MS_PER_MEMBER);
    update({ roster });
  } catch {
    // The frames report an outage, and the next one tries again.
    if (before && state.roster === before) update({ roster: { ...before, current: false } });
  } finally {
    busy = false;
  }
}

/** The selected agent, if it is a member of the fleet that is shown. */
export function selectedMember() {
  const member = state.roster?.selected;
  return member && member.name === state.selected ? member : null;
}

/** @param {keyof typeof state.fleetShows} part */
export function toggleFleetPart(part) {
  update({ fleetShows: { ...state.fleetShows, [part]: !state.fleetShows[part] } });
}

export function startRoster() {
  watch(["map", "shape"], () => {
    if (!state.shape) update({ roster: null });
  });
  watch(["map", "selected", "fleetShows", "layers"], () => (dueAt = 0));
  watch(["frame"], syncRoster);
}
