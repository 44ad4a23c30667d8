/** @import {Box, Point} from "./types.js" */

/** Leaves room for the toolbar, its hint and a label above the map, and the buttons below it. */
const MARGIN = { side: 20, top: 106, bottom: 48 };
const MAX_UNIT_PIXELS = 120;

/** Maps drawing units to CSS pixels. Immutable: each move gives a new camera. */
export class Camera {
  /** `x` and `y` are the pixel at which the drawing's origin lies. */
  constructor(width = 1, height = 1, scale = 1, x = 0, y = 0, fitted = true) {
    this.width = width;
    this.height = height;
    this.scale = scale;
    this.x = x;
    this.y = y;
    /** True until the user pans or zooms. */
    this.fitted = fitted;
  }

  /** @param {{width: number, height: number}} extent */
  fit(extent) {
    const room = Math.max(40, this.height - MARGIN.top - MARGIN.bottom);
    const across = Math.max(40, this.width - 2 * MARGIN.side);
    const scale = Math.min(across / extent.width, room / extent.height, MAX_UNIT_PIXELS);
    const x = (this.width - extent.width * scale) / 2;
    const y = MARGIN.top + (room - extent.height * scale) / 2;
    return new Camera(this.width, this.height, scale, x, y, true);
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    return new Camera(width, height, this.scale, this.x, this.y, this.fitted);
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    return new Camera(this.width, this.height, this.scale, this.x + dx, this.y + dy, false);
  }

  /**
   * @param {number} factor
   * @param {{width: number, height: number, unit: number}} extent Sets how far zooming can go.
   * @param {Point} [pixel] Stays where it is.
   */
  zoom(factor, extent, pixel = this.middle()) {
    const whole = this.fit(extent).scale;
    const most = Math.max(4 * whole, MAX_UNIT_PIXELS / extent.unit);
    const scale = Math.min(Math.max(this.scale * factor, whole / 2), most);
    const { x, y } = this.toDrawing(pixel);
    return new Camera(
      this.width,
      this.height,
      scale,
      pixel.x - x * scale,
      pixel.y - y * scale,
      false,
    );
  }

  /** Centres `point` unless it is in view already. @param {Point} point */
  reveal(point) {
    const { x, y } = this.toPixel(point);
    const seen = x >= 0 && y >= 0 && x <= this.width && y <= this.height;
    return seen ? this : this.centreOn(point);
  }

  /** @param {Point} point */
  centreOn(point) {
    const { x, y } = this.toPixel(point);
    return this.pan(this.width / 2 - x, this.height / 2 - y);
  }

  middle() {
    return { x: this.width / 2, y: this.height / 2 };
  }

  /** @param {Point} point */
  toPixel({ x, y }) {
    return { x: x * this.scale + this.x, y: y * this.scale + this.y };
  }

  /** @param {Point} pixel */
  toDrawing({ x, y }) {
    return { x: (x - this.x) / this.scale, y: (y - this.y) / this.scale };
  }

  /** What is in view, in drawing units. @returns {Box} */
  visible() {
    const { x: x0, y: y0 } = this.toDrawing({ x: 0, y: 0 });
    return { x0, y0, x1: x0 + this.width / this.scale, y1: y0 + this.height / this.scale };
  }
}
