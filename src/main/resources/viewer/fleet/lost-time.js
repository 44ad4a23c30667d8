// The heat map of where members were held.
import { get } from "../api.js";
import { addDrawing } from "../stage.js";
import { state, update, watch } from "../state.js";
import { mix, rgba } from "../theme.js";
/** @import {LostTime} from "./types.js" */

const REFRESH_MS = 2000;
/** A new reading repaints the ground, which takes a large graph several frames. */
const SLOW_REFRESH_MS = 10_000;
/** The heat is worked out for squares of this many pixels, and then smoothed. */
const SQUARE = 3;
/** How far a place's heat spreads at least, and at most. */
const SPREAD_PIXELS = { least: 11, most: 90 };
const SHADES = 64;

let busy = false;
let dueAt = 0;
/** The moment of `state.lostTime`. */
let shownTime = NaN;

async function syncLostTime() {
  const { map, shape, frame, info, roster, fleetShows } = state;
  if (!fleetShows.lostTime || !shape || !frame || !roster?.size) {
    shownTime = NaN;
    return update({ lostTime: null });
  }
  const jumped = !(Math.abs(frame.time - shownTime) < SLOW_REFRESH_MS);
  if (busy || frame.time === shownTime || (!jumped && performance.now() < dueAt)) return;
  busy = true;
  try {
    const lostTime = await get("lost-time", { map, at: info?.recording && frame.time });
    if (state.map !== map || !state.fleetShows.lostTime) return;
    shownTime = frame.time;
    dueAt = performance.now() + (shape.slowToDraw ? SLOW_REFRESH_MS : REFRESH_MS);
    update({ lostTime });
  } catch {
    // The frames report an outage, and the next one tries again.
  } finally {
    busy = false;
  }
}

/**
 * Adds up the losses round each square of the view. Each fades with the distance from its place.
 *
 * @param {LostTime} lostTime @param {number} columns @param {number} rows
 */
function density({ losses }, columns, rows) {
  const { shape, camera } = state;
  const sums = new Float32Array(columns * rows);
  // The worst places are under members that still wait, so the heat must reach beyond a body.
  const radius = (state.roster?.shown ?? []).reduce(
    (most, member) => Math.max(most, member.radius),
    0,
  );
  const size = Math.max(shape?.agentSize ?? 0, radius * (shape?.lengthScale ?? 0));
  const pixels = 1.4 * size * camera.scale;
  const spread = Math.min(Math.max(pixels, SPREAD_PIXELS.least), SPREAD_PIXELS.most) / SQUARE;
  for (const { at, ms } of losses) {
    const point = shape?.point(at);
    if (!point) continue;
    const pixel = camera.toPixel(point);
    const [x, y] = [pixel.x / SQUARE - 0.5, pixel.y / SQUARE - 0.5];
    const [left, right] = [Math.max(0, Math.ceil(x - spread)), Math.min(columns - 1, x + spread)];
    const [top, bottom] = [Math.max(0, Math.ceil(y - spread)), Math.min(rows - 1, y + spread)];
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const near = 1 - ((column - x) ** 2 + (row - y) ** 2) / spread ** 2;
        if (near > 0) sums[row * columns + column] += ms * near * near;
      }
    }
  }
  return sums;
}

/** From clear to the colour of the worst place, as an image's pixels. */
function palette() {
  const stops = [
    rgba("lost-little", 0),
    rgba("lost-little", 0.6),
    rgba("lost-some", 0.72),
    rgba("lost-most", 0.8),
  ];
  const shades = Array.from({ length: SHADES }, (_, shade) => {
    const along = (shade / SHADES) * (stops.length - 1);
    return mix(stops[Math.floor(along)], stops[Math.floor(along) + 1], along % 1);
  });
  return new Uint32Array(Uint8Array.from(shades.flat()).buffer);
}

/** @param {CanvasRenderingContext2D} context */
function drawLostTime(context) {
  const { lostTime, camera } = state;
  if (!lostTime?.losses.length) return;
  const [columns, rows] = [camera.width, camera.height].map(
    (side) => Math.ceil(side / SQUARE) || 1,
  );
  const sums = density(lostTime, columns, rows);
  // A view with only small losses must not look as bad as the worst place, wherever that is.
  const most = sums.reduce((a, b) => Math.max(a, b), lostTime.losses[0].ms);
  const image = new ImageData(columns, rows);
  const [pixels, shades] = [new Uint32Array(image.data.buffer), palette()];
  sums.forEach((sum, i) => (pixels[i] = shades[Math.floor(Math.sqrt(sum / most) * (SHADES - 1))]));
  const canvas = new OffscreenCanvas(columns, rows);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  context.drawImage(canvas, 0, 0, columns * SQUARE, rows * SQUARE);
}

export function startLostTime() {
  watch(["roster", "fleetShows"], syncLostTime);
  addDrawing({ on: "ground", keys: ["lostTime"], draw: drawLostTime });
}
