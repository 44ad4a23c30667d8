import { Camera } from "./camera.js";
import { Fleet } from "./fleet.js";
/** @import {AgentDetail, Area, Frame, Goal, Info, LayerData, Place, Point} from "./types.js" */
/** @import {Region, Shape} from "./shapes/shape.js" */
/** @import {LostTime, Roster} from "./fleet/types.js" */
/** @import {Heat} from "./draw/heat.js" */
/** @import {Explored} from "./draw/explored.js" */

/**
 * @typedef {LayerData & {region: Region}} Layer
 * @typedef {{kind: "line" | "box", colour: string, from: Point, to: Point}} Stroke A line or box being drawn.
 * @typedef {{from: Place | null, to: Place | null, via: Place[],
 *   avoid: {area: Area, corners: [Point, Point], floor?: string} | null}} RouteDraft The places picked for a route.
 */

/** The page's state. Change it through `update`, which notifies the watchers. */
export const state = {
  info: /** @type {Info | null} */ (null),
  frame: /** @type {Frame | null} */ (null),
  /** Why the last request for a frame failed, if it did. */
  outage: /** @type {Error | null} */ (null),
  /** The moment shown of a recording, in epoch milliseconds. */
  at: /** @type {number | null} */ (null),

  map: /** @type {string | null} */ (null),
  /** Null on a map with no floors to choose from. */
  floor: /** @type {string | null} */ (null),
  /** The profile whose view of the map is shown; null for requests that name none. */
  profile: /** @type {string | null} */ (null),
  shape: /** @type {Shape | null} */ (null),
  layers: /** @type {Layer[]} */ ([]),
  fleet: new Fleet(),
  camera: new Camera(),

  selected: /** @type {string | null} */ (null),
  agent: /** @type {AgentDetail | null} */ (null),
  heatGoal: /** @type {(Goal & {radius?: number, turnCost?: number, fastest?: boolean}) | null} */ (
    null
  ),
  heat: /** @type {Heat | null} */ (null),
  explored: /** @type {Explored | null} */ (null),

  /** The members of the map's fleet. */
  roster: /** @type {Roster | null} */ (null),
  lostTime: /** @type {LostTime | null} */ (null),
  fleetShows: { grants: true, horizons: false, waits: true, lostTime: false },

  tool: "select",
  /** What the route tool's next gesture adds, if not a start or goal. */
  adding: /** @type {"via" | "avoid" | null} */ (null),
  stroke: /** @type {Stroke | null} */ (null),
  /** A stroke that was sent. It stays visible until the service has answered. */
  sent: /** @type {Stroke | null} */ (null),
  /** True while the keyboard moves the view, and Enter's target is marked. */
  steering: false,
  routeDraft: /** @type {RouteDraft | null} */ (null),
  pointer: /** @type {Point | null} */ (null),
  theme: "light",
};

/** @typedef {keyof typeof state} Key */

/** @type {{keys: Key[], listener: () => void}[]} */
const watchers = [];

/** Calls `listener` whenever one of `keys` changes. @param {Key[]} keys @param {() => void} listener */
export function watch(keys, listener) {
  watchers.push({ keys, listener });
}

/** @param {Partial<typeof state>} changes */
export function update(changes) {
  const changed = /** @type {Key[]} */ (Object.keys(changes)).filter(
    (key) => state[key] !== changes[key],
  );
  Object.assign(state, changes);
  for (const { keys, listener } of watchers) {
    if (keys.some((key) => changed.includes(key))) listener();
  }
}

/** Switches to another map, and clears the state of the previous one. @param {string | null} map */
export function showMap(map) {
  if (map === state.map) return;
  const layers = { shape: null, layers: [], heatGoal: null, heat: null, explored: null };
  const picks = { selected: null, agent: null, stroke: null, routeDraft: null, pointer: null };
  update({ map, floor: null, profile: null, fleet: new Fleet(), ...layers, ...picks });
}

/** @param {string | null} floor */
export function showFloor(floor) {
  if (floor !== state.floor) update({ floor, stroke: null, pointer: null });
}

/** What the server lists for the map that is shown. */
export function shownMap() {
  return state.frame?.maps.find(({ name }) => name === state.map);
}

/** @param {string | null} name */
export function select(name) {
  if (name !== state.selected) update({ selected: name, agent: null });
}

/** Shows a goal's table, or hides it if it is the one shown. @param {typeof state.heatGoal} goal */
export function toggleHeat(goal) {
  const same = JSON.stringify(goal) === JSON.stringify(state.heatGoal);
  update({ heatGoal: same ? null : goal, heat: null });
}
