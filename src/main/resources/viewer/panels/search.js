// The search for an agent.
import { get } from "../api.js";
import { $, h } from "../dom.js";
import { select, showMap, state } from "../state.js";
import { list, row } from "./rows.js";
import { toast } from "./toast.js";

/** @typedef {{name: string, map: string | null}} Match */

const search = $("#search", HTMLInputElement);

/** @param {Match} match */
function choose({ name, map }) {
  search.value = "";
  $("#matches").hidden = true;
  if (state.frame?.maps.some((summary) => summary.name === map)) showMap(map);
  select(name);
  $("#live").focus();
}

/** @returns {Promise<Match[]>} */
async function find() {
  const text = search.value.trim();
  /** @type {Match[]} */
  const matches = text ? await get("agents", { name: text, at: state.at }) : [];
  if (text !== search.value.trim()) return [];
  $("#matches").hidden = !text;
  const item = (/** @type {Match} */ match) =>
    h("li", {}, row(match.name, match.map ?? "", { click: () => choose(match) }));
  list("#matches", matches, item, "No agent has such a name");
  return matches;
}

export function startSearch() {
  search.addEventListener("input", () => find().catch(toast));
  search.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") find().then(([first]) => first && choose(first), toast);
  });
}
