import { $, fill, h } from "../dom.js";
import { bytes, duration, number, plural } from "../format.js";
import { state, watch } from "../state.js";

const NOTHING = "–";

/** @param {string} label @param {string} value @param {string} title */
function figure(label, value, title, alarm = false) {
  return h("div", { title, class: alarm ? "alarm" : "" }, h("dt", {}, label), h("dd", {}, value));
}

function render() {
  if (!state.frame) return;
  const { figures, cache } = state.frame;
  const { answersPerSecond, tableShare, medianLatencyMs, p99LatencyMs, deadLetters } = figures;
  const share = tableShare === null ? NOTHING : `${Math.round(100 * tableShare)}%`;
  const latency = medianLatencyMs === null ? NOTHING : duration(medianLatencyMs);
  const tail = p99LatencyMs === null ? "" : `; the 99th percentile is ${duration(p99LatencyMs)}`;
  const held =
    cache &&
    `${plural(cache.tables, "table")} in this instance, of ${bytes(cache.budgetBytes)} allowed`;
  const list = [
    figure(
      "agents",
      number(state.crowd.agents.size),
      state.floor ? "On this floor" : "On this map",
    ),
    figure("answers/s", number(Math.round(answersPerSecond)), "On all maps"),
    figure("from tables", share, "The share of routes that needed no search"),
  ];
  if (!state.info?.recording) {
    list.push(
      figure("latency", latency, `The median from a position to its answer${tail}`),
      figure("cache", cache ? bytes(cache.bytes) : NOTHING, held ?? "No planner runs here"),
      figure(
        "dead letters",
        number(deadLetters),
        "Records that could not be used",
        deadLetters > 0,
      ),
    );
  }
  fill($("#figures"), list);
}

export function startFigures() {
  watch(["frame"], render);
}
