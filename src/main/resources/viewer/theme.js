import { state, update } from "./state.js";

const STORAGE_KEY = "wayfield-theme";

/** @type {Map<string, string>} */
const colours = new Map();

/** A colour of theme.css, as `#rrggbb`. @param {string} name */
export function colour(name) {
  let value = colours.get(name);
  if (!value) {
    value = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
    colours.set(name, value);
  }
  return value;
}

/** @typedef {[red: number, green: number, blue: number, alpha: number]} Rgba Each from 0 to 255. */

/** @param {string} name @returns {Rgba} */
export function rgba(name, opacity = 1) {
  const value = parseInt(colour(name).slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255, Math.round(opacity * 255)];
}

/** @param {Rgba} from @param {Rgba} to @param {number} share */
export function mix(from, to, share) {
  return /** @type {Rgba} */ (from.map((part, i) => Math.round(part + (to[i] - part) * share)));
}

/** @param {Rgba} parts */
export function css([red, green, blue, alpha]) {
  return `rgb(${red} ${green} ${blue} / ${alpha / 255})`;
}

/** @param {string} theme */
function apply(theme) {
  document.documentElement.dataset.theme = theme;
  colours.clear();
  update({ theme });
}

/** Follows the system's theme until the user picks one. */
export function startTheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const choose = () =>
    apply(localStorage.getItem(STORAGE_KEY) ?? (dark.matches ? "dark" : "light"));
  dark.addEventListener("change", choose);
  choose();
}

export function toggleTheme() {
  apply(state.theme === "dark" ? "light" : "dark");
  localStorage.setItem(STORAGE_KEY, state.theme);
}
