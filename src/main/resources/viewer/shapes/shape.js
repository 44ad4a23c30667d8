import { contains } from "../geometry.js";

/** @import {Area, Box, Place, Point} from "../types.js" */
/** @import {Rgba} from "../theme.js" */

/**
 * A map of any kind, as numbered nodes laid out in drawing units.
 *
 * @typedef {object} Shape
 * @property {number} width
 * @property {number} height
 * @property {number} size How many nodes it has.
 * @property {number} unit The usual distance between neighbouring nodes.
 * @property {number} lengthScale How many drawing units the map's unit of length is; 0 if unknown.
 * @property {Uint8Array} kinds The ground of each node.
 * @property {number} agentSize How wide an agent is drawn.
 * @property {boolean} arrowsOnEdges Whether an arrow goes between two nodes, or on the first.
 * @property {boolean} slowToDraw True if it cannot be redrawn at every step of a pan.
 * @property {string} [floor] The one that it is, of a map with several.
 * @property {string[]} [levels] Those of a mesh whose floors overlap. It shows one of them.
 * @property {boolean} [cutsAreas] Whether a box takes just the ground under it, and not whole nodes.
 * @property {string} [lengthUnit] Where that is known.
 * @property {boolean} yUp Whether the map's y grows up the page.
 * @property {number} [yaw] The heading, in degrees, that points to the right of the page.
 * @property {string} facts Its size, in words.
 * @property {string} noun What a node is called.
 * @property {(place: Place) => Point | null} point Where a place is drawn, if on this floor.
 * @property {(place: Place) => Point | null} [corner] The same for a corner of an outline, if that differs.
 * @property {(point: Point, reach?: number) => Place} place What to send for a click. On a graph
 *   it is the nearest node if that is within `reach`, which by default it always is.
 * @property {(point: Point, reach: number) => Area | null} areaAt What a click takes, if anything.
 * @property {(place: Place) => string | undefined} floorOf The floor to show for a place.
 * @property {(node: number) => string | undefined} [floorOfNode] If it has the nodes of all floors.
 * @property {(place: Place) => boolean} [hides] Whether a place that has a point is on another level.
 * @property {(reported: Place, matched: Place) => number} offset How far a place was moved to match
 *   it, in the map's unit; 0 if it was not.
 * @property {(direction: Point) => number} heading The map's heading for a direction on the page.
 * @property {(box: Box, gap: number) => Iterable<[Point, Point]>} [oneWayRoads] Some, about `gap` apart.
 * @property {(node: number) => Point} centre
 * @property {(point: Point, reach?: number) => number} nodeAt Or -1. See `place` for `reach`.
 * @property {(box: Box, gap: number) => Iterable<number>} sample Nodes in `box`, about `gap` apart.
 * @property {(a: Point, b: Point) => Area} boxArea
 * @property {(a: Point, b: Point) => Area} lineArea
 * @property {(runs: number[], arcs: number[]) => Region} region
 * @property {() => Painter} ground Paints the bare map in the present theme.
 * @property {(shades: Uint8Array, palette: Rgba[]) => Painter} tint Colours each node by its
 *   shade, an index into `palette`. Shade 0 is left alone.
 *
 * @typedef {(context: CanvasRenderingContext2D, scale: number) => void} Painter It draws in
 *   drawing units, each `scale` pixels long.
 *
 * @typedef {object} Region Some nodes and edges, ready to draw.
 * @property {Path2D} area
 * @property {Path2D} outline
 * @property {boolean} thin True if it is all outline, as on a graph.
 * @property {Point | null} anchor Where its label goes; null if it is empty.
 * @property {(point: Point, reach: number) => boolean} touches
 */

/** The kinds of ground, as the server numbers them. Higher numbers are rougher. */
export const Ground = { WALL: 0, FAST: 1, PLAIN: 2, ROUGHEST: 6 };

/** @param {number[]} runs Pairs of first node and count. */
export function* nodesOf(runs) {
  for (let i = 0; i < runs.length; i += 2) {
    for (let node = runs[i]; node < runs[i] + runs[i + 1]; node++) yield node;
  }
}

/** @param {number[]} runs @param {number} node */
export function inRuns(runs, node) {
  return runs.some((first, i) => i % 2 === 0 && node >= first && node < first + runs[i + 1]);
}

/**
 * The first node in each square of side `gap`, for shapes whose nodes lie anywhere.
 *
 * @param {Pick<Shape, "size" | "centre">} shape
 * @param {Box} box
 * @param {number} gap
 */
export function scatter(shape, box, gap) {
  /** @type {Map<number, number>} */
  const chosen = new Map();
  const columns = Math.ceil((box.x1 - box.x0) / gap) + 2;
  for (let node = 0; node < shape.size; node++) {
    const { x, y } = shape.centre(node);
    if (!contains(box, { x, y })) continue;
    const square = Math.floor(y / gap) * columns + Math.floor(x / gap);
    if (!chosen.has(square)) chosen.set(square, node);
  }
  return chosen.values();
}
