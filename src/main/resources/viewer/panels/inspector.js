// The panel with the details of the selected agent.
import { ownAgent } from "../api.js";
import { $, fill, h, setText } from "../dom.js";
import { memberStatus } from "../fleet/words.js";
import { clock, number, timeSpan, words } from "../format.js";
import {
  floorNames,
  select,
  showFloor,
  showMap,
  state,
  toggleHeat,
  update,
  watch,
} from "../state.js";
import { facts, goalInWords, length } from "./facts.js";
/** @import {AgentDetail, Answer, OneOff} from "../types.js" */

/** @param {Answer & {repeats: number}} answer */
function cause({ cause, change, repeats }) {
  const times = repeats > 1 ? ` ×${number(repeats)}` : "";
  if (cause === "MAP_CHANGE") return `Map change${change ? `: ${change}` : ""}`;
  return ({ REQUEST: "Asked", POSITION: "Moved" }[cause] ?? words(cause)) + times;
}

/** @param {Answer} answer */
function statusOf({ status, forNoTrip }) {
  return forNoTrip ? "No trip" : words(status);
}

/** @param {string} title @param {Answer} answer */
function answerItem(title, answer) {
  const { time, cost, source } = answer;
  const route = cost === null ? [] : [`cost ${number(cost)}`, source.toLowerCase()];
  const details = h("small", {}, [clock(time), statusOf(answer), ...route].join(" · "));
  return h("li", { "data-cause": answer.cause }, title, details);
}

/** @param {OneOff} oneOff */
function oneOffItem({ destination, answer }) {
  const goal = goalInWords(destination);
  return answerItem(goal ? `To ${goal}` : (answer.request ?? "Asked"), answer);
}

/** The goal whose table would serve an agent. @param {AgentDetail | null} agent */
function goalOf(agent) {
  const radius = agent?.destination?.radius || undefined;
  const turnCost = agent?.destination?.turnCost || undefined;
  const fastest = agent?.destination?.fastest || undefined;
  if (agent?.destination?.goal) return { goal: agent.destination.goal, radius, turnCost, fastest };
  const to = agent?.destination?.to ?? agent?.ends.to;
  return to ? { to, radius, turnCost, fastest } : null;
}

/** The route tool's last answer is not to what the user has asked since. */
function isAwaited() {
  const { selected, agent, awaitedRoute } = state;
  return selected === ownAgent && awaitedRoute !== null && agent?.latest?.request !== awaitedRoute;
}

function statusText() {
  const { agent } = state;
  if (isAwaited()) return "Asking…";
  return (agent && memberStatus(agent)) ?? (agent?.latest ? statusOf(agent.latest) : "");
}

function message() {
  const { agent, agentSought } = state;
  if (isAwaited()) return "";
  if (!agent) return agentSought ? "No agent of this name has been seen." : "";
  return agent.latest ? (agent.latest.message ?? "") : "No answer has been seen yet.";
}

/** The gist in one line under the map, for screens on which the panel is out of sight. */
function renderSummary() {
  const { selected, agent } = state;
  const { cost, length: far, seconds } = (isAwaited() ? null : agent?.latest) ?? {};
  const parts = [
    selected === ownAgent ? "Route" : selected,
    statusText(),
    cost != null && `cost ${number(cost)}`,
    far != null && `length ${length(far)}`,
    seconds != null && timeSpan(seconds),
    message(),
  ];
  setText($("#summary"), selected === null ? "" : parts.filter(Boolean).join(" · "));
}

function render() {
  const { selected, agent, map } = state;
  $("#agent").hidden = selected === null;
  $("#agent").toggleAttribute("data-awaited", isAwaited());
  const badge = $("#agent-status");
  setText(badge, statusText());
  badge.hidden = !badge.textContent;
  badge.dataset.activity = isAwaited() ? "idle" : agent?.activity;
  setText($("#agent-name"), selected === ownAgent ? "Your route" : (selected ?? ""));
  setText($("#agent-message"), message());
  fill($("#agent-facts"), agent ? facts(agent) : []);
  fill($("#answers"), agent?.answers.map((answer) => answerItem(cause(answer), answer)) ?? []);
  fill($("#one-offs"), agent?.oneOffs.map(oneOffItem) ?? []);
  const elsewhere = agent?.map != null && agent.map !== map;
  $("#agent-map").hidden = !elsewhere;
  setText($("#agent-map"), `Go to its map, ${agent?.map}`);
  $("#agent-table").hidden = elsewhere || !goalOf(agent);
  renderSummary();
}

function showAgentsMap() {
  const { selected, agent } = state;
  showMap(agent?.map ?? null);
  select(selected);
}

/** The agent that the camera last moved to. @type {string | null} */
let revealed = null;

function revealSelected() {
  const { selected, agent, crowd, camera, shape } = state;
  const at = selected === revealed || agent?.map !== state.map ? null : agent?.at;
  const floor = at && shape?.floorOf(at);
  if (floor && floorNames().includes(floor)) showFloor(floor);
  const marker = selected === revealed ? undefined : crowd.agents.get(selected ?? "");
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
  if (destination && isNew && state.selected !== ownAgent) update({ profile: destination.profile });
}

export function startInspector() {
  watch(["agent"], followProfile);
  watch(["selected", "agent", "agentSought", "awaitedRoute", "estimate"], render);
  $("#agent-map").onclick = showAgentsMap;
  watch(["selected", "frame"], revealSelected);
  $("#close-agent").onclick = () => select(null);
  $("#agent-table").onclick = () => toggleHeat(goalOf(state.agent));
}
