// The map changes of a recording: their marks on the slider, and the one that was gone to.
import { $, h, setText } from "../dom.js";
import { clock, plural } from "../format.js";
import { addDrawing } from "../stage.js";
import { showFloor, showMap, state, update, watch } from "../state.js";
import { colour } from "../theme.js";
import { pauseAt } from "./transport.js";
/** @import {ChangeMark, Point} from "../types.js" */

/** Changes that are nearer than this on the slider share a mark, which a finger can then hit. */
const MARK_PIXELS = 28;
const HALO_PIXELS = 14;

/** Whether the camera has still to go to the change, whose map may be on its way. */
let seeking = false;

function changes() {
  return state.info?.recording?.changes ?? [];
}

/** @param {ChangeMark | undefined} change */
function goTo(change) {
  if (!change) return;
  pauseAt(change.time);
  showMap(change.map);
  seeking = true;
  update({ change });
}

/** @param {boolean} forward */
export function jumpToChange(forward) {
  const { change, at } = state;
  if (change) goTo(changes()[changes().indexOf(change) + (forward ? 1 : -1)]);
  else if (forward) goTo(changes().find(({ time }) => time > Number(at)));
  else goTo(changes().findLast(({ time }) => time <= Number(at)));
}

/** @param {ChangeMark} change */
function layersOf({ names }) {
  return state.layers.filter(({ name }) => names.includes(name));
}

/** Where the change is drawn on this floor. @returns {Point[]} */
function points() {
  const { change, shape, map } = state;
  if (!change || !shape || change.map !== map) return [];
  const spots = change.places.length
    ? change.places.map((place) => shape.point(place))
    : layersOf(change).map(({ region }) => region.anchor);
  return spots.filter((spot) => spot !== null);
}

function seek() {
  const { change, shape, camera } = state;
  if (!seeking || !change || !shape) return;
  const floor = (change.places[0] && shape.floorOf(change.places[0])) ?? layersOf(change)[0]?.floor;
  const [point] = points();
  if (floor && floor !== state.floor) return showFloor(floor);
  if (!point) return;
  seeking = false;
  update({ camera: camera.reveal(point) });
}

/** @param {CanvasRenderingContext2D} context */
function drawHalo(context) {
  const { camera, shape } = state;
  const pixels = points().map((point) => camera.toPixel(point));
  if (!pixels.length || !shape) return;
  const margin = HALO_PIXELS + (shape.noun === "cell" ? camera.scale / 2 : 0);
  const [xs, ys] = [pixels.map(({ x }) => x), pixels.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  context.beginPath();
  context.roundRect(
    left,
    top,
    Math.max(...xs) + margin - left,
    Math.max(...ys) + margin - top,
    HALO_PIXELS,
  );
  context.strokeStyle = colour("detour");
  context.lineWidth = 3;
  context.stroke();
}

/** Each press of a shared mark goes to the next of its changes. @param {ChangeMark[]} group @param {number} left */
function mark(group, left) {
  const [{ time, map, text }] = group;
  const label = `${clock(time)} ${group.length > 1 ? plural(group.length, "map change") : `${map}: ${text}`}`;
  const click = () =>
    goTo(group[(group.findIndex((each) => each === state.change) + 1) % group.length]);
  const count = group.length > 99 ? "99+" : group.length > 1 ? String(group.length) : "";
  const button = h(
    "button",
    { title: label, "aria-label": label, tabindex: "-1", click },
    h("span", {}, count),
  );
  button.style.left = `${left}px`;
  return button;
}

function renderMarks() {
  const { start = 0, end = 0 } = state.info?.recording ?? {};
  const width = $("#marks").clientWidth;
  /** @type {{left: number, group: ChangeMark[]}[]} */
  const marks = [];
  for (const change of changes()) {
    const [left, last] = [(width * (change.time - start)) / (end - start || 1), marks.at(-1)];
    if (last && left - last.left < MARK_PIXELS) last.group.push(change);
    else marks.push({ left, group: [change] });
  }
  $("#marks").replaceChildren(...marks.map(({ group, left }) => mark(group, left)));
}

function renderChange() {
  const { change } = state;
  $("#change").hidden = !changes().length;
  const summary = `${plural(changes().length, "map change")} in this recording`;
  setText(
    $("#change-text"),
    change ? change.text[0].toUpperCase() + change.text.slice(1) : summary,
  );
  $("#change").toggleAttribute("data-chosen", change !== null);
}

export function startChanges() {
  new ResizeObserver(renderMarks).observe($("#marks"));
  watch(["info"], renderMarks);
  watch(["info", "change"], renderChange);
  watch(["at", "map"], () => {
    const { change, at, map } = state;
    if (change && (change.time !== at || change.map !== map)) update({ change: null });
  });
  watch(["change", "layers"], seek);
  addDrawing({ on: "over-agents", keys: ["change"], draw: drawHalo });
  $("#previous-change").onclick = () => jumpToChange(false);
  $("#next-change").onclick = () => jumpToChange(true);
}
