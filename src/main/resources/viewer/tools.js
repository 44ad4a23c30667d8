// What a click or a drag on the map does, for each tool.
import { $, fill, h, setText } from "./dom.js";
import { addLayer, lift } from "./edits.js";
import { icon } from "./icons.js";
import { avoidBox, pickRoutePoint } from "./route.js";
import { select, state, toggleHeat, update, watch } from "./state.js";
/** @import {Shape} from "./shapes/shape.js" */
/** @import {Point} from "./types.js" */

/**
 * @typedef {object} Tool
 * @property {string} label
 * @property {string} key
 * @property {string} hint
 * @property {"line" | "box"} [stroke] What a drag draws. Without it, a drag pans.
 * @property {(point: Point, shape: Shape) => void} click
 * @property {(from: Point, to: Point, shape: Shape) => Promise<void> | void} [drag]
 */

const REACH_PIXELS = 10;

/** @param {Point} point */
function layersAt(point) {
  const reach = REACH_PIXELS / 2 / state.camera.scale;
  return state.layers.filter(({ region }) => region.touches(point, reach));
}

/**
 * A tool that adds an overlay or a goal.
 *
 * @param {Parameters<typeof addLayer>[0]} kind
 * @param {"line" | "box"} stroke
 * @returns {Pick<Tool, "stroke" | "click" | "drag">}
 */
function overlayTool(kind, stroke) {
  return {
    stroke,
    click: (point, shape) => {
      if (shape.nodeAt(point) >= 0) addLayer(kind, { places: [shape.place(point)] });
    },
    drag: (a, b, shape) =>
      addLayer(kind, stroke === "line" ? shape.lineArea(a, b) : shape.boxArea(a, b)),
  };
}

/** @type {Record<string, Tool>} */
export const TOOLS = {
  select: {
    label: "Select",
    key: "v",
    hint: "Click an agent or a goal.",
    click(point) {
      const agent = state.fleet.nearest(point, REACH_PIXELS / state.camera.scale);
      const goal = layersAt(point).find(({ kind }) => kind === "goal");
      if (goal && !agent) toggleHeat({ goal: goal.name });
      else select(agent?.name ?? null);
    },
  },
  wall: {
    label: "Wall",
    key: "w",
    hint: "Drag to draw a wall. Only the agents that it affects turn round.",
    ...overlayTool("wall", "line"),
  },
  closure: {
    label: "Close",
    key: "c",
    hint: "Drag over an area to close it.",
    ...overlayTool("closure", "box"),
  },
  slow: {
    label: "Slow",
    key: "s",
    hint: "Drag over an area to scale its cost.",
    ...overlayTool("slow", "box"),
  },
  goal: {
    label: "Goal",
    key: "g",
    hint: "Click or drag to place a goal.",
    ...overlayTool("goal", "box"),
  },
  lift: {
    label: "Lift",
    key: "l",
    hint: "Click an overlay or a goal to lift it.",
    click(point) {
      const layers = layersAt(point);
      const top =
        layers.findLast(({ kind }) => kind !== "goal" && kind !== "link") ?? layers.at(-1);
      if (top) lift(top.name);
    },
  },
  route: {
    label: "Route",
    key: "r",
    hint: "Click a start, then a goal.",
    click: (point, shape) => pickRoutePoint(shape.place(point)),
  },
};

/** The selected tool. @returns {Tool} */
export function currentTool() {
  const { route } = TOOLS;
  if (state.adding === "via") return { ...route, hint: "Click a place that the route must pass." };
  if (state.adding !== "avoid") return TOOLS[state.tool];
  const hint = "Drag over the area that this route must avoid.";
  return { ...route, hint, stroke: "box", click: () => {}, drag: avoidBox };
}

/** @param {string} tool */
export function chooseTool(tool) {
  if (tool === "select" || !state.info?.readOnly) update({ tool, stroke: null, adding: null });
}

export function startTools() {
  const buttons = Object.entries(TOOLS).map(([name, { label, key }]) => {
    const title = `${label} (${key.toUpperCase()})`;
    const attributes = { id: `tool-${name}`, title, "aria-label": label };
    const button = h("button", attributes, icon(name), h("span", {}, label));
    button.onclick = () => chooseTool(name);
    return button;
  });
  fill($("#tools"), buttons);
  watch(["tool", "adding", "info", "shape"], () => {
    const { tool, info, shape } = state;
    buttons.forEach((button) => (button.ariaPressed = String(button.id === `tool-${tool}`)));
    $("#tools").hidden = !shape || !info || info.readOnly;
    $("#edit-options").hidden = !shape || !TOOLS[tool].stroke;
    $("#factor-option").hidden = tool !== "slow";
    $("#live").dataset.tool = tool;
    const invitation = tool === "select" && !info?.readOnly ? " Press W to draw a wall." : "";
    setText($("#hint"), shape ? currentTool().hint + invitation : "");
  });
}
