// How the selected agent stands to its answer: where it was matched, its next step, and the
// likely rest of its way if it is sent no full path.
import { post } from "./api.js";
import { arrowHead, line, ring } from "./draw/marks.js";
import { distance } from "./geometry.js";
import { keepLoaded } from "./loader.js";
import { addDrawing } from "./stage.js";
import { state, update, watch } from "./state.js";
import { stretchesOf } from "./stretches.js";
/** @import {AgentDetail, Place} from "./types.js" */

/** The reported place and the one that it was matched to, if they differ. @param {AgentDetail} agent */
export function matchOf({ reported, ends: { from: matched } }) {
  if (!reported || !matched || reported.node != null || !state.shape) return null;
  const away = state.shape.offset(reported, matched);
  return away > 0 ? { reported, matched, away } : null;
}

/** Where the known way ends, if the rest can be estimated. */
function knownEnd() {
  const { agent, map } = state;
  if (!agent || agent.map !== map || agent.path.length || agent.latest?.cost == null) return null;
  if (!agent.ends.to || agent.destination?.direct === false || agent.member) return null;
  return agent.ahead.at(-1) ?? agent.ends.next;
}

/** A request may not name a link. @param {Place} place */
function asAsked(place) {
  return { ...place, link: undefined };
}

async function estimate() {
  const [{ agent, map, at }, from] = [state, knownEnd()];
  if (!agent?.ends.to || !from) return;
  const { radius, turnCost, profile, fastest } = agent.destination ?? {};
  const ends = { from: asAsked(from), to: asAsked(agent.ends.to) };
  const request = { agent: agent.name, map, ...ends, radius, turnCost, profile, fastest };
  const path = await post("estimate", request, { at });
  if (state.selected === agent.name && knownEnd()) update({ estimate: path });
}

/** @param {CanvasRenderingContext2D} context */
function draw(context) {
  const { agent, shape, crowd, map, estimate, camera } = state;
  if (!agent || !shape || agent.map !== map) return;
  const { from, next, to } = agent.ends;
  if (!agent.path.length && !agent.member) {
    context.setLineDash([2, 6]);
    for (const { points } of stretchesOf(estimate ?? [], shape)) line(context, points, "ink", 2.25);
    context.setLineDash([]);
    const start = crowd.agents.get(agent.name) ?? (from && shape.point(from));
    const [step, goal] = [next, to].map((place) => place && shape.point(place));
    if (start && step && distance(start, step) > 0) {
      line(context, [start, step], "ink", 2.25);
      arrowHead(context, camera.toPixel(start), camera.toPixel(step));
    }
    if (goal) ring(context, goal, 3.5, "ink");
  }
  const match = matchOf(agent);
  const [reported, matched] = [match?.reported, match?.matched].map((at) => at && shape.point(at));
  if (reported && matched) {
    context.setLineDash([1, 4]);
    line(context, [reported, matched], "ink", 1.5);
    context.setLineDash([]);
    ring(context, matched, 3.5, "accent");
  }
}

export function startProgress() {
  addDrawing({ on: "under-agents", keys: ["estimate"], draw });
  watch(["selected"], () => update({ estimate: null }));
  watch(["agent"], () => knownEnd() || update({ estimate: null }));
  keepLoaded(
    ["agent", "layers"],
    () => {
      const from = knownEnd();
      return from && [state.selected, JSON.stringify([from, state.agent?.ends.to]), state.layers];
    },
    estimate,
  );
}
