import { unpack } from "../api.js";
import { boxOf, degrees, distance, rounded, strip } from "../geometry.js";
import { groundPalette } from "./palette.js";
import { Ground, inRuns, nodesOf } from "./shape.js";
/** @import {Box, GridTerrain, Place, Point} from "../types.js" */
/** @import {Painter, Region, Shape} from "./shape.js" */
/** @import {Rgba} from "../theme.js" */

/** A grid, drawn one unit to a cell. @implements {Shape} */
export class GridShape {
  unit = 1;
  agentSize = 0.85;
  arrowsOnEdges = false;
  slowToDraw = false;
  noun = "cell";

  /** @param {GridTerrain} terrain */
  constructor({ width, height, frame, ground, floor }) {
    this.floor = floor;
    this.yUp = frame !== undefined;
    this.width = width;
    this.height = height;
    this.size = width * height;
    this.facts = `${width} × ${height} cells`;
    this.frame = frame;
    this.lengthScale = 1 / (frame?.resolution ?? 1);
    this.yaw = frame?.yaw ?? 0;
    this.kinds = new Uint8Array(unpack(ground));
  }

  /** With no frame, a place stands for its cell. @param {Place} place */
  point(place) {
    const exact = this.corner(place);
    return exact && !this.frame ? this.settle(exact) : exact;
  }

  /** @param {Place} place */
  corner({ x, y, floor }) {
    if (x == null || y == null || (this.floor && floor !== this.floor)) return null;
    if (!this.frame) return { x, y };
    const { originX, originY, resolution } = this.frame;
    const along = turned({ x: x - originX, y: y - originY }, -this.yaw);
    return { x: along.x / resolution, y: this.height - along.y / resolution };
  }

  /** @param {Point} point */
  place(point) {
    const { floor } = this;
    if (this.frame) return { ...this.#toWorld(this.settle(point)), floor };
    return { x: Math.floor(point.x), y: Math.floor(point.y), floor };
  }

  /** @param {Point} point */
  areaAt(point) {
    return this.nodeAt(point) < 0 ? null : { places: [this.place(point)] };
  }

  /** @param {Place} place */
  floorOf({ floor }) {
    return floor ?? undefined;
  }

  /** A place that only stands for its own cell has not been moved. @param {Place} reported @param {Place} matched */
  offset(reported, matched) {
    const [a, b] = [reported, matched].map((place) => this.point({ ...place, floor: this.floor }));
    if (!a || !b || this.nodeAt(a) === this.nodeAt(b)) return 0;
    return distance(a, b) * (this.frame?.resolution ?? 1);
  }

  /** @param {Point} direction */
  heading({ x, y }) {
    return this.frame ? this.yaw + degrees({ x, y: -y }) : degrees({ x, y });
  }

  /** @param {Point} point */
  #toWorld({ x, y }) {
    if (!this.frame) return { x, y };
    const { originX, originY, resolution } = this.frame;
    const offset = turned({ x: x * resolution, y: (this.height - y) * resolution }, this.yaw);
    const step = resolution / 1000;
    return { x: rounded(originX + offset.x, step), y: rounded(originY + offset.y, step) };
  }

  /** @param {Point} point */
  settle({ x, y }) {
    return { x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 };
  }

  /** @param {number} node */
  centre(node) {
    return this.settle({ x: node % this.width, y: node / this.width });
  }

  /** @param {Point} point */
  nodeAt({ x, y }) {
    const inside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    return inside ? Math.floor(y) * this.width + Math.floor(x) : -1;
  }

  /** @param {Box} box @param {number} gap */
  *sample(box, gap) {
    const stride = Math.ceil(gap);
    const first = (/** @type {number} */ edge) => Math.max(0, Math.floor(edge / stride) * stride);
    for (let y = first(box.y0); y < Math.min(box.y1, this.height); y += stride) {
      for (let x = first(box.x0); x < Math.min(box.x1, this.width); x += stride) {
        // Walls such as racks may repeat at exactly the sampling stride, so look along the square's diagonal.
        const steps = Math.min(stride, this.width - x, this.height - y);
        for (let i = 0; i < steps; i++) {
          const node = (y + i) * this.width + x + i;
          if (this.kinds[node] === Ground.WALL) continue;
          yield node;
          break;
        }
      }
    }
  }

  /** @param {Point} a @param {Point} b */
  boxArea(a, b) {
    // A box on the page is no box on a map with a yaw.
    if (this.yaw) return { polygon: this.#cornersAround(a, b), floor: this.floor };
    if (!this.frame) return { box: boxOf(this.place(a), this.place(b)), floor: this.floor };
    const [first, , opposite] = this.#cornersAround(a, b);
    return { box: boxOf(first, opposite), floor: this.floor };
  }

  /** In world units a shape selects the cells that it overlaps, so it needs some width. @param {Point} a @param {Point} b */
  #cornersAround(a, b) {
    const { x0, y0, x1, y1 } = boxOf(this.settle(a), this.settle(b));
    const corners = [
      { x: x0 - 0.25, y: y0 - 0.25 },
      { x: x1 + 0.25, y: y0 - 0.25 },
      { x: x1 + 0.25, y: y1 + 0.25 },
      { x: x0 - 0.25, y: y1 + 0.25 },
    ];
    return corners.map((corner) => this.#toWorld(corner));
  }

  /** @param {Point} a @param {Point} b */
  lineArea(a, b) {
    const corners = strip(this.settle(a), this.settle(b), 0.05);
    return { polygon: corners.map((corner) => this.#toWorld(corner)), floor: this.floor };
  }

  /** @param {number[]} runs @returns {Region} */
  region(runs) {
    const { width } = this;
    const first = runs[0] ?? 0;
    const taken = new Uint8Array(
      runs.length && runs[runs.length - 2] + runs[runs.length - 1] - first,
    );
    for (const node of nodesOf(runs)) taken[node - first] = 1;
    const has = (/** @type {number} */ node) => taken[node - first] === 1;

    const [area, outline] = [new Path2D(), new Path2D()];
    /** @type {(x0: number, y0: number, x1: number, y1: number) => void} */
    const edge = (x0, y0, x1, y1) => {
      outline.moveTo(x0, y0);
      outline.lineTo(x1, y1);
    };
    let rowStart = 0;
    for (const node of nodesOf(runs)) {
      const [x, y] = [node % width, Math.floor(node / width)];
      if (!has(node - width)) edge(x, y, x + 1, y);
      if (!has(node + width)) edge(x, y + 1, x + 1, y + 1);
      if (x === 0 || !has(node - 1)) {
        rowStart = x;
        edge(x, y, x, y + 1);
      }
      if (x === width - 1 || !has(node + 1)) {
        area.rect(rowStart, y, x + 1 - rowStart, 1);
        edge(x + 1, y, x + 1, y + 1);
      }
    }
    const top = this.centre(first);
    const across = Math.min(runs[1], width - Math.floor(top.x));
    return {
      area,
      outline,
      thin: false,
      anchor: runs.length ? { x: top.x + (across - 1) / 2, y: top.y - 0.5 } : null,
      touches: ({ x, y }, reach) =>
        [-reach, 0, reach].some((dx) =>
          [-reach, 0, reach].some((dy) => inRuns(runs, this.nodeAt({ x: x + dx, y: y + dy }))),
        ),
    };
  }

  ground() {
    return this.#picture(this.kinds, groundPalette("floor"));
  }

  /** @param {Uint8Array} shades @param {Rgba[]} palette */
  tint(shades, palette) {
    return this.#picture(shades, palette.with(0, [0, 0, 0, 0]));
  }

  /** One pixel to a cell, made once. @param {Uint8Array} shades @param {Rgba[]} palette @returns {Painter} */
  #picture(shades, palette) {
    const colours = new Uint32Array(Uint8Array.from(palette.flat()).buffer);
    const image = new ImageData(this.width, this.height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let node = 0; node < pixels.length; node++) pixels[node] = colours[shades[node]];
    const canvas = new OffscreenCanvas(this.width, this.height);
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    return (context, scale) => {
      context.imageSmoothingEnabled = scale * devicePixelRatio < 1.5;
      context.imageSmoothingQuality = "medium";
      context.drawImage(canvas, 0, 0);
    };
  }
}

/** @param {Point} point @param {number} degrees */
function turned({ x, y }, degrees) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}
