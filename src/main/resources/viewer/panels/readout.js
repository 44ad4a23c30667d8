// The line below the map: its size, the legend, and what is under the pointer.
import { $, setText } from "../dom.js";
import { number, place, plural } from "../format.js";
import { layersAt } from "../layers.js";
import { state, watch } from "../state.js";
import { reach } from "../tools.js";

/** @param {string} selector @param {string | null} text */
function entry(selector, text) {
  $(selector).hidden = !text;
  setText($(`${selector} span`), text ?? "");
}

function renderKeys() {
  const { heat, heatGoal, explored, shape, layers } = state;
  const count = (/** @type {number} */ nodes) => plural(nodes, shape?.noun ?? "node");
  $("#map-facts").hidden = heat !== null;
  setText($("#map-facts"), shape?.facts ?? "");
  entry("#heat-key", heat && number(heat.maxCost));
  entry(
    "#repair-key",
    heat?.repairedCount
      ? `${count(heat.repairedCount)} repaired after ${heat.change ?? "the last change"}`
      : null,
  );
  const goal = shape && heatGoal && "goal" in heatGoal ? heatGoal.goal : null;
  const isThere = layers.some(({ name, kind }) => name === goal && kind === "goal");
  entry("#missing-key", goal === null || isThere ? null : `No goal is named “${goal}”`);
  entry("#explored-key", explored && `${count(explored.nodes.length)} explored`);
}

function renderPointer() {
  const { pointer, shape, heat, layers } = state;
  if (!pointer || !shape) return setText($("#pointer"), "");
  const cost = heat?.cost(shape.nodeAt(pointer, reach()));
  const parts = [
    place(shape.place(pointer, reach())),
    ...(cost == null ? [] : [`cost ${number(cost)}`]),
    ...layersAt(layers, pointer, reach() / 2).map(({ name }) => name),
  ];
  setText($("#pointer"), parts.join(" · "));
}

export function startReadout() {
  watch(["heat", "heatGoal", "explored", "shape", "layers"], renderKeys);
  watch(["pointer", "heat"], renderPointer);
}
