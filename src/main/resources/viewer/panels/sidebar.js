// The lists of maps, floors, profiles, goals and overlays, and the search for an agent.
import { get } from "../api.js";
import { $, h } from "../dom.js";
import { lift } from "../edits.js";
import { number } from "../format.js";
import { icon } from "../icons.js";
import {
  select,
  showMap,
  shownMap,
  showFloor,
  state,
  toggleHeat,
  update,
  watch,
} from "../state.js";
import { list, row } from "./rows.js";
import { toast } from "./toast.js";
/** @import {Layer} from "../state.js" */

function renderMaps() {
  const item = (/** @type {import("../types.js").MapSummary} */ { name, kind }) =>
    h(
      "li",
      {},
      row(name, kind, { "aria-pressed": name === state.map, click: () => showMap(name) }),
    );
  list("#maps", state.frame?.maps ?? [], item, "None yet");
}

function renderFloors() {
  const floors = shownMap()?.floors ?? [];
  $("#floor-section").hidden = !floors.length;
  const item = (/** @type {string} */ floor) =>
    h(
      "li",
      {},
      row(floor, "", { "aria-pressed": floor === state.floor, click: () => showFloor(floor) }),
    );
  list("#floors", floors, item, "");
}

function renderProfiles() {
  const summary = shownMap();
  $("#profile-section").hidden = !summary?.profiles.length;
  if (!summary) return;
  const { profiles, defaultProfile } = summary;
  const shown = state.profile ?? defaultProfile;
  const item = (/** @type {string | null} */ profile) => {
    const note = profile !== null && profile === defaultProfile ? "default" : "";
    const attributes = { "aria-pressed": profile === shown, click: () => update({ profile }) };
    return h("li", {}, row(profile ?? "No profile", note, attributes));
  };
  list("#profiles", defaultProfile === null ? [null, ...profiles] : profiles, item, "");
}

/** @param {string} name */
function reveal(name) {
  const anchor = state.layers.find((layer) => layer.name === name)?.region.anchor;
  if (anchor) update({ camera: state.camera.reveal(anchor) });
}

/** @param {Layer} layer */
function note({ kind, factor, heading, capacity, link, region }) {
  if (state.shape?.floor && !region.anchor) return "not on this floor";
  if (link) return link.open ? `cost ${number(link.cost)}` : "closed";
  if (kind === "zone") return `at most ${capacity}`;
  if (kind === "one-way") return `${heading}°`;
  return kind === "slow" && factor !== 1 ? `×${number(factor)}` : "";
}

/** @param {Layer} layer */
function layerItem(layer) {
  const { name, kind, audience, applies } = layer;
  const { heatGoal, info } = state;
  const heated = heatGoal !== null && "goal" in heatGoal && heatGoal.goal === name;
  const main = !applies
    ? row(name, "for others", { disabled: true }, kind)
    : kind === "goal"
      ? row(
          name,
          heated ? "table shown" : note(layer),
          { "aria-pressed": heated, click: () => toggleHeat({ goal: name }) },
          kind,
        )
      : row(name, note(layer), { click: () => reveal(name) }, kind);
  if (audience) main.title = `${name}: ${audience}`;
  const lifter = {
    class: "icon",
    title: "Lift",
    "aria-label": `Lift ${name}`,
    click: () => lift(name),
  };
  return h("li", {}, main, info?.readOnly ? null : h("button", lifter, icon("close")));
}

function renderLayers() {
  list(
    "#goals",
    state.layers.filter(({ kind }) => kind === "goal"),
    layerItem,
    "None",
  );
  list(
    "#overlays",
    state.layers.filter(({ kind }) => kind !== "goal"),
    layerItem,
    "None",
  );
}

const search = $("#search", HTMLInputElement);

/** @typedef {{name: string, map: string | null}} Match */

/** @param {Match} match */
function choose({ name, map }) {
  search.value = "";
  $("#matches").hidden = true;
  search.blur();
  if (state.frame?.maps.some((summary) => summary.name === map)) showMap(map);
  select(name);
}

/** @returns {Promise<Match[]>} */
async function find() {
  const text = search.value;
  /** @type {Match[]} */
  const matches = text ? await get("agents", { name: text, at: state.at }) : [];
  if (text !== search.value) return [];
  $("#matches").hidden = !text;
  const item = (/** @type {Match} */ match) =>
    h("li", {}, row(match.name, match.map ?? "", { click: () => choose(match) }));
  list("#matches", matches, item, "No agent has such a name");
  return matches;
}

export function startSidebar() {
  watch(["frame", "map"], renderMaps);
  watch(["frame", "map", "floor"], renderFloors);
  watch(["frame", "map", "profile"], renderProfiles);
  watch(["layers", "heatGoal", "info"], renderLayers);
  search.addEventListener("input", () => find().catch(toast));
  search.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") find().then(([first]) => first && choose(first), toast);
  });
}
