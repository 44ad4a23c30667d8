// The controls of a recording. The page runs the clock, and asks the server for each moment.
import { $, setText } from "../dom.js";
import { clock } from "../format.js";
import { icon } from "../icons.js";
import { state, update, watch } from "../state.js";
import { toast } from "./toast.js";

const TICK_MS = 40;
const ARROW_MS = 1000;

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
export function pauseAt(time) {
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

/** The slider's own step is a millisecond. @param {KeyboardEvent} event */
function onSliderKey(event) {
  const sign = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
  if (!sign || event.altKey) return;
  event.preventDefault();
  pauseAt(Number(state.at) + sign * ARROW_MS * (event.shiftKey ? 10 : 1));
}

function setUp() {
  const recording = state.info?.recording;
  $("#transport").hidden = !recording;
  if (!recording) return;
  const { name, start, end, damage } = recording;
  document.title = `${name} · Wayfield`;
  slider.max = String(end - start);
  if (damage) toast(new Error(damage));
}

export function startTransport() {
  setPlaying(false);
  watch(["info"], setUp);
  watch(["info", "at"], () => {
    const at = Number(state.at);
    slider.value = String(at - (state.info?.recording?.start ?? 0));
    slider.ariaValueText = clock(at, 3);
    $("#clock").title = new Date(at).toString();
    setText($("#clock"), clock(at, 3));
  });
  slider.oninput = () => pauseAt((state.info?.recording?.start ?? 0) + slider.valueAsNumber);
  slider.onkeydown = onSliderKey;
  $("#play").onclick = togglePlay;
  $("#step").onclick = () => step(true);
  $("#step-back").onclick = () => step(false);
}
