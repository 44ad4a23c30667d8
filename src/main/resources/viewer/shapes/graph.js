import { unpack } from "../api.js";
import { plural } from "../format.js";
import {
  boxOf,
  centreOf,
  cross,
  distance,
  distanceToSegment,
  contains,
  topmost,
} from "../geometry.js";
import { colour, css } from "../theme.js";
import { embed } from "./embedding.js";
import { groundPalette } from "./palette.js";
import { METRES_PER_DEGREE, Projection } from "./projection.js";
import { Ground, nodesOf, scatter } from "./shape.js";
/** @import {Area, Box, GraphTerrain, Place, Point} from "../types.js" */
/** @import {Painter, Region, Shape} from "./shape.js" */
/** @import {Rgba} from "../theme.js" */

/** Nodes get a dot each once they are this many pixels apart. */
const DOTTED_PIXELS = 22;

/** Nodes and edges. @implements {Shape} */
export class GraphShape {
  noun = "node";
  arrowsOnEdges = true;
  yUp = true;

  /** @param {GraphTerrain} terrain */
  constructor({ ids, points, arcs, ground, arcGround, geographic, floor, landings, oneWays }) {
    this.floor = floor;
    this.landings = landings;
    this.oneWays = new Int32Array(unpack(oneWays));
    this.lengthUnit = geographic ? "m" : undefined;
    this.ids = ids;
    this.size = ids.length;
    this.nodes = new Map(ids.map((id, node) => [id, node]));
    this.arcs = new Int32Array(unpack(arcs));
    this.kinds = new Uint8Array(unpack(ground));
    this.arcKinds = new Uint8Array(unpack(arcGround));
    /** With made-up coordinates, areas must name nodes and edges. */
    this.madeUp = points === undefined;
    const world =
      points === undefined ? embed(this.size, this.arcs) : new Float64Array(unpack(points));
    this.projection = new Projection(world, geographic && !this.madeUp);
    this.lengthScale = this.madeUp
      ? 0
      : this.projection.scaleY / (geographic ? METRES_PER_DEGREE : 1);
    this.width = this.projection.width;
    this.height = this.projection.height;
    this.slowToDraw = this.arcKinds.length > 10_000;
    const lengths = Float64Array.from(this.arcKinds, (_, arc) => distance(...this.#ends(arc)));
    this.unit = lengths.sort()[lengths.length >> 1] || 50;
    this.agentSize = this.unit / 3;
    this.facts = plural(this.size, this.noun) + (this.madeUp ? ", laid out by the viewer" : "");
  }

  /** @param {number} arc @returns {[Point, Point]} */
  #ends(arc) {
    return [this.centre(this.arcs[2 * arc]), this.centre(this.arcs[2 * arc + 1])];
  }

  /** @param {Place} place */
  point({ x, y, node, floor }) {
    if (this.floor && !(node == null ? floor === this.floor : this.nodes.has(node))) return null;
    if (x != null && y != null && !this.madeUp) return this.projection.toDrawing(x, y);
    const index = this.nodes.get(node ?? "");
    return index === undefined ? null : this.centre(index);
  }

  /** @param {Point} point */
  place(point, reach = Infinity) {
    const node = this.nodeAt(point, this.madeUp ? Infinity : reach);
    return node < 0
      ? { ...this.projection.toWorld(point), floor: this.floor }
      : { node: this.ids[node] };
  }

  /** A node, or else an edge in the directions that it has. @param {Point} point @param {number} reach @returns {Area | null} */
  areaAt(point, reach) {
    const node = this.nodeAt(point, reach);
    if (node >= 0) return { places: [{ node: this.ids[node] }] };
    const { points } = this.projection;
    /** @type {number[]} */
    let nearest = [];
    for (let arc = 0; arc < this.arcKinds.length; arc++) {
      // This runs at each move of the pointer, and nearly all arcs lie wholly to one side.
      const [a, b] = [
        points[2 * this.arcs[2 * arc]] - point.x,
        points[2 * this.arcs[2 * arc + 1]] - point.x,
      ];
      if (Math.min(a, b) > reach + 1 || Math.max(a, b) < -reach - 1) continue;
      const gap = distanceToSegment(point, ...this.#ends(arc));
      if (gap < reach - 1e-9) [nearest, reach] = [[arc], gap];
      else if (gap <= reach + 1e-9) nearest.push(arc);
    }
    return nearest.length ? this.#edgeArea(nearest) : null;
  }

  /** @param {number[]} some Arcs. */
  #edgeArea(some) {
    const { ids, arcs } = this;
    return { edges: some.map((arc) => ({ from: ids[arcs[2 * arc]], to: ids[arcs[2 * arc + 1]] })) };
  }

  /** @param {Place} place */
  floorOf({ floor }) {
    return floor ?? undefined;
  }

  /** @param {Place} reported @param {Place} matched */
  offset(reported, matched) {
    return this.projection.offset(reported, matched);
  }

  /** @param {Point} direction */
  heading(direction) {
    return this.projection.heading(direction);
  }

  /** @param {Box} box @param {number} gap */
  oneWayRoads(box, gap) {
    const long = this.oneWays.filter((arc) => distance(...this.#ends(arc)) > gap / 3);
    const middles = {
      size: long.length,
      centre: (/** @type {number} */ i) => centreOf(this.#ends(long[i])),
    };
    return [...scatter(middles, box, gap)].map((i) => this.#ends(long[i]));
  }

  /** @param {number} node */
  centre(node) {
    return this.projection.at(node);
  }

  /** @param {Point} point */
  nodeAt({ x, y }, reach = Infinity) {
    const { points } = this.projection;
    let [nearest, least] = [-1, reach ** 2];
    for (let node = 0; node < this.size; node++) {
      const squared = (points[2 * node] - x) ** 2 + (points[2 * node + 1] - y) ** 2;
      if (squared < least) [nearest, least] = [node, squared];
    }
    return nearest;
  }

  /** @param {Box} box @param {number} gap @returns {Iterable<number>} */
  sample(box, gap) {
    return scatter(this, box, gap);
  }

  /** @param {Point} a @param {Point} b @returns {Area} */
  boxArea(a, b) {
    if (!this.madeUp) return { ...this.projection.boxArea(a, b), floor: this.floor };
    const inside = this.ids.filter((_, node) => contains(boxOf(a, b), this.centre(node)));
    return { places: inside.map((node) => ({ node })) };
  }

  /** @param {Point} a @param {Point} b @returns {Area} */
  lineArea(a, b) {
    if (!this.madeUp) return { ...this.projection.lineArea(a, b), floor: this.floor };
    const cut = [...this.arcKinds.keys()].filter((arc) => cross(a, b, ...this.#ends(arc)));
    return this.#edgeArea(cut);
  }

  /** @param {number[]} runs @param {number[]} arcs @returns {Region} */
  region(runs, arcs) {
    // A node is a segment of no length, which a round line cap turns into a dot.
    const pairs = [...nodesOf(runs)].flatMap((node) => [node, node]).concat(arcs);
    const points = pairs.map((node) => this.centre(node));
    const outline = new Path2D();
    points.forEach(({ x, y }, i) => (i % 2 ? outline.lineTo(x + 1e-4, y) : outline.moveTo(x, y)));
    return {
      area: new Path2D(),
      outline,
      thin: true,
      anchor: topmost(points),
      touches: (point, reach) =>
        points.some(
          (a, i) => i % 2 === 0 && distanceToSegment(point, a, points[i + 1]) <= 2 * reach,
        ),
    };
  }

  /** @returns {Painter} */
  ground() {
    const palette = groundPalette("road").map(css);
    const roads = this.#sorted(palette.length, (arc) => this.arcKinds[arc]);
    const dots = new Path2D();
    for (let node = 0; node < this.size; node++) {
      const { x, y } = this.centre(node);
      if (this.kinds[node] === Ground.WALL) continue;
      dots.moveTo(x, y);
      dots.lineTo(x + 1e-4, y);
    }
    return (context, scale) => {
      const pixels = this.#roadPixels(scale);
      context.lineCap = "butt";
      context.lineWidth = pixels / scale;
      roads.forEach((path, kind) => {
        context.setLineDash(kind === Ground.WALL ? [2 / scale, 4 / scale] : []);
        context.strokeStyle = palette[kind];
        context.stroke(path);
      });
      context.fillStyle = colour("link");
      for (const { x, y } of this.landings.map((node) => this.centre(node))) {
        context.fillRect(x - 5 / scale, y - 5 / scale, 10 / scale, 10 / scale);
      }
      if (this.unit * scale < DOTTED_PIXELS) return;
      context.lineCap = "round";
      context.lineWidth = (pixels + 3) / scale;
      context.strokeStyle = colour("road");
      context.stroke(dots);
    };
  }

  /** @param {Uint8Array} shades @param {Rgba[]} palette @returns {Painter} */
  tint(shades, palette) {
    const { arcs } = this;
    const paths = this.#sorted(palette.length, (arc) =>
      Math.min(shades[arcs[2 * arc]], shades[arcs[2 * arc + 1]]),
    );
    // Painted behind what is there, as a glow along the roads.
    return (context, scale) => {
      context.globalCompositeOperation = "destination-over";
      context.lineCap = "round";
      context.lineWidth = (this.#roadPixels(scale) * 5 + 2) / scale;
      for (let shade = 1; shade < paths.length; shade++) {
        context.strokeStyle = css(palette[shade]);
        context.stroke(paths[shade]);
      }
      context.globalCompositeOperation = "source-over";
    };
  }

  /** @param {number} scale */
  #roadPixels(scale) {
    return Math.min(Math.max((this.unit * scale) / 14, 0.9), 2.5);
  }

  /** @param {number} count @param {(arc: number) => number} pathOf */
  #sorted(count, pathOf) {
    const paths = Array.from({ length: count }, () => new Path2D());
    for (let arc = 0; arc < this.arcKinds.length; arc++) {
      const [[from, to], path] = [this.#ends(arc), paths[pathOf(arc)]];
      path.moveTo(from.x, from.y);
      path.lineTo(to.x, to.y);
    }
    return paths;
  }
}
