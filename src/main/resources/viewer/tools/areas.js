// The tools that lay an overlay or a goal on an area.
import { lay } from "../edits/edits.js";
import { checkOptions, LAYER_OPTIONS, layerFields, option, spendName } from "../edits/options.js";
import { toast } from "../panels/toast.js";
import { addTool, reach } from "../tools.js";
/** @import {Shape} from "../shapes/shape.js" */
/** @import {Tool} from "../tools.js" */
/** @import {Edit, Point} from "../types.js" */

/**
 * @typedef {Pick<Tool, "label" | "key" | "hint" | "stroke" | "colour" | "options" | "available"> & {op: string,
 *   fields?: (from: Point, to: Point | null, shape: Shape) => object | null}} AreaTool
 *   Its `fields` are those of its own op, or null if the gesture cannot give them.
 */

/** A typed heading, or else that of the drag, along the longer side of its box. @param {Point} from @param {Point | null} to @param {Shape} shape */
function heading(from, to, shape) {
  if (option("heading").value) return { heading: option("heading").valueAsNumber };
  if (!to) return null;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const way = Math.abs(dx) >= Math.abs(dy) ? { x: dx, y: 0 } : { x: 0, y: dy };
  return { heading: (shape.heading(way) + 720) % 360 };
}

/** @type {Record<string, AreaTool>} */
const AREA_TOOLS = {
  wall: {
    op: "BLOCK",
    label: "Wall",
    key: "w",
    stroke: "line",
    colour: "closure",
    hint: "Drag to draw a wall. Only the agents that it affects turn round.",
  },
  closure: {
    op: "BLOCK",
    label: "Close",
    key: "c",
    colour: "closure",
    hint: "Drag over an area to close it.",
  },
  slow: {
    op: "COST",
    label: "Slow",
    key: "s",
    colour: "slow",
    hint: "Drag over an area to scale its cost.",
    options: ["factor"],
    fields: () => ({ factor: Number(option("factor").value) }),
  },
  "one-way": {
    op: "ONE_WAY",
    label: "One-way",
    key: "o",
    colour: "one-way",
    hint: "Drag over an aisle in the direction of travel.",
    options: ["heading"],
    fields: heading,
  },
  zone: {
    op: "ZONE",
    label: "Zone",
    key: "z",
    colour: "zone",
    hint: "Drag over an area to limit how many members of the fleet are in it.",
    options: ["capacity"],
    fields: () => ({ capacity: Math.trunc(Number(option("capacity").value)) }),
  },
  goal: {
    op: "GOAL",
    label: "Goal",
    key: "g",
    colour: "goal",
    hint: "Click or drag to place a goal.",
  },
};

/** @param {string} name @param {AreaTool} tool */
function addAreaTool(name, { op, fields = () => ({}), stroke = "box", options = [], ...look }) {
  /** @type {(from: Point, to: Point | null, shape: Shape) => Edit | null} */
  const plan = (from, to, shape) => {
    const drawn = to && (stroke === "line" ? shape.lineArea(from, to) : shape.boxArea(from, to));
    const area = drawn ?? shape.areaAt(from, reach());
    const own = fields(from, to, shape);
    return area && own && { op, area, ...layerFields(name), ...own };
  };
  /** @type {(from: Point, to: Point | null, shape: Shape) => unknown} */
  const send = (from, to, shape) => {
    if (!checkOptions()) return;
    const edit = plan(from, to, shape);
    const why = shape.areaAt(from, reach()) ? look.hint : "Nothing of the map is there.";
    if (!edit) return toast({ message: why });
    spendName(name);
    return lay(edit);
  };
  const click = (/** @type {Point} */ point, /** @type {Shape} */ shape) =>
    send(point, null, shape);
  addTool(name, {
    ...look,
    stroke,
    options: [...LAYER_OPTIONS, ...options],
    plan,
    click,
    drag: send,
  });
}

export function addAreaTools() {
  for (const [name, tool] of Object.entries(AREA_TOOLS)) addAreaTool(name, tool);
}
