// The panel with the details of the selected agent.
import { $, fill, h, setText } from "../dom.js";
import { memberStatus } from "../fleet/words.js";
import { clock, number, place, words } from "../format.js";
import { select, shownMap, showFloor, state, toggleHeat, update, watch } from "../state.js";
/** @import {AgentDetail, Answer} from "../types.js" */

/** @param {Answer} answer */
function cause({ cause, change, repeats }) {
  const times = repeats > 1 ? ` ×${number(repeats)}` : "";
  if (cause === "MAP_CHANGE") return `Map change${change ? `: ${change}` : ""}`;
  return ({ REQUEST: "Asked", POSITION: "Moved" }[cause] ?? words(cause)) + times;
}

/** @param {Answer} answer */
function statusOf({ status, forNoTrip }) {
  return forNoTrip ? "No trip" : words(status);
}

/** @param {Answer} answer */
function answerItem(answer) {
  const { time, cost, source } = answer;
  const route = cost === null ? [] : [`cost ${number(cost)}`, source.toLowerCase()];
  const details = h("small", {}, [clock(time), statusOf(answer), ...route].join(" · "));
  return h("li", { "data-cause": answer.cause }, cause(answer), details);
}

/** @param {AgentDetail} agent */
function facts({ at, destination: asked, answers: [latest] }) {
  const destination = latest?.forNoTrip ? null : asked;
  const chased = destination?.chase && `chasing ${destination.chase}`;
  const cost = latest?.cost == null ? null : number(latest.cost);
  return Object.entries({
    At: at && place(at),

    Profile: asked?.profile,
    Goal: destination?.goal ?? chased ?? (destination?.to && place(destination.to)),
    "Cost left": cost && `${cost}, ${latest.exact ? "the least possible" : "not proven least"}`,
    "Length left": latest?.length == null ? null : number(latest.length),
    "Time left": latest?.seconds == null ? null : `${number(latest.seconds)} s`,
    Request: latest?.request,
    "Map version": latest && String(latest.mapVersion),
  }).flatMap(([term, value]) => (value ? [h("dt", {}, term), h("dd", {}, value)] : []));
}

/** The goal whose table would serve an agent. @param {AgentDetail | null} agent */
function goalOf(agent) {
  const radius = agent?.destination?.radius || undefined;
  const turnCost = agent?.destination?.turnCost || undefined;
  const fastest = agent?.destination?.fastest || undefined;
  if (agent?.destination?.goal) return { goal: agent.destination.goal, radius, turnCost, fastest };
  const to = agent?.destination?.to ?? agent?.path.at(-1);
  return to ? { to, radius, turnCost, fastest } : null;
}

function render() {
  const { selected, agent } = state;
  $("#agent").hidden = selected === null;

  const latest = agent?.answers[0];
  const badge = $("#agent-status");
  badge.hidden = !latest && !agent?.member;
  badge.dataset.activity = agent?.activity;
  setText(badge, (agent && memberStatus(agent)) ?? (latest ? statusOf(latest) : ""));
  setText($("#agent-name"), selected ?? "");
  setText($("#agent-message"), latest ? (latest.message ?? "") : "No answer has been seen yet.");
  fill($("#agent-facts"), agent ? facts(agent) : []);
  fill($("#answers"), agent?.answers.map(answerItem) ?? []);
  $("#agent-table", HTMLButtonElement).disabled = !goalOf(agent);
}

/** The agent that the camera last moved to. @type {string | null} */
let revealed = null;

function revealSelected() {
  const { selected, agent, fleet, camera } = state;
  const floor = selected === revealed || agent?.map !== state.map ? null : agent?.at?.floor;
  if (floor && shownMap()?.floors.includes(floor)) showFloor(floor);
  const marker = selected === revealed ? undefined : fleet.agents.get(selected ?? "");
  if (marker) update({ camera: camera.reveal(marker) });
  if (marker || selected === null) revealed = selected;
}

/** The agent and profile that the view last changed for. */
let followed = "";

/** Shows the map as the selected agent sees it, so that its route crosses no closure of another's. */
function followProfile() {
  const destination = state.agent?.destination;
  const key = destination ? JSON.stringify([state.agent?.name, destination.profile]) : "";
  const isNew = key !== followed;
  followed = key;
  if (destination && isNew) update({ profile: destination.profile });
}

export function startInspector() {
  watch(["agent"], followProfile);
  watch(["selected", "agent"], render);
  watch(["selected", "frame"], revealSelected);
  $("#close-agent").onclick = () => select(null);
  $("#agent-table").onclick = () => toggleHeat(goalOf(state.agent));
}
