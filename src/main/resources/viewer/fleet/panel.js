// The panel about the whole fleet: what its members do, who is not getting on, and its zones.
import { $, fill, h, setText } from "../dom.js";
import { clock, number, place, plural } from "../format.js";
import { select, showFloor, state, update, watch } from "../state.js";
import { showEntries } from "./entries.js";
import { toggleFleetPart } from "./roster.js";
import { ACTIVITIES, span } from "./words.js";
/** @import {Activity, Point} from "../types.js" */
/** @import {Delay, Roster, ZoneUse} from "./types.js" */

/** Shorter waits come and go too quickly to read. */
const LISTED_FROM_MS = 1000;
const MAX_ZONES = 8;
const WORST_PLACES = 3;

/** @type {[part: keyof typeof state.fleetShows, label: string][]} */
const PARTS = [
  ["grants", "Grants"],
  ["horizons", "Horizons"],
  ["waits", "Waits"],
  ["lostTime", "Lost time"],
];

const activities = /** @type {Activity[]} */ (Object.keys(ACTIVITIES));

/** @param {Roster} roster */
function warning({ current, problem, time }) {
  if (current) return "";
  const since = time ? `This is the fleet as it was at ${timeOfDay(time)}.` : "";
  return `${since} ${problem ? `Its members cannot be read: ${problem}` : ""}`.trim();
}

/** @param {number} time */
function timeOfDay(time) {
  return clock(time).slice(0, 8);
}

/** @param {Roster} roster */
function renderCounts({ size, counts }) {
  setText($("#fleet-size"), plural(size, "member"));
  for (const activity of activities) {
    const count = counts[activity] ?? 0;
    const [bar, item] = [$(`#fleet-bar .${activity}`), $(`#fleet-count-${activity}`)];
    bar.hidden = !count;
    bar.style.flexGrow = String(count);
    item.classList.toggle("zero", !count);
    setText(item.children[2], number(count));
  }
}

/** @param {Delay} delay @param {number} time */
function delayEntry({ name, activity, since, waitingFor }, time) {
  const note = waitingFor === null ? "" : `for ${waitingFor}`;
  return { name, look: activity, note, figure: span(time - since), alarm: activity !== "held" };
}

/** @param {Roster} roster */
function renderDelays({ time, waits, stalls }) {
  const listed = waits.filter(({ since }) => time - since >= LISTED_FROM_MS);
  const entries = (/** @type {Delay[]} */ all) => all.map((delay) => delayEntry(delay, time));
  $("#fleet-no-waits").hidden = listed.length > 0;
  showEntries("#fleet-waits", entries(listed), select);
  $("#fleet-stall-part").hidden = !stalls.length;
  showEntries("#fleet-stalls", entries(stalls), select);
}

/** Puts a spot in the middle of the view. @param {Point | null | undefined} point */
function centre(point) {
  if (point) update({ camera: state.camera.centreOn(point), steering: true });
}

/** @param {ZoneUse} zone */
function zoneEntry({ name, capacity, used, holders }) {
  const note = holders.join(", ") + (used > holders.length ? ", …" : "");
  const look = used >= capacity ? "zone full" : "zone";
  return { name, look, note, figure: `${used} of ${capacity}`, alarm: used > capacity };
}

/** With more zones than fit, the fullest are listed. @param {Roster} roster */
function renderZones({ zones }) {
  const fullest = new Set(
    zones.toSorted((a, b) => b.used / b.capacity - a.used / a.capacity).slice(0, MAX_ZONES),
  );
  $("#fleet-zone-part").hidden = !zones.length;
  showEntries("#fleet-zones", zones.filter((zone) => fullest.has(zone)).map(zoneEntry), (name) =>
    centre(state.layers.find((layer) => layer.name === name)?.region.anchor),
  );
}

function renderLostTime() {
  const { lostTime } = state;
  $("#fleet-lost-part").hidden = !lostTime;
  if (!lostTime) return;
  const since = `since ${timeOfDay(lostTime.from)}`;
  const total = lostTime.totalMs ? `${span(lostTime.totalMs)} in all` : "None";
  setText($("#fleet-lost-total"), `${total} ${since}.`);
  const worst = lostTime.losses.slice(0, WORST_PLACES);
  const entries = worst.map(({ at, ms }) => ({
    name: place(at),
    look: "lost",
    note: "",
    figure: span(ms),
  }));
  showEntries("#fleet-losses", entries, (name) => {
    const at = state.lostTime?.losses.find((loss) => place(loss.at) === name)?.at;
    if (at?.floor && state.floor) showFloor(at.floor);
    centre(at && state.shape?.point(at));
  });
}

function render() {
  const { roster, frame } = state;
  // An outage of the cluster has a notice of its own.
  $("#fleet").hidden =
    !roster || !(roster.size || (roster.problem && !frame?.problem && !frame?.trouble));
  if (!roster || $("#fleet").hidden) return;
  setText($("#fleet-warning"), warning(roster));
  renderCounts(roster);
  renderDelays(roster);
  renderZones(roster);
}

function renderParts() {
  for (const [part] of PARTS) $(`#show-${part}`).ariaPressed = String(state.fleetShows[part]);
}

export function startFleetPanel() {
  fill(
    $("#fleet-bar"),
    activities.map((activity) => h("i", { class: activity })),
  );
  const counts = activities.map((activity) => {
    const { label, means } = ACTIVITIES[activity];
    const parts = [h("i", { class: `key ${activity}` }), h("span", {}, label), h("b")];
    return h("li", { id: `fleet-count-${activity}`, title: means }, ...parts);
  });
  fill($("#fleet-counts"), counts);
  const toggles = PARTS.map(([part, label]) =>
    h("button", { id: `show-${part}`, click: () => toggleFleetPart(part) }, label),
  );
  fill($("#fleet-parts"), toggles);
  renderParts();
  watch(["fleetShows"], renderParts);
  watch(["roster"], render);
  watch(["lostTime"], renderLostTime);
}
