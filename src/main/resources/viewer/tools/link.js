// The link tool: two clicks, with a change of floor between them if need be.
import { line, ring } from "../draw/marks.js";
import { lay } from "../edits/edits.js";
import { checkOptions, LAYER_OPTIONS, layerFields, option, spendName } from "../edits/options.js";
import { toast } from "../panels/toast.js";
import { addDrawing } from "../stage.js";
import { floorNames, state, update, watch } from "../state.js";
import { addTool, reach } from "../tools.js";
/** @import {Shape} from "../shapes/shape.js" */
/** @import {Point} from "../types.js" */

/** @param {Point} point @param {Shape} shape */
function click(point, shape) {
  const [from, to] = [state.linkStart, shape.areaAt(point, 2 * reach())?.places?.[0]];
  if (!to) return toast({ message: `A link must end on a ${shape.noun}.` });
  if (!from) return update({ linkStart: to });
  if (!checkOptions()) return;
  const [cost, oneWay] = [option("cost").valueAsNumber, option("oneWay").checked];
  const edit = { op: "LINK", from, to, cost, oneWay, ...layerFields("link") };
  spendName("link");
  update({ linkStart: null });
  return lay(edit);
}

/** @param {CanvasRenderingContext2D} context */
function draw(context) {
  const { linkStart, shape, pointer } = state;
  const start = linkStart && shape?.point(linkStart);
  if (!start) return;
  context.setLineDash([6, 6]);
  if (pointer) line(context, [start, pointer], "link", 2);
  context.setLineDash([]);
  ring(context, start, 6, "link");
}

export function addLinkTool() {
  addTool("link", {
    label: "Link",
    key: "k",
    hint: "Click where an elevator, stairs or a ferry starts.",
    options: [...LAYER_OPTIONS, "cost", "oneWay"],
    click,
    step() {
      const floors = floorNames().length ? " Change floor first if it lies on another." : "";
      return state.linkStart && { hint: `Click its other end.${floors}` };
    },
    cancel() {
      const had = state.linkStart !== null;
      update({ linkStart: null });
      return had;
    },
  });
  addDrawing({ on: "over-agents", keys: ["linkStart", "pointer"], draw });
  watch(["tool", "map"], () => update({ linkStart: null }));
}
