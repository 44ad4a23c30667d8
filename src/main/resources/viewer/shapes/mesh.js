import { unpack } from "../api.js";
import { plural } from "../format.js";
import { boxOf, centreOf, rounded, topmost } from "../geometry.js";
import { colour, css } from "../theme.js";
import { heightAt, levelsOf, PolygonIndex } from "./levels.js";
import { groundPalette } from "./palette.js";
import { Projection } from "./projection.js";
import { inRuns, nodesOf, scatter } from "./shape.js";
/** @import {Area, Box, MeshTerrain, Place, Point} from "../types.js" */
/** @import {Painter, Region, Shape} from "./shape.js" */
/** @import {Rgba} from "../theme.js" */

/** A navigation mesh seen from above, with a node for each convex polygon. @implements {Shape} */
export class MeshShape {
  noun = "polygon";
  arrowsOnEdges = false;
  yUp = true;
  cutsAreas = true;

  /** @param {MeshTerrain} terrain @param {string | null} wanted The level to show, or else the first. */
  constructor({ ground, firstCorner, points, heights }, wanted) {
    this.kinds = new Uint8Array(unpack(ground));
    this.size = this.kinds.length;
    this.projection = new Projection(new Float64Array(unpack(points)), false);
    this.lengthScale = this.projection.scaleY;
    this.width = this.projection.width;
    this.height = this.projection.height;
    this.unit = Math.min(Math.sqrt((this.width * this.height) / this.size) / 2, 10);
    this.agentSize = 0.8 * this.unit;
    this.facts = plural(this.size, this.noun);
    this.slowToDraw = this.size > 3000;
    const first = new Int32Array(unpack(firstCorner));
    const zs = heights === undefined ? null : new Float64Array(unpack(heights));
    this.hasHeights = zs !== null;
    this.polygons = Array.from(this.kinds, (_, node) =>
      Array.from({ length: first[node + 1] - first[node] }, (_, i) => {
        return { ...this.projection.at(first[node] + i), z: zs?.[first[node] + i] };
      }),
    );
    this.index = new PolygonIndex(this.polygons, this);
    this.stack = zs && levelsOf(this.index);
    const count = this.stack?.count ?? 1;
    this.levels = count > 1 ? Array.from({ length: count }, (_, i) => `Level ${i + 1}`) : [];
    this.level = Math.max(this.levels.indexOf(wanted ?? ""), 0);
  }

  /** Whether a polygon is in sight on this level. @param {number} node */
  #shows(node) {
    const { stack, level } = this;
    return !stack || (stack.level[node] <= level && level < stack.coveredAt[node]);
  }

  /** A route is drawn whole, on whichever levels it runs. @param {Place} place */
  point({ x, y }) {
    return x == null || y == null ? null : this.projection.toDrawing(x, y);
  }

  /** The polygon whose height is nearest to the place's, or -1. @param {Place} place */
  #nodeOf(place) {
    const point = this.point(place);
    if (!point) return -1;
    const gap = (/** @type {number} */ node) =>
      Math.abs(heightAt(this.polygons[node], point) - (place.z ?? 0));
    return this.index.at(point).sort((a, b) => gap(a) - gap(b))[0] ?? -1;
  }

  /** @param {Place} place */
  hides(place) {
    const node = this.levels.length ? this.#nodeOf(place) : -1;
    return node >= 0 && !this.#shows(node);
  }

  /** @param {Place} place */
  floorOf(place) {
    return this.floorOfNode(this.#nodeOf(place));
  }

  /** @param {number} node */
  floorOfNode(node) {
    return this.levels[(this.#shows(node) ? this.level : this.stack?.level[node]) ?? -1];
  }

  /** @param {Point} point @returns {Place} */
  place(point) {
    const node = this.hasHeights ? this.nodeAt(point) : -1;
    const z = node < 0 ? undefined : rounded(heightAt(this.polygons[node], point), 1e-3);
    return { ...this.projection.toWorld(point), z };
  }

  /** @param {Point} point */
  areaAt(point) {
    return this.nodeAt(point) < 0 ? null : { places: [this.place(point)] };
  }

  /** @param {Place} reported @param {Place} matched */
  offset(reported, matched) {
    return this.projection.offset(reported, matched);
  }

  /** @param {Point} direction */
  heading(direction) {
    return this.projection.heading(direction);
  }

  /** @param {number} node */
  centre(node) {
    return centreOf(this.polygons[node]);
  }

  /** @param {Point} point */
  nodeAt(point) {
    return this.index.at(point).find((node) => this.#shows(node)) ?? -1;
  }

  /** @param {Box} box @param {number} gap @returns {Iterable<number>} */
  sample(box, gap) {
    const shown = this.#shownNodes();
    const centre = (/** @type {number} */ i) => this.centre(shown[i]);
    return [...scatter({ size: shown.length, centre }, box, gap)].map((i) => shown[i]);
  }

  #shownNodes() {
    return [...this.polygons.keys()].filter((node) => this.#shows(node));
  }

  /** A box would take every floor under it, so with several levels it is a polygon. @param {Point} a @param {Point} b @returns {Area} */
  boxArea(a, b) {
    const { box } = this.projection.boxArea(a, b);
    if (!this.levels.length) return { box };
    const { x0, y0, x1, y1 } = boxOf({ x: box.x0, y: box.y0 }, { x: box.x1, y: box.y1 });
    if (x0 === x1 || y0 === y1) return this.lineArea(a, b);
    return this.#onLevel(
      [
        { x: x0, y: y0 },
        { x: x1, y: y0 },
        { x: x1, y: y1 },
        { x: x0, y: y1 },
      ],
      a,
      b,
    );
  }

  /** @param {Point} a @param {Point} b @returns {Area} */
  lineArea(a, b) {
    const area = this.projection.lineArea(a, b);
    return this.levels.length ? this.#onLevel(area.polygon, a, b) : area;
  }

  /** Gives corners the height of the ground that is shown under a stroke. @param {Point[]} corners @param {Point} a @param {Point} b */
  #onLevel(corners, a, b) {
    const along = [0.5, 0.25, 0.75, 0, 1].map((t) => ({
      x: a.x + t * (b.x - a.x),
      y: a.y + t * (b.y - a.y),
    }));
    const ground = along.find((point) => this.nodeAt(point) >= 0);
    const { z } = this.place(ground ?? this.centre(this.#shownNodes()[0]));
    return { polygon: corners.map((corner) => ({ ...corner, z })) };
  }

  /** @param {number[]} runs @returns {Region} */
  region(runs) {
    const nodes = [...nodesOf(runs)].filter((node) => this.#shows(node));
    const area = new Path2D();
    nodes.forEach((node) => this.#trace(area, node));

    return {
      area,
      outline: this.#rim(nodes),
      thin: false,
      anchor: topmost(nodes.map((node) => this.centre(node))),
      touches: (point) => inRuns(runs, this.nodeAt(point)),
    };
  }

  /** @returns {Painter} */
  ground() {
    const fill = this.#fill(this.kinds, groundPalette("floor"), 0);
    const [seams, others] = [new Path2D(), new Path2D()];
    this.polygons.forEach((_, node) => this.#trace(this.#shows(node) ? seams : others, node));
    const rim = this.#rim(this.#shownNodes());
    return (context, scale) => {
      context.fillStyle = colour("wall");
      context.fillRect(0, 0, this.width, this.height);
      // The other levels show faintly, as a hint of where this one lies.
      context.globalAlpha = 0.3;
      context.fillStyle = colour("floor");
      context.fill(others);
      context.globalAlpha = 1;
      fill(context, scale);
      context.lineWidth = 1 / scale;
      context.strokeStyle = colour("seam");
      context.stroke(seams);
      context.strokeStyle = colour("wall");
      context.stroke(rim);
    };
  }

  /** @param {Uint8Array} shades @param {Rgba[]} palette */
  tint(shades, palette) {
    // A little of the seams and the rim should show through.
    const sheer = palette.map(([r, g, b, alpha]) => /** @type {Rgba} */ ([r, g, b, alpha * 0.8]));
    return this.#fill(shades, sheer, 1);
  }

  /** @param {Uint8Array} shades @param {Rgba[]} palette @param {number} lowest @returns {Painter} */
  #fill(shades, palette, lowest) {
    const paths = palette.map(() => new Path2D());
    for (const node of this.#shownNodes()) this.#trace(paths[shades[node]], node);
    return (context) => {
      for (let shade = lowest; shade < paths.length; shade++) {
        context.fillStyle = css(palette[shade]);
        context.fill(paths[shade]);
      }
    };
  }

  /** The sides that only one of `nodes` has. @param {number[]} nodes */
  #rim(nodes) {
    /** @type {Map<string, [Point, Point]>} */
    const sides = new Map();
    for (const corners of nodes.map((node) => this.polygons[node])) {
      corners.forEach((a, i) => {
        const b = corners[(i + 1) % corners.length];
        const key = [`${a.x},${a.y}`, `${b.x},${b.y}`].sort().join();
        if (!sides.delete(key)) sides.set(key, [a, b]);
      });
    }
    const rim = new Path2D();
    for (const [a, b] of sides.values()) {
      rim.moveTo(a.x, a.y);
      rim.lineTo(b.x, b.y);
    }
    return rim;
  }

  /** @param {Path2D} path @param {number} node */
  #trace(path, node) {
    const corners = this.polygons[node];
    path.moveTo(corners[0].x, corners[0].y);
    // Not closePath, whose cost grows with the length of the path.
    for (const { x, y } of [...corners.slice(1), corners[0]]) path.lineTo(x, y);
  }
}
