// The controls of a recording. The page runs the clock, and asks the server for each moment.
import { $, h, setText } from "../dom.js";
import { clock } from "../format.js";
import { icon } from "../icons.js";
import { state, update, watch } from "../state.js";
import { toast } from "./toast.js";

const TICK_MS = 40;

const slider = $("#time", HTMLInputElement);
let ticker = 0;

/** @param {number} time */
function seek(time) {
  const recording = state.info?.recording;
  if (recording)
    update({ at: Math.round(Math.min(Math.max(time, recording.start), recording.end)) });
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearInterval(ticker);
  let last = performance.now();
  const tick = () => {
    const now = performance.now();
    seek(Number(state.at) + (now - last) * Number($("#speed", HTMLSelectElement).value));
    last = now;
    if (state.at === state.info?.recording?.end) setPlaying(false);
  };
  ticker = playing ? setInterval(tick, TICK_MS) : 0;
  $("#play").replaceChildren(icon(playing ? "pause" : "play"));
  $("#play").ariaLabel = playing ? "Pause" : "Play";
}

/** @param {number | undefined} time */
function pauseAt(time) {
  setPlaying(false);
  if (time !== undefined) seek(time);
}

export function togglePlay() {
  const recording = state.info?.recording;
  if (!recording) return;
  if (state.at === recording.end) seek(recording.start);
  setPlaying(!ticker);
}

/** Goes to the nearest moment at which something happened. @param {boolean} forward */
export function step(forward) {
  const steps = state.frame?.steps;
  if (steps) pauseAt(forward ? steps.next : steps.previous);
}

/** @param {boolean} forward */
export function jumpToChange(forward) {
  const [times, at] = [
    state.info?.recording?.changes.map(({ time }) => time) ?? [],
    Number(state.at),
  ];
  pauseAt(forward ? times.find((time) => time > at) : times.findLast((time) => time < at));
}

function setUp() {
  const recording = state.info?.recording;
  $("#transport").hidden = !recording;
  if (!recording) return;
  const { name, start, end, changes, damage } = recording;
  document.title = `${name} · Wayfield`;
  slider.max = String(end - start);
  const marks = changes.map(({ time, map, id }) => {
    const title = `${clock(time)} ${map}: ${id ?? "a change"}`;
    const mark = h("button", { title, tabindex: "-1", click: () => pauseAt(time) });
    mark.style.left = `${(100 * (time - start)) / (end - start || 1)}%`;
    return mark;
  });
  $("#marks").replaceChildren(...marks);
  if (damage) toast(new Error(damage));
}

export function startTransport() {
  setPlaying(false);
  watch(["info"], setUp);
  watch(["at"], () => {
    const at = Number(state.at);
    slider.value = String(at - (state.info?.recording?.start ?? 0));
    slider.ariaValueText = clock(at, 3);
    $("#clock").title = new Date(at).toString();
    setText($("#clock"), clock(at, 3));
  });
  slider.oninput = () => pauseAt((state.info?.recording?.start ?? 0) + slider.valueAsNumber);
  $("#play").onclick = togglePlay;
  $("#step").onclick = () => step(true);
  $("#step-back").onclick = () => step(false);
}
