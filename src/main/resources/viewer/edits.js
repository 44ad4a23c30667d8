// Sends the user's edits as map changes. They show once they come back from the topics.
import { post } from "./api.js";
import { $ } from "./dom.js";
import { toast } from "./panels/toast.js";
import { state, watch } from "./state.js";
/** @import {Area} from "./types.js" */

const OPS = { wall: "BLOCK", closure: "BLOCK", slow: "COST", goal: "GOAL" };

/** Makes this page's change ids and agent name unique. */
export const pageId = Math.random().toString(36).slice(2, 6);

let changes = 0;
/** Names that were given out, and may not have come back yet. @type {Set<string>} */
const names = new Set();

/** @param {string} summary @param {object} edit */
function send(summary, edit) {
  const id = `${summary} (${pageId}-${++changes})`;
  return post("events", { type: "map-change", map: state.map, id, edits: [edit] })
    .then(({ accepted, message }) => accepted || toast(new Error(`Refused: ${message}`)))
    .catch(toast);
}

/** @param {string} stem */
function freeName(stem) {
  for (let count = 1; ; count++) {
    const name = `${stem}-${count}`;
    if (names.has(name) || state.layers.some((layer) => layer.name === name)) continue;
    names.add(name);
    return name;
  }
}

/** Adds an overlay or a goal, with the options in the form above the map. @param {keyof typeof OPS} kind @param {Area} area */
export async function addLayer(kind, area) {
  const form = $("#edit-options", HTMLFormElement);
  if (kind === "slow" && !form.reportValidity()) return;
  const fields = new FormData(form);
  const name = String(fields.get("label")).trim() || freeName(kind);
  const factor = kind === "slow" ? Number(fields.get("factor")) : undefined;
  form.label.value = "";
  await send(`lay ${name}`, {
    op: OPS[kind],
    name,
    area,
    factor,
    only: fields.has("only") && state.profile !== null ? [state.profile] : [],
    ttlMs: Number(fields.get("ttlMs")),
  });
}

/** @param {string} name */
export function lift(name) {
  return send(`lift ${name}`, { op: "LIFT", name });
}

export function startEdits() {
  watch(["tool", "shape"], () => {
    $("#edit-options").hidden = !state.shape || !(state.tool in OPS);
    $("#factor-option").hidden = state.tool !== "slow";
  });
  watch(["profile"], () => ($("#only-option").hidden = state.profile === null));
  $("#edit-options").addEventListener("submit", (event) => event.preventDefault());
}
