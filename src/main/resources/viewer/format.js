/** @import {Place} from "./types.js" */

const decimal = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
/** About a centimetre in degrees, and coarse enough to hide the noise of arithmetic. */
const precise = new Intl.NumberFormat("en", {
  maximumFractionDigits: 7,
  useGrouping: false,
  signDisplay: "negative",
});
const small = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {number} value */
export function number(value) {
  return (Math.abs(value) < 10 ? small : decimal).format(value);
}

/** @param {number} value @param {string} noun */
export function plural(value, noun) {
  return count(value, noun, `${noun}s`);
}

/** @param {number} value @param {string} one @param {string} many */
export function count(value, one, many) {
  return `${number(value)} ${value === 1 ? one : many}`;
}

/** Such as "45 s", "2 min 5 s" or "1 h 10 min". @param {number} seconds */
export function timeSpan(seconds) {
  if (seconds < 60) return `${number(seconds)} s`;
  const [whole, units] =
    seconds < 3600 ? [Math.round(seconds), ["min", "s"]] : [Math.round(seconds / 60), ["h", "min"]];
  return `${number(Math.floor(whole / 60))} ${units[0]}${whole % 60 ? ` ${whole % 60} ${units[1]}` : ""}`;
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
export function place({ x, y, z, node, floor }) {
  const where =
    node ??
    [x, y, z]
      .filter((value) => value != null)
      .map(precise.format)
      .join(", ");
  return floor ? `${where} on ${floor}` : where;
}

/** `BLOCKED_GOAL` as "Blocked goal". @param {string} symbol */
export function words(symbol) {
  if (symbol === "OK") return symbol;
  return symbol[0] + symbol.slice(1).toLowerCase().replaceAll("_", " ");
}

/** @param {string} text @param {number} letters */
export function shortened(text, letters) {
  return text.length > letters ? `${text.slice(0, letters)}…` : text;
}
