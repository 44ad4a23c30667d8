import { unpack } from "../api.js";
import { rgba } from "../theme.js";
/** @import {Shape} from "../shapes/shape.js" */

const BANDS = 12;

/** The nodes that a search expanded. Later ones have a stronger colour. */
export class Explored {
  /** @param {Shape} shape @param {{nodes: string}} data The nodes, in the order of the search. */
  constructor(shape, { nodes }) {
    this.shape = shape;
    this.nodes = new Int32Array(unpack(nodes));
  }

  painter() {
    const shades = new Uint8Array(this.shape.size);
    this.nodes.forEach(
      (node, i) => (shades[node] = 1 + Math.floor((i * BANDS) / this.nodes.length)),
    );
    const palette = Array.from({ length: BANDS + 1 }, (_, band) =>
      rgba("explored", 0.2 + (0.4 * band) / BANDS),
    );
    return this.shape.tint(shades, palette);
  }
}
