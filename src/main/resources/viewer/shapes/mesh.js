import { unpack } from "../api.js";
import { plural } from "../format.js";
import { side, topmost } from "../geometry.js";
import { colour, css } from "../theme.js";
import { groundPalette } from "./palette.js";
import { Projection } from "./projection.js";
import { inRuns, nodesOf, scatter } from "./shape.js";
/** @import {Box, MeshTerrain, Place, Point} from "../types.js" */
/** @import {Painter, Region, Shape} from "./shape.js" */
/** @import {Rgba} from "../theme.js" */

/** A navigation mesh seen from above, with a node for each convex polygon. @implements {Shape} */
export class MeshShape {
  noun = "polygon";
  arrowsOnEdges = false;
  yUp = true;

  /** @param {MeshTerrain} terrain */
  constructor({ ground, firstCorner, points }) {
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
    this.polygons = Array.from(this.kinds, (_, node) => {
      const length = first[node + 1] - first[node];
      return Array.from({ length }, (_, i) => this.projection.at(first[node] + i));
    });
  }

  /** @param {Place} place */
  point({ x, y }) {
    return x == null || y == null ? null : this.projection.toDrawing(x, y);
  }

  /** @param {Point} point */
  place(point) {
    return this.projection.toWorld(point);
  }

  /** @param {Point} point */
  settle(point) {
    return point;
  }

  /** @param {number} node */
  centre(node) {
    const corners = this.polygons[node];
    const sum = corners.reduce((a, b) => ({ x: a.x + b.x, y: a.y + b.y }));
    return { x: sum.x / corners.length, y: sum.y / corners.length };
  }

  /** @param {Point} point */
  nodeAt(point) {
    return this.polygons.findIndex((corners) => {
      const sides = corners.map((a, i) => side(point, a, corners[(i + 1) % corners.length]));
      return sides.every((value) => value >= 0) || sides.every((value) => value <= 0);
    });
  }

  /** @param {Box} box @param {number} gap @returns {Iterable<number>} */
  sample(box, gap) {
    return scatter(this, box, gap);
  }

  /** @param {Point} a @param {Point} b */
  boxArea(a, b) {
    return this.projection.boxArea(a, b);
  }

  /** @param {Point} a @param {Point} b */
  lineArea(a, b) {
    return this.projection.lineArea(a, b);
  }

  /** @param {number[]} runs @returns {Region} */
  region(runs) {
    const nodes = [...nodesOf(runs)];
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
    const seams = new Path2D();
    this.polygons.forEach((_, node) => this.#trace(seams, node));
    const rim = this.#rim([...this.polygons.keys()]);
    return (context, scale) => {
      context.fillStyle = colour("wall");
      context.fillRect(0, 0, this.width, this.height);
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
    shades.forEach((shade, node) => this.#trace(paths[shade], node));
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
