// Sends the user's map changes. They show once they come back from the topics.
import { pageId, post } from "../api.js";
import { confirmAction } from "../panels/confirm.js";
import { tell } from "../panels/toast.js";
import { shownMap, state } from "../state.js";
import { guard, release } from "./replaced.js";
/** @import {Edit, Preview} from "../types.js" */

/** A change that takes longer than this is said to be on its way. */
const PATIENCE_MS = 2000;
const POLL_MS = 25;

let sent = 0;
/** The version of this page's last change to each map. @type {Map<string, number>} */
const ownVersions = new Map();

/** What an edit would do to the viewer's copy of a map. @param {string} map @param {Edit} edit @returns {Promise<Preview>} */
export async function preview(map, edit) {
  const reply = await post("preview", { map, edits: [edit] }, { floor: state.shape?.floor });
  if (!reply) throw new Error(`There is no map named “${map}”.`);
  return reply;
}

/** The same, once that copy has this page's own changes. @param {string} map @param {Edit} edit */
export async function previewAfterOwnChanges(map, edit) {
  const isBehind = () =>
    state.map === map && (shownMap()?.version ?? Infinity) < (ownVersions.get(map) ?? 0);
  for (let waited = 0; isBehind() && waited < PATIENCE_MS; waited += POLL_MS)
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  return preview(map, edit);
}

/** A change that is sent to a service that is down takes effect whenever that starts. */
export async function maySend() {
  const part = state.frame?.trouble?.part;
  if (part === "kafka") throw new Error("Nothing was sent, since Kafka is out of reach.");
  if (part !== "service") return true;
  return confirmAction({
    title: "The service is not running",
    text: "This change would wait in Kafka, and take effect whenever the service starts.",
    action: "Send anyway",
  });
}

/**
 * @param {string} map
 * @param {string} summary It begins the change's id.
 * @param {Edit} edit
 * @returns {Promise<number | null>} The map's new version, or null if the user thought better of it.
 */
export async function sendChange(map, summary, edit) {
  if (!(await maySend())) return null;
  release(map, edit.name);
  const id = `${summary} (${pageId}-${++sent})`;
  const slow = setTimeout(() => tell("Waiting for the service to take the change…"), PATIENCE_MS);
  try {
    const status = await post("events", { type: "map-change", map, id, edits: [edit] });
    if (!status.accepted) throw new Error(`Refused: ${status.message}`);
    ownVersions.set(map, status.version);
    if (edit.op !== "LIFT") guard(map, edit.name, status.version);
    return status.version;
  } finally {
    clearTimeout(slow);
  }
}
