// The overlays and goals of the map that is shown: their order, and what is said of them.
import { number, timeSpan } from "./format.js";
/** @import {Shape} from "./shapes/shape.js" */
/** @import {Layer} from "./state.js" */
/** @import {LayerData, LayerKind, Point} from "./types.js" */

/** @type {Record<LayerKind, string>} */
export const NOUNS = {
  closure: "closure",
  slow: "slow area",
  "one-way": "one-way area",
  zone: "zone",
  link: "link",
  goal: "goal",
};

/** How wide each is drawn along a graph's edges, in pixels. */
export const LINE_PIXELS = { zone: 24, goal: 11, closure: 5, slow: 4, "one-way": 2, link: 0 };

/** Makes layers ready to draw. @param {LayerData[]} data @param {Shape} shape @returns {Layer[]} */
export function layersOn(data, shape) {
  return data.map((layer) => ({
    ...layer,
    floor: layer.floor ?? shape.floorOfNode?.(layer.runs[0]),
    region: shape.region(layer.runs, layer.arcs),
  }));
}

/**
 * From the bottom up, as they are drawn. The newest is on top, but links lie above areas, and on a
 * graph a narrow line lies above a wide one.
 *
 * @param {Layer[]} layers
 */
export function stacked(layers) {
  const depth = (/** @type {Layer} */ { kind, region }) =>
    region.thin ? LINE_PIXELS[kind] : Number(kind !== "link");
  return layers.toSorted((a, b) => depth(b) - depth(a) || a.version - b.version);
}

/** Those at a point, from the top down. @param {Layer[]} layers @param {Point} point @param {number} reach */
export function layersAt(layers, point, reach) {
  const within = (/** @type {number} */ far) =>
    layers.filter(({ region }) => region.touches(point, far));
  const under = within(0);
  return stacked(under.length && !under[0].region.thin ? under : within(reach)).reverse();
}

/** Its setting, in a few letters. @param {LayerData} layer */
export function setting({ kind, factor, heading = 0, capacity, link }) {
  if (link) return link.open ? `cost ${number(link.cost)}` : "closed";
  if (kind === "zone") return `at most ${capacity}`;
  if (kind === "one-way") return `${number(heading)}°`;
  return kind === "slow" && factor !== 1 ? `×${number(factor)}` : "";
}

/** Empty unless it has a timer. @param {LayerData} layer @param {number} now The server's clock. */
export function timeLeft({ ttlMs, expiresAt }, now) {
  if (!ttlMs) return "";
  if (expiresAt === undefined) return `at most ${timeSpan(ttlMs / 1000)} left`;
  return expiresAt > now ? `${timeSpan(Math.ceil((expiresAt - now) / 1000))} left` : "expiring";
}
