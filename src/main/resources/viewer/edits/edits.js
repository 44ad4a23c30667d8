// Lays and lifts overlays and goals, with a check before and an offer of undo after.
import { count, plural } from "../format.js";
import { NOUNS } from "../layers.js";
import { confirmAction } from "../panels/confirm.js";
import { toast } from "../panels/toast.js";
import { state } from "../state.js";
import { previewAfterOwnChanges, sendChange } from "./changes.js";
import { remember } from "./undo.js";
/** @import {Edit, Existing, Preview} from "../types.js" */

/** Edits go one at a time, so that each is checked against the map as the last one left it. */
let queue = Promise.resolve(false);

/** @param {(map: string) => Promise<boolean>} work */
function enqueue(work) {
  const { map } = state;
  if (map === null) return Promise.resolve(false);
  return (queue = queue.then(() => work(map)).catch((error) => (toast(error), false)));
}

/** Such as "3 nodes and 4 edges"; empty if it takes nothing. @param {Preview} preview */
export function extent({ nodes, edges }) {
  const parts = [
    nodes && plural(nodes, state.shape?.noun ?? "node"),
    edges && plural(edges, "edge"),
  ];
  return parts.filter(Boolean).join(" and ");
}

/** @param {Existing} existing */
function stranded({ agents }) {
  return `${count(agents, "agent is", "agents are")} on the way there, and would be left with no goal.`;
}

/** @param {Edit} edit @param {Preview} preview @param {Existing} existing */
function confirmReplace({ name, op }, { layer }, existing) {
  const old = NOUNS[existing.kind];
  const lead = `Goals and overlays share their names, so this ${NOUNS[layer?.kind ?? "closure"]} would remove the ${old}.`;
  const text =
    layer?.kind === existing.kind ? `This would move the ${old}, and replace its settings.` : lead;
  return confirmAction({
    title: `Replace the ${old} “${name}”?`,
    text: existing.agents && op !== "GOAL" ? `${text} ${stranded(existing)}` : text,
    action: "Replace",
  });
}

/** Resolves to whether it was laid. It never rejects. @param {Edit} edit */
export function lay(edit) {
  return enqueue(async (map) => {
    const preview = await previewAfterOwnChanges(map, edit);
    const { refusal, existing } = preview;
    if (refusal) throw new Error(`Not sent: ${refusal}.`);
    const taken = extent(preview);
    if (!taken) throw new Error("That takes nothing of the map, so it was not sent.");
    if (existing && !(await confirmReplace(edit, preview, existing))) return false;
    const version = await sendChange(map, `lay ${edit.name}`, edit);
    if (version === null) return false;
    const news = edit.op === "LINK" ? `Laid ${edit.name}` : `Laid ${edit.name} on ${taken}`;
    remember({ map, name: edit.name, version, before: existing }, news);
    return true;
  });
}

/** Resolves to whether it was lifted. It never rejects. @param {string} name */
export function lift(name) {
  return enqueue(async (map) => {
    const { existing } = await previewAfterOwnChanges(map, { op: "LIFT", name });
    if (!existing) throw new Error(`“${name}” has been lifted already.`);
    const question = {
      title: `Lift the goal “${name}”?`,
      text: stranded(existing),
      action: "Lift",
    };
    if (existing.agents && !(await confirmAction(question))) return false;
    const edit = { op: "LIFT", name, ifVersion: existing.version };
    if ((await sendChange(map, `lift ${name}`, edit)) === null) return false;
    remember({ map, name, version: null, before: existing }, `Lifted ${name}`);
    return true;
  });
}
