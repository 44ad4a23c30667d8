// Paints two canvases: the terrain, only when it changes, and everything that moves above it.
import { $ } from "./dom.js";
import { agentRadius, drawAgents } from "./draw/agents.js";
import { drawLabels, placeLabels } from "./draw/labels.js";
import { drawLayers } from "./draw/layers.js";
import { drawLinks, drawOneWayRoads } from "./draw/links.js";
import { drawCrosshair, drawDetours, drawGesture, drawSelection } from "./draw/routes.js";
import { state, update, watch } from "./state.js";
/** @import {Painter} from "./shapes/shape.js" */
/** @import {Key} from "./state.js" */

/**
 * Something that a module paints. It draws in pixels, and may leave the context in any state.
 *
 * @typedef {object} Drawing
 * @property {"ground" | "under-agents" | "over-agents"} on The ground is painted only when it
 *   changes, and the others in every frame.
 * @property {Key[]} keys It is painted again when one of these changes.
 * @property {(context: CanvasRenderingContext2D) => void} draw
 */

/** How long the camera must rest before a map that is slow to draw is drawn again. */
const SETTLE_MS = 150;

const ground = $("#ground", HTMLCanvasElement);
const live = $("#live", HTMLCanvasElement);

/** Painters are cached until their subject is gone or the theme changes. @type {WeakMap<object, Painter>} */
let painters = new WeakMap();
/** @type {import("./draw/labels.js").Label[]} */
let labels = [];
/** @type {Drawing[]} */
const drawings = [];
let groundCamera = state.camera;
let groundStale = true;
let scheduled = false;
let settling = 0;

/** Clears a canvas, and sets it to draw in CSS pixels. @param {HTMLCanvasElement} canvas */
function begin(canvas) {
  const width = Math.round(state.camera.width * devicePixelRatio);
  const height = Math.round(state.camera.height * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  context.lineJoin = context.lineCap = "round";
  return context;
}

/** Paints in drawing units, with a painter that is made once. @param {CanvasRenderingContext2D} context @param {object} subject @param {() => Painter} make */
function paintCached(context, subject, make) {
  const painter = painters.get(subject) ?? make();
  painters.set(subject, painter);
  inDrawingUnits(context, painter);
}

/** Paints colours on the nodes. @param {CanvasRenderingContext2D} context @param {{painter: () => Painter} | null} tint */
export function paintTint(context, tint) {
  if (tint) paintCached(context, tint, () => tint.painter());
}

/** @param {CanvasRenderingContext2D} context @param {Painter} painter */
export function inDrawingUnits(context, painter) {
  const { scale, x, y } = state.camera;
  context.save();
  context.transform(scale, 0, 0, scale, x, y);
  painter(context, scale);
  context.restore();
}

/** @param {Drawing} drawing */
export function addDrawing(drawing) {
  drawings.push(drawing);
  watch(drawing.keys, drawing.on === "ground" ? repaintAll : repaint);
}

/** @param {CanvasRenderingContext2D} context @param {Drawing["on"]} level */
function paintDrawings(context, level) {
  for (const { draw } of drawings.filter(({ on }) => on === level)) {
    context.save();
    draw(context);
    context.restore();
  }
}

function paintGround() {
  const { shape, camera, heat, explored, layers } = state;
  const context = begin(ground);
  groundCamera = camera;
  ground.style.transform = "";
  if (!shape) return;
  paintCached(context, shape, () => shape.ground());
  paintTint(context, heat);
  paintTint(context, explored);
  paintDrawings(context, "ground");
  // A table has arrows of its own along the same roads.
  if (!heat) drawOneWayRoads(context, shape, camera);
  inDrawingUnits(context, () => drawLayers(context, shape, layers, camera.scale));
  drawLinks(context, shape, layers, camera);
  heat?.drawArrows(context, camera);
  labels = placeLabels(context, shape, layers, camera);
}

/** @param {number} now */
function paintLive(now) {
  const { shape, camera, crowd } = state;
  const context = begin(live);
  if (!shape) return;
  let gliding = false;
  for (const agent of crowd.agents.values()) gliding = agent.advance(now) || gliding;
  const radius = agentRadius(shape.agentSize * camera.scale);
  drawDetours(context);
  paintDrawings(context, "under-agents");
  drawAgents(context, crowd, camera, radius);
  drawLabels(context, labels, camera);
  drawSelection(context, radius);
  paintDrawings(context, "over-agents");
  drawGesture(context);
  if (state.steering) drawCrosshair(context);
  if (gliding) repaint();
}

function repaint() {
  if (scheduled) return;
  scheduled = true;
  requestAnimationFrame((now) => {
    scheduled = false;
    if (groundStale) paintGround();
    groundStale = false;
    paintLive(now);
  });
}

function repaintAll() {
  groundStale = true;
  repaint();
}

/** A large map's last picture is shifted and stretched until the camera rests. */
function followCamera() {
  const { camera, shape } = state;
  const resized = camera.width !== groundCamera.width || camera.height !== groundCamera.height;
  if (!shape?.slowToDraw || resized) return repaintAll();
  const { x, y } = camera.toPixel(groundCamera.toDrawing({ x: 0, y: 0 }));
  ground.style.transform = `translate(${x}px, ${y}px) scale(${camera.scale / groundCamera.scale})`;
  clearTimeout(settling);
  settling = setTimeout(repaintAll, SETTLE_MS);
  repaint();
}

export function fitMap() {
  if (state.shape) update({ camera: state.camera.fit(state.shape) });
}

export function startStage() {
  new ResizeObserver(([{ contentRect }]) => {
    update({ camera: state.camera.resize(contentRect.width, contentRect.height) });
    if (state.camera.fitted) fitMap();
  }).observe($("#stage"));
  watch(["theme"], () => (painters = new WeakMap()));
  watch(["shape", "layers", "heat", "explored", "theme"], repaintAll);
  watch(["frame", "agent", "stroke", "sent", "routeDraft", "steering"], repaint);
  watch(["camera"], followCamera);
}
