import { Camera } from "./camera.js";
import { Crowd } from "./crowd.js";
/** @import {AgentDetail, Area, ChangeMark, Frame, Goal, Info} from "./types.js" */
/** @import {LayerData, Place, Point, Profile, QueryAnswer} from "./types.js" */
/** @import {HttpError} from "./api.js" */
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
  outage: /** @type {(Error & Partial<HttpError>) | null} */ (null),
  /** True while the server is taking too long over a frame. */
  stalled: false,
  /** The moment shown of a recording, in epoch milliseconds. */
  at: /** @type {number | null} */ (null),
  /** The map change of a recording that the user has gone to. */
  change: /** @type {ChangeMark | null} */ (null),

  map: /** @type {string | null} */ (null),
  /** Null on a map with no floors to choose from. */
  floor: /** @type {string | null} */ (null),
  /** The profile whose view of the map is shown; null for requests that name none. */
  profile: /** @type {string | null} */ (null),
  profiles: /** @type {Profile[]} */ ([]),
  shape: /** @type {Shape | null} */ (null),
  layers: /** @type {Layer[]} */ ([]),
  crowd: new Crowd(),
  camera: new Camera(),

  selected: /** @type {string | null} */ (null),
  agent: /** @type {AgentDetail | null} */ (null),
  /** Whether the server has been asked for the selected agent. */
  agentSought: false,
  /** The likely route of a selected agent that is sent no full path. */
  estimate: /** @type {Place[] | null} */ (null),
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
  /** The route tool's request, once it is complete. */
  routeRequest: /** @type {Record<string, unknown> | null} */ (null),
  /** The id that it was last sent with; empty until it has been. */
  awaitedRoute: /** @type {string | null} */ (null),
  reachQuery: /** @type {{sources: Place[], within: number, fastest: boolean} | null} */ (null),
  reach: /** @type {QueryAnswer | null} */ (null),
  linkStart: /** @type {Place | null} */ (null),
  /** What the present gesture would take. */
  preview: /** @type {{text: string, region: Region | null} | null} */ (null),
  /** Counts the edits to the options of a tool. */
  optionsEdited: 0,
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
  update({
    map,
    floor: null,
    profile: null,
    profiles: [],
    crowd: new Crowd(),
    ...layers,
    ...picks,
  });
}

/** @param {string | null} floor */
export function showFloor(floor) {
  if (floor !== state.floor) update({ floor, stroke: null, pointer: null });
}

/** What the server lists for the map that is shown. */
export function shownMap() {
  return state.frame?.maps.find(({ name }) => name === state.map);
}

/** The floors that there are to choose from. */
export function floorNames() {
  return state.shape?.levels ?? shownMap()?.floors ?? [];
}

/** @param {string | null} name */
export function select(name) {
  if (name !== state.selected) update({ selected: name, agent: null, agentSought: false });
}

/** Shows a goal's table, or hides it if it is the one shown. @param {typeof state.heatGoal} goal */
export function toggleHeat(goal) {
  const same = JSON.stringify(goal) === JSON.stringify(state.heatGoal);
  update({ heatGoal: same ? null : goal, heat: null });
}
