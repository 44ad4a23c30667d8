// The route tool. It asks as an agent of its own, whose answers show like any other agent's.
import { post } from "../api.js";
import { $, h } from "../dom.js";
import { Explored } from "../draw/explored.js";
import { pageId } from "../edits.js";
import { toast } from "../panels/toast.js";
import { select, shownMap, state, update, watch } from "../state.js";
/** @import {Shape} from "../shapes/shape.js" */
/** @import {RouteDraft} from "../state.js" */
/** @import {Tool} from "../tools.js" */
/** @import {Place, Point} from "../types.js" */

const NUMBERS = ["radius", "turnCost", "snap", "arriveWithin", "lookahead", "switchMargin"];
const FLAGS = ["fastest", "smooth", "partial", "follow"];
/** @type {RouteDraft} */
const BLANK = { from: null, to: null, via: [], avoid: null };

const agent = `viewer-${pageId}`;
const form = $("#route-options", HTMLFormElement);
let requests = 0;
let following = false;
/** The request being shown. @type {object | null} */
let asked = null;

function request() {
  const { routeDraft, shape, map, profile } = state;
  if (!shape || !routeDraft?.from || !routeDraft.to || !form.reportValidity()) return null;
  const fields = new FormData(form);
  return {
    type: "request",
    agent,
    map,

    id: `route-${++requests}`,
    minMapVersion: shownMap()?.version,
    profile,
    from: routeDraft.from,
    to: routeDraft.to,
    via: routeDraft.via,
    avoid: routeDraft.avoid?.area,
    algorithm: fields.get("algorithm"),
    heuristic: fields.get("heuristic"),
    ...Object.fromEntries(NUMBERS.map((name) => [name, Number(fields.get(name))])),
    ...Object.fromEntries(FLAGS.map((name) => [name, fields.has(name)])),
  };
}

async function endTrip() {
  if (!following) return;
  following = false;
  await post("events", { type: "request", agent, cancel: true }, { keepalive: true });
}

async function explore() {
  const [{ shape }, event] = [state, asked];
  if (!event || !shape || !form.explored.checked) return;
  const data = await post(`explored?${new URLSearchParams({ floor: shape.floor ?? "" })}`, event);
  if (event === asked && shape === state.shape)
    update({ explored: data && new Explored(shape, data) });
}

async function ask() {
  const event = (asked = request());
  update({ explored: null });
  if (!event || !form.follow.checked) await endTrip();
  if (!event) {
    if (state.selected === agent) select(null);
    return;
  }
  following = form.follow.checked;
  select(agent);
  await Promise.all([post("events", event), explore()]);
}

/** Adds a start, a goal or a via place. @param {Place} place */
function pickRoutePoint(place) {
  const routeDraft = state.routeDraft ?? BLANK;
  if (state.adding === "via")
    update({ adding: null, routeDraft: { ...routeDraft, via: [...routeDraft.via, place] } });
  else if (!routeDraft.from) update({ routeDraft: { ...routeDraft, from: place } });
  else if (!routeDraft.to) update({ routeDraft: { ...routeDraft, to: place } });
  else update({ routeDraft: { ...BLANK, from: place } });
}

/** @param {Point} a @param {Point} b @param {Shape} shape */
function avoidBox(a, b, shape) {
  const avoid = {
    area: shape.boxArea(a, b),
    corners: /** @type {[Point, Point]} */ ([a, b]),
    floor: shape.floor,
  };
  update({ adding: null, routeDraft: { ...(state.routeDraft ?? BLANK), avoid } });
}

/** @type {Tool} */
export const routeTool = {
  label: "Route",
  key: "r",
  hint: "Click a start, then a goal.",
  click: (point, shape) => pickRoutePoint(shape.place(point)),
  step() {
    if (state.adding === "via") return { hint: "Click a place that the route must pass." };
    if (state.adding !== "avoid") return null;
    const hint = "Drag over the area that this route must avoid.";
    return { hint, stroke: "box", colour: "closure", click: () => {}, drag: avoidBox };
  },
};

export function startRouteTool() {
  watch(["tool"], () => (form.hidden = state.tool !== "route"));
  watch(["info"], () => {
    if (!state.info || form.algorithm.length) return;
    form.algorithm.append(
      ...state.info.algorithms.map((name) => h("option", { value: name }, name)),
    );
    form.heuristic.append(
      ...state.info.heuristics.map((name) => h("option", { value: name }, name)),
    );
  });
  watch(["routeDraft"], () => ask().catch(toast));
  watch(["profile"], () => state.selected === agent && ask().catch(toast));
  watch(["layers"], () => following && explore().catch(toast));
  watch(["shape"], () => !following && explore().catch(toast));
  form.addEventListener("change", () => ask().catch(toast));
  for (const adding of /** @type {const} */ (["via", "avoid"])) {
    const button = $(`#add-${adding}`);
    button.onclick = () => update({ adding: state.adding === adding ? null : adding });
    watch(["adding"], () => (button.ariaPressed = String(state.adding === adding)));
  }
  $("#clear-route").onclick = () => update({ routeDraft: null, adding: null });
  addEventListener("pagehide", endTrip);
}
