// The reach tool: all that lies within a cost of a clicked place. The service answers it as a query.
import { post } from "../api.js";
import { $, setText } from "../dom.js";
import { ring } from "../draw/marks.js";
import { checkOptions, option } from "../edits/options.js";
import { number, plural, timeSpan, words } from "../format.js";
import { keepLoaded } from "../loader.js";
import { addDrawing } from "../stage.js";
import { shownMap, state, update, watch } from "../state.js";
import { colour } from "../theme.js";
import { addTool, reach } from "../tools.js";
/** @import {Place, QueryAnswer} from "../types.js" */

/** @param {Place} source */
function askFrom(source) {
  if (!checkOptions()) return;
  const [within, fastest] = [option("within").valueAsNumber, option("fastest").checked];
  update({ reachQuery: { sources: [source], within, fastest }, reach: null });
}

async function load() {
  const { reachQuery, map, profile } = state;
  /** @type {QueryAnswer} */
  const answer = await post("queries", {
    map,
    profile,
    minMapVersion: shownMap()?.version,
    ...reachQuery,
  });
  if (reachQuery === state.reachQuery) update({ reach: answer });
}

/** A round number that covers a good part of the map. */
function suggestLimit() {
  const { shape } = state;
  if (!shape) return;
  const ends = [0.01, 0.99].map((t) => shape.place({ x: t * shape.width, y: t * shape.height }, 0));
  const limit = shape.offset(ends[0], ends[1]) / 5 || 10;
  option("within").defaultValue = String(Number(limit.toPrecision(1)));
}

function legend() {
  const { reachQuery, reach: answer, shape } = state;
  if (!reachQuery || !shape) return "";
  if (!answer) return "Asking…";
  if (!answer.reach || answer.status !== "OK") return answer.message ?? words(answer.status);
  const { within, fastest } = reachQuery;
  const limit = fastest ? timeSpan(within) : `a cost of ${number(within)}`;
  return `${plural(answer.reach.count ?? 0, shape.noun)} within ${limit}`;
}

function renderLegend() {
  const text = legend();
  $("#reach-key").hidden = !text;
  setText($("#reach-key span"), text);
}

/** @param {CanvasRenderingContext2D} context */
function draw(context) {
  const { reachQuery, reach: answer, shape, camera } = state;
  if (!reachQuery || !shape) return;
  context.beginPath();
  for (const outline of answer?.reach?.outlines ?? []) {
    if (shape.hides?.(outline[0])) continue;
    const corners = outline.map((place) => (shape.corner ?? shape.point).call(shape, place));
    const pixels = corners.filter((point) => point !== null).map((point) => camera.toPixel(point));
    if (!pixels.length) continue;
    context.moveTo(pixels[0].x, pixels[0].y);
    for (const { x, y } of [...pixels, pixels[0]]) context.lineTo(x, y);
  }
  context.fillStyle = context.strokeStyle = colour("accent");
  context.lineWidth = 2;
  context.stroke();
  context.globalAlpha = 0.16;
  context.fill("evenodd");
  context.globalAlpha = 1;
  const source = shape.point(reachQuery.sources[0]);
  if (source) ring(context, source, 4.5, "accent");
}

function clear() {
  const had = state.reachQuery !== null;
  update({ reachQuery: null, reach: null });
  return had;
}

export function addReachTool() {
  addTool("reach", {
    label: "Reach",
    key: "e",
    hint: "Click a place to see what can be reached from it.",
    options: ["within", "fastest"],
    click: (point, shape) => askFrom(shape.place(point, reach())),
    cancel: clear,
  });
  addDrawing({ on: "ground", keys: ["reachQuery", "reach"], draw });
  keepLoaded(
    ["reachQuery", "profile"],
    () => state.reachQuery && [state.reachQuery, state.profile, shownMap()?.version],
    load,
  );
  watch(["shape"], suggestLimit);
  watch(["map"], clear);
  watch(["reachQuery", "reach"], renderLegend);
  $("#clear-reach").onclick = clear;
  $("#tool-options").addEventListener("change", () => {
    if (state.tool === "reach" && state.reachQuery) askFrom(state.reachQuery.sources[0]);
  });
}
