// Shows what the present gesture would take, before it is sent.
import { $, setText } from "../dom.js";
import { drawHighlight } from "../draw/layers.js";
import { NOUNS } from "../layers.js";
import { keepLoaded } from "../loader.js";
import { addDrawing, inDrawingUnits } from "../stage.js";
import { state, update, watch } from "../state.js";
import { currentTool } from "../tools.js";
import { preview } from "./changes.js";
import { extent } from "./edits.js";
/** @import {Key} from "../state.js" */
/** @import {Preview} from "../types.js" */

/** @type {Key[]} */
const KEYS = ["pointer", "stroke", "tool", "optionsEdited", "layers", "sent"];

/** The edit that the gesture would send if it ended now. */
function planned() {
  const { stroke, pointer, shape, sent, outage } = state;
  const { plan } = currentTool();
  if (!plan || !shape || sent || outage) return null;
  return stroke ? plan(stroke.from, stroke.to, shape) : pointer && plan(pointer, null, shape);
}

/** @param {string} name @param {Preview} reply */
function words(name, reply) {
  const { refusal, existing, layer } = reply;
  if (refusal) return `Not possible: ${refusal}`;
  if (!layer) return existing ? `Lifts the ${NOUNS[existing.kind]} ${name}` : "";
  const taken = extent(reply);
  if (!taken) return "Takes nothing";
  const takes =
    state.stroke && state.shape?.cutsAreas ? `Takes ground in ${taken}` : `Takes ${taken}`;
  return existing ? `${takes}, and replaces the ${NOUNS[existing.kind]} ${name}` : takes;
}

async function load() {
  const [edit, { map, shape, tool }] = [planned(), state];
  if (!edit || map === null || !shape) return;
  const reply = await preview(map, edit);
  if (state.shape !== shape || state.tool !== tool || !planned()) return;
  const { layer } = reply;
  const lifted = edit.op === "LIFT" && state.layers.find(({ name }) => name === edit.name);
  // A stroke on a mesh takes just the ground under it, and so shows that itself.
  const exact = layer && !(state.stroke && shape.cutsAreas);
  const region = lifted ? lifted.region : exact ? shape.region(layer.runs, layer.arcs) : null;
  update({ preview: { text: words(edit.name, reply), region } });
}

/** @param {CanvasRenderingContext2D} context */
function draw(context) {
  const region = state.preview?.region;
  const look = currentTool().colour ?? "ink";
  if (region) inDrawingUnits(context, (_, scale) => drawHighlight(context, region, look, scale));
}

export function startPreview() {
  addDrawing({ on: "under-agents", keys: ["preview"], draw });
  watch(["preview"], () => setText($("#preview"), state.preview?.text ?? ""));
  watch(["tool", "shape"], () => update({ preview: null }));
  watch(KEYS, () => state.preview && !planned() && update({ preview: null }));
  keepLoaded(
    KEYS,
    () => {
      const edit = planned();
      return edit && [JSON.stringify(edit), state.layers];
    },
    load,
  );
}
