// The toolbar. A tool says what a click or a drag on the map does.
import { $, fill, h, setText } from "./dom.js";
import { icon } from "./icons.js";
import { state, update, watch } from "./state.js";
/** @import {Shape} from "./shapes/shape.js" */
/** @import {Edit, Point} from "./types.js" */

/**
 * @typedef {object} Tool
 * @property {string} label
 * @property {string} key
 * @property {string} hint
 * @property {"line" | "box"} [stroke] What a drag draws. Without it, a drag pans.
 * @property {string} [colour] That of its stroke.
 * @property {(point: Point, shape: Shape) => unknown} click
 * @property {(from: Point, to: Point, shape: Shape) => unknown} [drag] The stroke stays visible
 *   until a promise from this is settled.
 * @property {string[]} [options] The fields of the options form that it uses.
 * @property {(from: Point, to: Point | null, shape: Shape) => Edit | null} [plan] The edit that a
 *   drag would send, or a click if `to` is null. The page shows what that would take.
 * @property {() => boolean} [available] Whether the toolbar offers it now.
 * @property {() => Partial<Tool> | null} [step] How it differs in the middle of several gestures.
 * @property {() => boolean} [cancel] Takes back a step for Esc, and says whether there was one.
 */

/** How far from the pointer a click still hits something. */
export const REACH_PIXELS = 10;

/** The same in drawing units. */
export function reach() {
  return REACH_PIXELS / state.camera.scale;
}

/** By name, in the toolbar's order. @type {Map<string, Tool>} */
export const tools = new Map();

/** Call it before `startTools`. @param {string} name Also that of its icon. @param {Tool} tool */
export function addTool(name, tool) {
  tools.set(name, tool);
}

/** @returns {Tool} */
export function currentTool() {
  const tool = /** @type {Tool} */ (tools.get(state.tool));
  return { ...tool, ...tool.step?.() };
}

/** @param {string} name */
function isOffered(name) {
  return name === "select" || (!state.info?.readOnly && (tools.get(name)?.available?.() ?? true));
}

/** @param {string} name */
export function chooseTool(name) {
  if (isOffered(name)) update({ tool: name, stroke: null, adding: null });
}

function render() {
  const { tool, info, shape } = state;
  for (const name of tools.keys()) {
    const button = $(`#tool-${name}`);
    button.ariaPressed = String(name === tool);
    button.hidden = !isOffered(name);
  }
  $("#tools").hidden = !shape || !info || info.readOnly;
  $("#live").dataset.tool = tool;
  const invitation = tool === "select" && !info?.readOnly ? " Press W to draw a wall." : "";
  setText($("#hint"), shape ? currentTool().hint + invitation : "");
}

export function startTools() {
  const buttons = [...tools].map(([name, { label, key }]) => {
    const title = `${label} (${key.toUpperCase()})`;
    const click = () => chooseTool(name);
    const attributes = { id: `tool-${name}`, title, "aria-label": label, click };
    return h("button", attributes, icon(name), h("span", {}, label));
  });
  fill($("#tools"), buttons);
  watch(["tool", "adding", "info", "shape", "frame", "linkStart", "routeDraft"], render);
}
