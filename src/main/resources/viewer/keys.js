import { $, h } from "./dom.js";
import { undo } from "./edits/undo.js";
import { toggleFleetPart } from "./fleet/roster.js";
import { panBy, pressAtCentre, zoom } from "./gestures.js";
import { jumpToChange } from "./panels/changes.js";
import { step, togglePlay } from "./panels/transport.js";
import { fitMap } from "./stage.js";
import { floorNames, select, showMap, showFloor, state, toggleHeat, update } from "./state.js";
import { toggleTheme } from "./theme.js";
import { chooseTool, currentTool, tools } from "./tools.js";

export const ZOOM_STEP = 1.5;

/** @type {Record<string, [number, number]>} */
const ARROWS = { arrowleft: [-1, 0], arrowup: [0, -1], arrowright: [1, 0], arrowdown: [0, 1] };

/** The name after `current`, or the first. @param {string[]} names @param {string | null} current */
function after(names, current) {
  return names[(names.indexOf(current ?? "") + 1) % names.length] ?? null;
}

function nextTable() {
  const goals = state.layers
    .filter(({ kind, applies }) => applies && kind === "goal")
    .map(({ name }) => name);
  const shown = state.heatGoal && "goal" in state.heatGoal ? state.heatGoal.goal : "";
  const goal = goals[goals.indexOf(shown) + 1];
  toggleHeat(goal === undefined ? null : { goal });
}

/** Cancels one thing, starting with the most temporary. */
function back() {
  if (!state.stroke && currentTool().cancel?.()) return;
  if (state.stroke || state.adding) update({ stroke: null, adding: null });
  else if (state.routeDraft) update({ routeDraft: null });
  else if (state.tool !== "select") chooseTool("select");
  else if (state.selected) select(null);
  else toggleHeat(null);
}

export function showKeys() {
  $("#keys", HTMLDialogElement).showModal();
}

/** @typedef {{keys: string[], shown?: string, does: string, run: (key: string, event: KeyboardEvent) => void}} Binding */

/** @type {Binding[]} */
const BINDINGS = [
  {
    keys: Object.keys(ARROWS),
    shown: "← ↑ → ↓",
    does: "Pan; finely with Shift",
    run(key, { shiftKey }) {
      const [[dx, dy], pixels] = [ARROWS[key], shiftKey ? 4 : 40];
      panBy(dx * pixels, dy * pixels);
    },
  },
  {
    keys: ["enter"],
    shown: "Enter",
    does: "Click at the centre; twice to drag",
    run: pressAtCentre,
  },
  {
    keys: ["+", "=", "-"],
    shown: "+ −",
    does: "Zoom",
    run: (key) => zoom(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP),
  },
  { keys: ["u"], does: "Undo your last edit; also Ctrl+Z", run: () => undo() },
  { keys: ["0"], does: "Fit the map", run: fitMap },
  { keys: ["/"], does: "Find an agent", run: () => $("#search").focus() },
  {
    keys: ["a"],
    does: "Next agent",
    run: () => select(after([...state.crowd.agents.keys()], state.selected)),
  },
  {
    keys: ["m"],
    does: "Next map",
    run: () => showMap(after(state.frame?.maps.map(({ name }) => name) ?? [], state.map)),
  },
  {
    keys: ["f"],
    does: "Next floor",
    run: () => showFloor(after(floorNames(), state.floor)),
  },
  { keys: ["h"], does: "Next goal's table", run: nextTable },
  { keys: ["x"], does: "Where a fleet loses time", run: () => toggleFleetPart("lostTime") },
  { keys: [" "], shown: "Space", does: "Play or pause a recording", run: togglePlay },
  { keys: [",", "."], does: "Step back or on", run: (key) => step(key === ".") },
  {
    keys: ["[", "]"],
    does: "Previous or next map change",
    run: (key) => jumpToChange(key === "]"),
  },
  { keys: ["t"], does: "Light or dark", run: toggleTheme },
  { keys: ["escape"], shown: "Esc", does: "Cancel or close", run: back },
  { keys: ["?"], does: "This list", run: showKeys },
];

/** Whether the focused element handles a key itself. @param {Element} target @param {string} key */
function handlesKey(target, key) {
  if (target.closest("dialog")) return true;
  if (target.matches("[type=range]")) return key in ARROWS;
  if (target.matches("button, summary, [type=checkbox]")) return key === " " || key === "enter";
  return target.matches("input, select");
}

export function startKeys() {
  /** @type {Binding[]} */
  const bindings = [...tools].map(([name, { key, label }]) => {
    return { keys: [key], does: `${label} tool`, run: () => chooseTool(name) };
  });
  bindings.push(...BINDINGS);
  for (const { keys, shown, does } of bindings) {
    const caps = (shown?.split(" ") ?? keys.map((key) => key.toUpperCase())).flatMap((cap) => [
      h("kbd", {}, cap),
      " ",
    ]);
    $("#keys dl").append(h("dt", {}, ...caps), h("dd", {}, does));
  }
  addEventListener("keydown", (event) => {
    const [key, target] = [event.key.toLowerCase(), /** @type {HTMLElement} */ (event.target)];
    const shortcut = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
    if (shortcut && key === "z" && !event.shiftKey && !handlesKey(target, key)) undo();
    if (shortcut || (event.altKey && key in ARROWS)) return;
    if (handlesKey(target, key)) {
      if (key === "escape" && !target.closest("dialog")) $("#live").focus();
      return;
    }
    const binding = bindings.find(({ keys }) => keys.includes(key));
    if (!binding) return;
    event.preventDefault();
    binding.run(key, event);
  });
}
