/** @import {Place} from "./types.js" */

const decimal = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const small = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {number} value */
export function number(value) {
  return (Math.abs(value) < 10 ? small : decimal).format(value);
}

/** @param {number} count @param {string} noun */
export function plural(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} count */
export function bytes(count) {
  return count < 2 ** 20 ? `${Math.round(count / 2 ** 10)} KiB` : `${number(count / 2 ** 20)} MiB`;
}

/** @param {number} ms */
export function duration(ms) {
  return ms < 1000 ? `${ms} ms` : `${decimal.format(ms / 1000)} s`;
}

/** The local time of day. @param {number} epochMs @param {1 | 3} [decimals] */
export function clock(epochMs, decimals = 1) {
  const date = new Date(epochMs);
  const fraction = String(date.getMilliseconds()).padStart(3, "0").slice(0, decimals);
  return `${date.toTimeString().slice(0, 8)}.${fraction}`;
}

/** @param {Place} place */
export function place({ x, y, node, floor }) {
  const where = node ?? [x, y].map((value) => Number(value?.toPrecision(6))).join(", ");
  return floor ? `${where} on ${floor}` : where;
}

/** `BLOCKED_GOAL` as "Blocked goal". @param {string} symbol */
export function words(symbol) {
  if (symbol === "OK") return symbol;
  return symbol[0] + symbol.slice(1).toLowerCase().replaceAll("_", " ");
}
