// Keeps the state in step with the server. The page asks for a frame only after it has
// applied the previous one, so the server buffers nothing for a slow page.
import { get } from "./api.js";
import { linksOn } from "./draw/links.js";
import { Crowd } from "./crowd.js";
import { layersOn } from "./layers.js";
import { GraphShape } from "./shapes/graph.js";
import { GridShape } from "./shapes/grid.js";
import { MeshShape } from "./shapes/mesh.js";
import { showFloor, state, update } from "./state.js";
/** @import {Frame, MapData, MapSummary, Terrain} from "./types.js" */

const FRAME_MS = 100;
const RETRY_MS = 1000;
/** A frame that takes longer is a sign that the picture is out of date. */
const STALL_MS = 3000;
/** Large fleets are asked for less often. Agents glide in between, so they move as smoothly. */
const MS_PER_AGENT = 0.03;
/** A recording that jumps further than this is not animated. */
const MAX_GLIDE_MS = 2000;

/** What `state.shape` and `state.layers` show. */
const shown = {
  terrain: 0,
  layers: 0,
  profile: /** @type {string | null} */ (null),
  floor: /** @type {string | null} */ (null),
};

/** @param {Terrain} terrain @param {string | null} floor */
function shapeOf(terrain, floor) {
  if (terrain.kind === "grid") return new GridShape(terrain);
  return terrain.kind === "graph" ? new GraphShape(terrain) : new MeshShape(terrain, floor);
}

/** @param {string[]} floors */
function keepFloorAmong(floors) {
  showFloor(floors.find((each) => each === state.floor) ?? floors[0] ?? null);
}

/** @param {MapSummary} summary */
async function syncMap({ name, kind, version, terrainVersion, floors, profiles }) {
  // A mesh's levels are known only once it has been read.
  if (kind !== "mesh") keepFloorAmong(floors);
  if (state.profile !== null && !profiles.includes(state.profile)) update({ profile: null });
  const { floor, profile, at, shape: old } = state;
  const sameFloor = old && shown.floor === floor;
  if (sameFloor && shown.layers === version && shown.profile === profile) return;
  // A grid's terrain is the same for all profiles.
  const sameView = shown.profile === profile || old instanceof GridShape;
  const kept = sameFloor && sameView && shown.terrain === terrainVersion;
  /** @type {MapData | null} */
  const map = await get("map", {
    map: name,
    floor,
    profile,
    at,
    terrainVersion: kept ? terrainVersion : null,
  });
  if (!map || state.map !== name || state.floor !== floor || state.shape !== old) return;
  const shape = map.terrain ? shapeOf(map.terrain, floor) : old;
  if (!shape) return;
  if (shape instanceof MeshShape) keepFloorAmong(shape.levels);
  Object.assign(shown, {
    terrain: map.terrainVersion,
    layers: map.version,
    profile,
    floor: state.floor,
  });
  const content = { layers: layersOn(map.layers, shape), profiles: map.profiles };
  if (shape === old) return update(content);
  const alike = old?.width === shape.width && old.height === shape.height;
  const camera = alike ? state.camera : state.camera.fit(shape);
  update({ shape, ...content, camera, crowd: new Crowd(), heat: null, explored: null });
}

/** No map is chosen, or the chosen one is not there. It stays chosen, since it may yet come. @param {Frame} frame */
function handleMissingMap({ maps, agent }) {
  const recording = state.info?.recording;
  if (state.map === null)
    update({ map: (maps.find(({ name }) => name === agent?.map) ?? maps[0])?.name ?? null });
  else if (state.shape)
    update({ shape: null, heat: null, layers: [], profiles: [], crowd: new Crowd() });
  // There is nothing to see before the first map.
  if (recording?.changes.length && !maps.length && state.at === recording.start) {
    update({ at: recording.changes[0].time });
  }
}

async function syncFrame() {
  if (!state.info || state.outage) {
    const info = await get("info");
    // The server may be a new one, with other maps under the same names and versions.
    const { start, end } = info.recording ?? {};
    const at = info.recording && Math.min(Math.max(state.at ?? start, start), end);
    Object.assign(shown, { terrain: 0, layers: 0 });
    update({ info, at, change: null });
  }
  const { map, selected, at, crowd, shape } = state;
  const since = shape ? crowd.cursor : null;
  /** @type {Frame} */
  const frame = await get("frame", { map, agent: selected, at, since });
  if (shape && crowd === state.crowd) {
    const glide = frame.time >= crowd.time && frame.time - crowd.time < MAX_GLIDE_MS;
    crowd.apply(
      frame,
      shape,
      performance.now(),
      glide && !reducedMotion.matches,
      linksOn(shape, state.layers),
    );
  }
  update({
    frame,
    outage: null,
    ...(selected === state.selected && { agent: frame.agent, agentSought: !frame.loading }),
  });

  const summary = frame.maps.find(({ name }) => name === state.map);
  if (summary) await syncMap(summary);
  // A frame that was asked for before an agent was selected cannot say which map that is on.
  else if (!frame.loading && selected === state.selected) handleMissingMap(frame);
}

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export async function startSync() {
  for (;;) {
    const started = performance.now();
    const watchdog = setTimeout(() => update({ stalled: true }), STALL_MS);
    try {
      await syncFrame();
    } catch (error) {
      update({ outage: /** @type {Error} */ (error) });
    }
    clearTimeout(watchdog);
    update({ stalled: false });
    const pace = state.outage
      ? RETRY_MS
      : Math.max(FRAME_MS, state.crowd.agents.size * MS_PER_AGENT);
    await new Promise((resolve) => setTimeout(resolve, started + pace - performance.now()));
    // A hidden tab gets no animation frames, and so asks for nothing.
    await new Promise(requestAnimationFrame);
  }
}
