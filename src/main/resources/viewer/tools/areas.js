// The tools that lay an overlay or a goal on an area.
import { addLayer } from "../edits.js";
import { addTool } from "../tools.js";

/**
 * @param {Parameters<typeof addLayer>[0]} kind
 * @param {{label: string, key: string, hint: string, stroke: "line" | "box", colour: string}} look
 */
function addAreaTool(kind, look) {
  addTool(kind, {
    ...look,
    click: (point, shape) =>
      shape.nodeAt(point) >= 0 && addLayer(kind, { places: [shape.place(point)] }),
    drag: (a, b, shape) =>
      addLayer(kind, look.stroke === "line" ? shape.lineArea(a, b) : shape.boxArea(a, b)),
  });
}

export function addAreaTools() {
  addAreaTool("wall", {
    label: "Wall",
    key: "w",
    stroke: "line",
    colour: "closure",
    hint: "Drag to draw a wall. Only the agents that it affects turn round.",
  });
  addAreaTool("closure", {
    label: "Close",
    key: "c",
    stroke: "box",
    colour: "closure",
    hint: "Drag over an area to close it.",
  });
  addAreaTool("slow", {
    label: "Slow",
    key: "s",
    stroke: "box",
    colour: "slow",
    hint: "Drag over an area to scale its cost.",
  });
  addAreaTool("goal", {
    label: "Goal",
    key: "g",
    stroke: "box",
    colour: "goal",
    hint: "Click or drag to place a goal.",
  });
}
