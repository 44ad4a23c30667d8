// Takes this page's edits back, newest first. It never takes back someone else's.
import { $ } from "../dom.js";
import { tell, toast } from "../panels/toast.js";
import { state, watch } from "../state.js";
import { previewAfterOwnChanges, sendChange } from "./changes.js";
/** @import {Edit, Existing} from "../types.js" */

/**
 * @typedef {object} Step What an edit did to one name.
 * @property {string} map
 * @property {string} name
 * @property {number | null} version That of the overlay that it left; null if it lifted.
 * @property {Existing | null} before
 */

const MAX_STEPS = 100;

/** Oldest first. @type {Step[]} */
let steps = [];
let busy = false;

function lastStep() {
  return steps.findLast(({ map }) => map === state.map);
}

function render() {
  const button = $("#undo", HTMLButtonElement);
  button.hidden = !state.info || state.info.readOnly;
  button.disabled = !lastStep();
}

/** @param {Step} step @param {string} news */
export function remember(step, news) {
  steps = [...steps.slice(1 - MAX_STEPS), step];
  render();
  tell(news, { label: "Undo", run: () => undo(step) });
}

/** The edit that brings back what a step replaced, for the time that it had left. @param {Step} step @returns {Edit | null} */
function inverse({ name, version, before }) {
  const left = before?.expiresAt == null ? null : before.expiresAt - Number(state.frame?.time);
  if (before && (left === null || left > 0))
    return { ...before.restore.edits[0], ttlMs: left ?? before.ttlMs };
  return version === null ? null : { op: "LIFT", name, ifVersion: version };
}

/** @param {Step} step */
async function takeBack(step) {
  const { map, name, before } = step;
  const { existing } = await previewAfterOwnChanges(map, { op: "LIFT", name });
  const edit = inverse(step);
  if (!edit || (existing?.version ?? null) !== step.version) {
    steps = steps.filter((other) => other !== step);
    const why = edit ? "has changed since" : "would have expired by now";
    throw new Error(`Not undone: “${name}” ${why}.`);
  }
  const version = await sendChange(map, `undo ${name}`, edit);
  if (version === null) return;
  steps = steps.filter((other) => other !== step);
  // What an earlier step laid is back, under a new version.
  for (const earlier of steps) {
    if (earlier.name === name && earlier.version === before?.version) earlier.version = version;
  }
  tell(edit.op === "LIFT" ? `Undone: ${name} is gone` : `Undone: ${name} is as it was`);
}

/** @param {Step} [step] By default the last on the map that is shown. */
export async function undo(step = lastStep()) {
  if (busy || state.info?.readOnly) return;
  if (!step) return tell("There is nothing to undo on this map.");
  busy = true;
  await takeBack(step).catch(toast);
  busy = false;
  render();
}

export function startUndo() {
  $("#undo").onclick = () => undo();
  watch(["map", "info"], render);
}
