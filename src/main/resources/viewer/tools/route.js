// The route tool. It asks as an agent of its own, whose answers show like any other agent's.
import { ownAgent as agent, post, postOnLeaving } from "../api.js";
import { $, fill, h } from "../dom.js";
import { Explored } from "../draw/explored.js";
import { keepLoaded } from "../loader.js";
import { select, shownMap, state, update, watch } from "../state.js";
import { addTool, reach } from "../tools.js";
/** @import {Shape} from "../shapes/shape.js" */
/** @import {RouteDraft} from "../state.js" */
/** @import {Place, Point} from "../types.js" */

const NUMBERS = ["radius", "turnCost", "snap", "arriveWithin", "lookahead", "switchMargin"];
const FLAGS = ["fastest", "smooth", "partial", "follow"];
/** @type {RouteDraft} */
const BLANK = { from: null, to: null, via: [], avoid: null };

const form = $("#route-options", HTMLFormElement);
let requests = 0;
let following = false;

/** What the user has chosen, as a request with no id; null while it lacks a start or a goal. */
function chosen() {
  const { routeDraft, map } = state;
  const fields = new FormData(form);
  const goal = fields.get("goal") || undefined;
  if (!routeDraft?.from || !(goal ?? routeDraft.to) || !form.reportValidity()) return null;
  return {
    agent,
    map,
    profile: fields.get("profile") || undefined,
    from: routeDraft.from,
    ...(goal ? { goal } : { to: routeDraft.to }),
    via: routeDraft.via,
    avoid: routeDraft.avoid?.area,
    algorithm: fields.get("algorithm"),
    heuristic: fields.get("heuristic"),
    ...Object.fromEntries(NUMBERS.map((name) => [name, Number(fields.get(name))])),
    ...Object.fromEntries(FLAGS.map((name) => [name, fields.has(name)])),
  };
}

function revise() {
  const routeRequest = chosen();
  update({ routeRequest, explored: null, awaitedRoute: routeRequest && "" });
  if (routeRequest) {
    update({ profile: form.profile.value || null });
    select(agent);
  } else if (state.selected === agent) select(null);
}

/** Sends the request, or ends the trip of one that has been cleared. */
async function ask() {
  const { routeRequest } = state;
  if (following && !routeRequest?.follow) {
    await post("events", { type: "request", agent, cancel: true });
    following = false;
  }
  if (!routeRequest) return;
  const id = `route-${++requests}`;
  following = Boolean(routeRequest.follow);
  update({ awaitedRoute: id });
  await post("events", {
    type: "request",
    id,
    minMapVersion: shownMap()?.version,
    ...routeRequest,
  });
}

async function explore() {
  const { shape, routeRequest } = state;
  if (!routeRequest || !shape) return;
  const data = await post("explored", routeRequest, { floor: shape.floor });
  if (routeRequest === state.routeRequest && shape === state.shape)
    update({ explored: data && new Explored(shape, data) });
}

/** Adds a start, a goal or a via place. @param {Place} place */
function pick(place) {
  const draft = state.routeDraft ?? BLANK;
  if (state.adding === "via")
    update({ adding: null, routeDraft: { ...draft, via: [...draft.via, place] } });
  else if (!draft.from || form.goal.value) update({ routeDraft: { ...draft, from: place } });
  else if (!draft.to) update({ routeDraft: { ...draft, to: place } });
  else update({ routeDraft: { ...BLANK, from: place } });
}

/** @param {Point} a @param {Point} b @param {Shape} shape */
function avoidBox(a, b, shape) {
  const corners = /** @type {[Point, Point]} */ ([a, b]);
  const avoid = { area: shape.boxArea(a, b), corners, floor: shape.floor };
  update({ adding: null, routeDraft: { ...(state.routeDraft ?? BLANK), avoid } });
}

/** @param {HTMLSelectElement} menu @param {string[]} names @param {string} [none] The first choice, with no value. */
function offer(menu, names, none) {
  // A goal that is lifted stays chosen, and the answer says that it is unknown.
  const all = menu.value && !names.includes(menu.value) ? [...names, menu.value] : names;
  const first = none === undefined ? [] : [h("option", { value: "" }, none)];
  fill(menu, [...first, ...all.map((name) => h("option", { value: name }, name))]);
}

function renderChoices() {
  const { info, layers, profiles } = state;
  offer(form.algorithm, info?.algorithms ?? []);
  offer(form.heuristic, info?.heuristics ?? []);
  const goals = layers.filter(({ kind }) => kind === "goal").map(({ name }) => name);
  offer(form.goal, goals, "a clicked place");
  offer(
    form.profile,
    profiles.map(({ name }) => name),
    shownMap()?.defaultProfile ? "the default" : "none",
  );
  $("#route-profile").hidden = !profiles.length;
}

/** The route is for the profile that the map is seen by, unless another agent has chosen that. */
function followProfile() {
  const isOwn = !state.routeRequest || state.selected === agent;
  if (!isOwn || form.profile.value === (state.profile ?? "")) return;
  form.profile.value = state.profile ?? "";
  if (state.routeRequest) revise();
}

/** @param {Event} event */
function onFormChange({ target }) {
  if (target === form.profile) update({ profile: form.profile.value || null });
  if (target === form.goal && state.routeDraft)
    update({ routeDraft: { ...state.routeDraft, to: null } });
  else revise();
}

function step() {
  if (state.adding === "via") return { hint: "Click a place that the route must pass." };
  if (state.adding === "avoid") {
    const hint = "Drag over the area that this route must avoid.";
    return {
      hint,
      stroke: /** @type {const} */ ("box"),
      colour: "closure",
      click() {},
      drag: avoidBox,
    };
  }
  if (form.goal.value) return { hint: "Click a start." };
  const draft = state.routeDraft;
  return draft?.from && !draft.to ? { hint: "Click a goal, or choose one by name." } : null;
}

export function addRouteTool() {
  addTool("route", {
    label: "Route",
    key: "r",
    hint: "Click a start, then a goal.",
    click: (point, shape) => pick(shape.place(point, reach())),
    step,
  });
  watch(["tool"], () => (form.hidden = state.tool !== "route"));
  watch(["map"], () => (form.goal.value = form.profile.value = ""));
  watch(["info", "layers", "profiles"], renderChoices);
  watch(["profile", "profiles", "tool"], followProfile);
  watch(["routeDraft"], revise);
  form.addEventListener("change", onFormChange);
  form.addEventListener("submit", (event) => event.preventDefault());

  // The service answers a trip again by itself. Any other route is asked for at each new version.
  keepLoaded(
    ["routeRequest"],
    () => [
      state.routeRequest,
      state.routeRequest && !state.routeRequest.follow && shownMap()?.version,
    ],
    ask,
  );
  keepLoaded(
    ["routeRequest", "shape", "layers"],
    () => (state.routeRequest && form.explored.checked ? [state.routeRequest, state.layers] : null),
    explore,
  );

  for (const adding of /** @type {const} */ (["via", "avoid"])) {
    const button = $(`#add-${adding}`);
    button.onclick = () => update({ adding: state.adding === adding ? null : adding });
    watch(["adding"], () => (button.ariaPressed = String(state.adding === adding)));
  }
  $("#clear-route").onclick = () => update({ routeDraft: null, adding: null });
  addEventListener(
    "pagehide",
    () => following && postOnLeaving("events", { type: "request", agent, cancel: true }),
  );
}
