// The line below the map: its size, the legend, and what is under the pointer.
import { $, setText } from "../dom.js";
import { number, place, plural } from "../format.js";
import { state, watch } from "../state.js";

/** @param {string} selector @param {string | null} text */
function entry(selector, text) {
  $(selector).hidden = !text;
  setText($(`${selector} span`), text ?? "");
}

function renderKeys() {
  const { heat, explored, shape } = state;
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
  entry("#explored-key", explored && `${count(explored.nodes.length)} explored`);
}

function renderPointer() {
  const { pointer, shape, heat, layers, camera } = state;
  const node = pointer && shape ? shape.nodeAt(pointer) : -1;
  if (!pointer || !shape || node < 0) return setText($("#pointer"), "");
  const cost = heat?.cost(node);
  const parts = [
    place(shape.place(pointer)),
    ...(cost == null ? [] : [`cost ${number(cost)}`]),
    ...layers
      .filter(({ region }) => region.touches(pointer, 3 / camera.scale))
      .map(({ name }) => name),
  ];
  setText($("#pointer"), parts.join(" · "));
}

export function startReadout() {
  watch(["heat", "explored", "shape"], renderKeys);
  watch(["pointer", "heat"], renderPointer);
}
