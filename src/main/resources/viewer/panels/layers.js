// The lists of goals and overlays.
import { h } from "../dom.js";
import { lift } from "../edits/edits.js";
import { icon } from "../icons.js";
import { setting, timeLeft } from "../layers.js";
import { showFloor, state, toggleHeat, update, watch } from "../state.js";
import { list, row } from "./rows.js";
/** @import {Layer} from "../state.js" */

/** @param {string} name */
function reveal(name) {
  const { region, floor } = state.layers.find((layer) => layer.name === name) ?? {};
  if (region?.anchor) update({ camera: state.camera.reveal(region.anchor) });
  else if (floor) showFloor(floor);
}

/** @param {Layer} layer */
function details(layer) {
  const { audience, floor, region } = layer;
  const elsewhere = floor && !region.anchor ? `on ${floor}` : "";
  return [timeLeft(layer, state.frame?.time ?? 0), elsewhere, audience].filter(Boolean).join(" · ");
}

/** @param {Layer} layer */
function mainButton(layer) {
  const { name, kind, applies } = layer;
  const { heatGoal } = state;
  if (!applies) return row(name, "for others", { disabled: true }, kind, details(layer));
  if (kind !== "goal")
    return row(name, setting(layer), { click: () => reveal(name) }, kind, details(layer));
  const heated = heatGoal !== null && "goal" in heatGoal && heatGoal.goal === name;
  const attributes = { "aria-pressed": heated, click: () => toggleHeat({ goal: name }) };
  return row(name, heated ? "table shown" : "", attributes, kind, details(layer));
}

/** @param {Layer} layer */
function item(layer) {
  const { name } = layer;
  const lifter = {
    class: "icon",
    title: "Lift",
    "aria-label": `Lift ${name}`,
    click: () => lift(name),
  };
  return h(
    "li",
    {},
    mainButton(layer),
    state.info?.readOnly ? null : h("button", lifter, icon("close")),
  );
}

function render() {
  list(
    "#goals",
    state.layers.filter(({ kind }) => kind === "goal"),
    item,
    "None",
  );
  list(
    "#overlays",
    state.layers.filter(({ kind }) => kind !== "goal"),
    item,
    "None",
  );
}

/** The second of the server's clock that the lists count down from. */
let second = 0;

function countDown() {
  const now = Math.floor((state.frame?.time ?? 0) / 1000);
  if (now !== second && state.layers.some(({ ttlMs }) => ttlMs)) render();
  second = now;
}

export function startLayerLists() {
  watch(["layers", "heatGoal", "info"], render);
  watch(["frame"], countDown);
}
