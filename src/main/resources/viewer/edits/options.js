// The form below the map, with the options of the present tool.
import { pageId } from "../api.js";
import { $, fill, h } from "../dom.js";
import { state, update, watch } from "../state.js";
import { currentTool } from "../tools.js";

/** The options that every overlay and goal takes. */
export const LAYER_OPTIONS = ["label", "ttlMs", "audience"];

const form = $("#tool-options", HTMLFormElement);
/** How many automatic names have been given out, by stem. @type {Map<string, number>} */
const named = new Map();

/** @param {string} name @returns {HTMLInputElement} */
export function option(name) {
  return form[name];
}

/** Whether the options are valid. If not, the browser says which is wrong. */
export function checkOptions() {
  return form.reportValidity();
}

/** The page's id keeps two operators who draw at once from using one name. @param {string} stem */
function automaticName(stem) {
  return `${stem}-${(named.get(stem) ?? 0) + 1}-${pageId}`;
}

/** The fields that the form gives to any edit. @param {string} stem */
export function layerFields(stem) {
  const audience = option("audience").value;
  return {
    name: option("label").value.trim() || automaticName(stem),
    ttlMs: Number(option("ttlMs").value),
    ...(audience ? JSON.parse(audience) : {}),
  };
}

/** Moves on, so that the next edit has another name. @param {string} stem */
export function spendName(stem) {
  if (!option("label").value.trim()) named.set(stem, (named.get(stem) ?? 0) + 1);
  option("label").value = "";
}

function renderAudiences() {
  const choices = [
    ["only", "only"],
    ["except", "all but"],
  ].flatMap(([field, words]) =>
    state.profiles.map(({ name }) =>
      h("option", { value: JSON.stringify({ [field]: [name] }) }, `${words} ${name}`),
    ),
  );
  fill(option("audience"), [h("option", { value: "" }, "everyone"), ...choices]);
}

function render() {
  const wanted = (currentTool().options ?? []).filter(
    (name) => name !== "audience" || state.profiles.length,
  );
  form.hidden = !state.shape || !wanted.length;
  for (const label of form.querySelectorAll("label")) {
    const field = /** @type {HTMLInputElement} */ (label.control);
    label.hidden = field.disabled = !wanted.includes(field.name);
  }
}

export function startOptions() {
  watch(["profiles"], renderAudiences);
  watch(["tool", "shape", "profiles"], render);
  // A timer that is meant for a closure must not go on to remove a goal.
  watch(["tool", "map"], () => form.reset());
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => update({ optionsEdited: state.optionsEdited + 1 }));
}
