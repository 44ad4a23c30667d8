// Loads a map from files that are dropped on the page, or chosen in a file dialog.
import { postFiles } from "../api.js";
import { $, h, setText } from "../dom.js";
import { maySend } from "../edits/changes.js";
import { showMap, state, watch } from "../state.js";
import { confirmAction } from "./confirm.js";
import { toast } from "./toast.js";

const dialog = $("#upload", HTMLDialogElement);
const form = $("#upload-form", HTMLFormElement);
const picker = $("#map-files", HTMLInputElement);
/** @type {File[]} */
let files = [];

/** @param {File[]} chosen */
function open(chosen) {
  if (!state.info || state.info.readOnly) return toast({ message: "This viewer is read-only." });
  if (!chosen.length || form.load.disabled) return;
  files = chosen;
  form.reset();
  // A file may name an image or a tileset, which has a less telling name.
  const main = files.find(({ name }) => /\.(ya?ml|tm[xj]|gr)\b/i.test(name)) ?? files[0];
  form.map.value = main.name.split(".")[0];
  setText($("#upload-files"), files.map(({ name }) => name).join(", "));
  setText($("#upload-error"), "");
  form.hidden = false;
  $("#upload-result").hidden = true;
  dialog.showModal();
  form.map.select();
}

/** Lines such as `wall-layer=Rocks`, or a flag alone. @returns {[string, string][]} */
function options() {
  const lines = String(form.options.value)
    .split("\n")
    .map((line) => line.trim().replace(/^--/, ""));
  return lines.filter(Boolean).map((line) => {
    const [, name, value] = /^([^=\s]*)\s*=?\s*(.*)$/.exec(line) ?? [];
    return [name, value || "true"];
  });
}

/** @param {string} map */
function confirmReplace(map) {
  if (!state.frame?.maps.some(({ name }) => name === map)) return true;
  return confirmAction({
    title: `Replace the map “${map}”?`,
    text: "Its trips go on with the new one, and it keeps the overlays and goals that still lie on it. This cannot be undone.",
    action: "Replace",
  });
}

async function load() {
  const map = form.map.value.trim();
  if (!(await confirmReplace(map)) || !(await maySend())) return;
  /** @type {{status: {accepted: boolean, message?: string}, format: string, notes: string[]}} */
  const { status, format, notes } = await postFiles("maps", files, [["map", map], ...options()]);
  if (!status.accepted) throw new Error(`Refused: ${status.message}`);
  showMap(map);
  setText($("#upload-title"), `Loaded “${map}”`);
  setText(
    $("#upload-summary"),
    `It was read as ${format}${notes.length ? ", with these notes:" : "."}`,
  );
  $("#upload-notes").replaceChildren(...notes.map((note) => h("li", {}, note)));
  form.hidden = true;
  $("#upload-result").hidden = false;
  if (!dialog.open) dialog.showModal();
  $("#upload-result button").focus();
}

/** @param {SubmitEvent} event */
async function submit(event) {
  event.preventDefault();
  setText($("#upload-error"), "");
  setText(form.load, "Loading…");
  form.load.disabled = true;
  await load().catch((error) =>
    dialog.open ? setText($("#upload-error"), error.message) : toast(error),
  );
  form.load.disabled = false;
  setText(form.load, "Load");
}

/** @param {DragEvent} event */
function onDrag(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  // Otherwise the browser leaves the page for the file.
  event.preventDefault();
  const isOver = event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget);
  $("#drop").hidden = !isOver || Boolean(state.info?.readOnly);
  if (event.type === "drop") open([...event.dataTransfer.files]);
}

export function startUpload() {
  watch(["info"], () => ($("#load-map").hidden = !state.info || state.info.readOnly));
  $("#load-map").onclick = () => picker.click();
  picker.onchange = () => {
    open([...(picker.files ?? [])]);
    picker.value = "";
  };
  $("#upload-cancel").onclick = () => dialog.close();
  form.onsubmit = submit;
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
    addEventListener(type, onDrag);
}
