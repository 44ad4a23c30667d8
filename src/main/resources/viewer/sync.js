// Keeps the state in step with the server. The page asks for a frame only after it has
// applied the previous one, so the server buffers nothing for a slow page.
import { get, HttpError } from "./api.js";
import { Heat } from "./draw/heat.js";
import { linksOn } from "./draw/links.js";
import { Fleet } from "./fleet.js";
import { toast } from "./panels/toast.js";
import { GraphShape } from "./shapes/graph.js";
import { GridShape } from "./shapes/grid.js";
import { MeshShape } from "./shapes/mesh.js";
import { showMap, showFloor, state, update, watch } from "./state.js";
/** @import {Frame, LayerData, MapSummary, Terrain} from "./types.js" */

const FRAME_MS = 100;
const RETRY_MS = 1000;
/** Large fleets are asked for less often. Agents glide in between, so they move as smoothly. */
const MS_PER_AGENT = 0.03;
/** A recording that jumps further than this is not animated. */
const MAX_GLIDE_MS = 2000;

/** The versions that `state.shape`, `state.layers` and `state.heat` show. */
const shown = { terrain: 0, layers: 0, profile: /** @type {string | null} */ (null), heat: "" };
let loadingHeat = false;

/** @param {Terrain} terrain */
function shapeOf(terrain) {
  if (terrain.kind === "grid") return new GridShape(terrain);
  return terrain.kind === "graph" ? new GraphShape(terrain) : new MeshShape(terrain);
}

/** @param {MapSummary} summary */
async function syncMap({ name, version, terrainVersion, floors, profiles }) {
  showFloor(floors.find((each) => each === state.floor) ?? floors[0] ?? null);
  if (state.profile !== null && !profiles.includes(state.profile)) update({ profile: null });
  const { floor, profile, at, shape: old } = state;
  const query = { map: name, floor, profile, at };
  const sameFloor = old && (old.floor ?? null) === floor;
  if (sameFloor && shown.layers === version && shown.profile === profile) return;
  // A grid's terrain is the same for all profiles.
  const sameView = shown.profile === profile || old instanceof GridShape;
  const kept = sameFloor && sameView && shown.terrain === terrainVersion;
  /** @type {{terrainVersion: number, terrain?: Terrain, version: number, layers: LayerData[]} | null} */
  const map = await get("map", { ...query, terrainVersion: kept ? terrainVersion : null });
  if (!map || state.map !== name) return;
  const shape = map.terrain ? shapeOf(map.terrain) : old;
  if (!shape) return;
  shown.terrain = map.terrainVersion;
  shown.layers = map.version;
  shown.profile = profile;
  const layers = map.layers.map((data) => ({
    ...data,
    region: shape.region(data.runs, data.arcs),
  }));
  if (shape === old) return update({ layers });
  const alike = old?.width === shape.width && old.height === shape.height;
  const camera = alike ? state.camera : state.camera.fit(shape);
  update({ shape, layers, camera, fleet: new Fleet(), heat: null, explored: null });
}

/** Runs beside the frames, since a table can be large. */
async function syncHeat() {
  const { heatGoal, shape, map, at } = state;
  const { layers, profile } = shown;
  const wanted = JSON.stringify([map, layers, profile, heatGoal]);
  if (!heatGoal || !shape || loadingHeat || shown.heat === wanted) return;
  loadingHeat = true;
  const started = performance.now();
  try {
    const { x, y, node, floor: goalFloor } = "to" in heatGoal ? heatGoal.to : {};
    const goal = "goal" in heatGoal ? { goal: heatGoal.goal } : { x, y, node, goalFloor };
    const { radius, turnCost, fastest } = heatGoal;
    const table = await get("table", {
      map,
      at,
      floor: shape.floor,
      profile,
      radius,
      turnCost,
      fastest,
      ...goal,
    });
    if (state.heatGoal !== heatGoal || state.shape !== shape) return;
    shown.heat = wanted;
    update({ heat: table && new Heat(shape, table) });
  } catch (error) {
    // An outage or a busy server is tried again at the next frame.
    if (!(error instanceof HttpError) || error.status === 503) return;
    toast(error);
    update({ heatGoal: null, heat: null });
  } finally {
    // A map that changes all the time must not keep the server building tables.
    setTimeout(() => (loadingHeat = false), Math.min(2 * (performance.now() - started), 3000));
  }
}

/** No map is chosen, or the chosen one is not there. @param {Frame} frame */
function handleMissingMap({ maps }) {
  const recording = state.info?.recording;
  // In a recording the map may exist at another moment, so it stays selected.
  if (recording && state.map) update({ shape: null, heat: null });
  else showMap(maps[0]?.name ?? null);
  if (state.layers.length) update({ layers: [] });
  // There is nothing to see before the first map.
  if (recording?.changes.length && !maps.length && state.at === recording.start) {
    update({ at: recording.changes[0].time });
  }
}

async function syncFrame() {
  if (!state.info || state.outage) {
    const info = await get("info");
    // The server may be a new one, with other maps under the same names and versions.
    update({ info, shape: null, at: info.recording && (state.at ?? info.recording.start) });
  }
  const { map, selected, at, fleet, shape } = state;
  const since = shape ? fleet.cursor : null;
  /** @type {Frame} */
  const frame = await get("frame", { map, agent: selected, at, since });
  if (shape && fleet === state.fleet) {
    const glide = frame.time >= fleet.time && frame.time - fleet.time < MAX_GLIDE_MS;
    fleet.apply(
      frame,
      shape,
      performance.now(),
      glide && !reducedMotion.matches,
      linksOn(shape, state.layers),
    );
  }
  update({ frame, outage: null, ...(selected === state.selected && { agent: frame.agent }) });

  const summary = frame.maps.find(({ name }) => name === state.map);
  if (summary) await syncMap(summary);
  else if (!frame.loading) handleMissingMap(frame);
  void syncHeat();
}

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export async function startSync() {
  watch(["heatGoal", "shape"], () => (shown.heat = ""));
  for (;;) {
    const started = performance.now();
    try {
      await syncFrame();
    } catch (error) {
      update({ outage: /** @type {Error} */ (error) });
    }
    const pace = state.outage
      ? RETRY_MS
      : Math.max(FRAME_MS, state.fleet.agents.size * MS_PER_AGENT);
    await new Promise((resolve) => setTimeout(resolve, started + pace - performance.now()));
    // A hidden tab gets no animation frames, and so asks for nothing.
    await new Promise(requestAnimationFrame);
  }
}
