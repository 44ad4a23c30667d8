// Turns mouse, touch and pen input on the map into pans, zooms, clicks and drags.
import { $ } from "./dom.js";
import { distance } from "./geometry.js";
import { state, update } from "./state.js";
import { currentTool } from "./tools.js";
/** @import {Point} from "./types.js" */

/** A press that moves less than this is a click. */
const SLOP_PIXELS = 4;

const canvas = $("#live");
/** Where each pointer that is down last was, in pixels. @type {Map<number, Point>} */
const pointers = new Map();
/** @type {{start: Point, moved: boolean, pans: boolean} | null} */
let press = null;

/** @param {MouseEvent} event */
function pixelOf(event) {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

/** @param {number} factor @param {Point} [pixel] */
export function zoom(factor, pixel) {
  if (state.shape) update({ camera: state.camera.zoom(factor, state.shape, pixel) });
}

function strokeColour() {
  return currentTool().colour ?? "ink";
}

async function finishStroke() {
  const { stroke, shape } = state;
  if (!stroke || !shape) return;
  update({ stroke: null, sent: stroke });
  await currentTool().drag?.(stroke.from, stroke.to, shape);
  if (state.sent === stroke) update({ sent: null });
}

/** @param {PointerEvent} event */
function down(event) {
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, pixelOf(event));
  const plain = event.button === 0 && !event.shiftKey && pointers.size === 1;
  press = { start: pixelOf(event), moved: !plain, pans: !plain || !currentTool().stroke };
  update({ stroke: null, pointer: state.camera.toDrawing(press.start) });
}

/** @param {PointerEvent} event */
function move(event) {
  const [pixel, last] = [pixelOf(event), pointers.get(event.pointerId)];
  const { camera } = state;
  update({ pointer: camera.toDrawing(pixel), steering: false });
  if (!press || !last || (!press.moved && distance(press.start, pixel) < SLOP_PIXELS)) return;
  const starting = !press.moved;
  press.moved = true;
  pointers.set(event.pointerId, pixel);
  const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
  const kind = currentTool().stroke;
  if (other) {
    zoom(distance(pixel, other) / (distance(last, other) || 1), other);
  } else if (press.pans) {
    update({ camera: camera.pan(pixel.x - last.x, pixel.y - last.y) });
  } else if (kind && (starting || state.stroke)) {
    const from = state.stroke?.from ?? camera.toDrawing(press.start);
    update({ stroke: { kind, colour: strokeColour(), from, to: camera.toDrawing(pixel) } });
  }
}

/** @param {PointerEvent} event */
function up(event) {
  pointers.delete(event.pointerId);
  if (event.type === "pointercancel") update({ stroke: null });
  else if (press?.moved) finishStroke();
  else if (press && state.shape)
    currentTool().click(state.camera.toDrawing(press.start), state.shape);
  if (pointers.size === 0) press = null;
}

/** A click by keyboard. With a drawing tool, the first starts a stroke and the second ends it. */
export function pressAtCentre() {
  const { camera, shape, stroke } = state;
  const [point, tool] = [camera.toDrawing(camera.middle()), currentTool()];
  if (!shape) return;
  update({ steering: true, pointer: point });
  if (tool.stroke && !stroke)
    return update({
      stroke: { kind: tool.stroke, colour: strokeColour(), from: point, to: point },
    });
  if (stroke && distance(stroke.from, point) > 0) return finishStroke();
  update({ stroke: null });
  tool.click(point, shape);
}

/** Moves the view, and with it the end of a stroke that the keyboard began. @param {number} dx @param {number} dy */
export function panBy(dx, dy) {
  const camera = state.camera.pan(-dx, -dy);
  const pointer = camera.toDrawing(camera.middle());
  update({
    camera,
    pointer,
    steering: true,
    stroke: state.stroke && { ...state.stroke, to: pointer },
  });
  canvas.focus();
}

export function startGestures() {
  canvas.addEventListener("pointerdown", down);
  canvas.addEventListener("pointermove", move);
  canvas.addEventListener("pointerup", up);
  canvas.addEventListener("pointercancel", up);
  // A finger leaves after every tap, and the readout should still say where that was.
  canvas.addEventListener(
    "pointerleave",
    ({ pointerType }) => pointerType === "touch" || update({ pointer: null }),
  );
  canvas.addEventListener("focus", () => update({ steering: canvas.matches(":focus-visible") }));
  canvas.addEventListener("blur", () => update({ steering: false }));
  const wheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a trackpad comes as small turns of the wheel with Control held.
    zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), pixelOf(event));
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
}
