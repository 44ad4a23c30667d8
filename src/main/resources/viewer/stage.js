// Paints two canvases: the terrain, only when it changes, and everything that moves above it.
import { $ } from "./dom.js";
import { agentRadius, drawAgents } from "./draw/agents.js";
import { drawLabels, placeLabels } from "./draw/labels.js";
import { drawLayers } from "./draw/layers.js";
import { drawLinks } from "./draw/links.js";
import { drawCrosshair, drawDetours, drawGesture, drawSelection } from "./draw/routes.js";
import { state, update, watch } from "./state.js";
/** @import {Painter} from "./shapes/shape.js" */

/** How long the camera must rest before a map that is slow to draw is drawn again. */
const SETTLE_MS = 150;

const ground = $("#ground", HTMLCanvasElement);
const live = $("#live", HTMLCanvasElement);

/** Painters are cached until their subject is gone or the theme changes. @type {WeakMap<object, Painter>} */
let painters = new WeakMap();
/** @type {import("./draw/labels.js").Label[]} */
let labels = [];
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

/** @param {object} subject @param {() => Painter} make */
function painterOf(subject, make) {
  const painter = painters.get(subject) ?? make();
  painters.set(subject, painter);
  return painter;
}

function paintGround() {
  const { shape, camera, heat, explored, layers } = state;
  const context = begin(ground);
  groundCamera = camera;
  ground.style.transform = "";
  if (!shape) return;
  context.save();
  context.transform(camera.scale, 0, 0, camera.scale, camera.x, camera.y);
  painterOf(shape, () => shape.ground())(context, camera.scale);
  for (const tint of [heat, explored]) {
    if (tint) painterOf(tint, () => tint.painter())(context, camera.scale);
  }
  drawLayers(context, shape, layers, camera.scale);
  context.restore();
  drawLinks(context, shape, layers, camera);
  heat?.drawArrows(context, camera);
  labels = placeLabels(context, shape, layers, camera);
}

/** @param {number} now */
function paintLive(now) {
  const { shape, camera, fleet } = state;
  const context = begin(live);
  if (!shape) return;
  let gliding = false;
  for (const agent of fleet.agents.values()) gliding = agent.advance(now) || gliding;
  const radius = agentRadius(shape.agentSize * camera.scale);
  drawDetours(context);
  drawAgents(context, fleet, camera, radius);
  drawLabels(context, labels, camera);
  drawSelection(context, radius);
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
