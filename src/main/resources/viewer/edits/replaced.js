// Tells the user when someone else has taken the name of what this page laid. The check before an
// edit cannot see one that is sent at the same moment, and the service lets the later one stand.

import { toast } from "../panels/toast.js";
import { state, watch } from "../state.js";

/** The version of what this page last laid, by map and name. @type {Map<string, number>} */
const laid = new Map();

/** @param {string | null} map @param {string} name */
function keyOf(map, name) {
  return JSON.stringify([map, name]);
}

/** @param {string} map @param {string} name @param {number} version */
export function guard(map, name, version) {
  laid.set(keyOf(map, name), version);
}

/** Call it before this page changes the name itself. @param {string} map @param {string} name */
export function release(map, name) {
  laid.delete(keyOf(map, name));
}

function check() {
  if (!laid.size) return;
  for (const { name, version } of state.layers) {
    const key = keyOf(state.map, name);
    if (version <= (laid.get(key) ?? Infinity)) continue;
    laid.delete(key);
    toast({ message: `Someone else has since laid “${name}”, so yours is gone.` });
  }
}

export function startReplacementWatch() {
  // The other edit may be on the map before the reply to this page's own, so layers are not enough.
  watch(["frame"], check);
}
