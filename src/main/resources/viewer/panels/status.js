// The status light, the warning above the map, and the notice that replaces a map that cannot be shown.
import { $, setText } from "../dom.js";
import { shownMap, state, watch } from "../state.js";

/** @typedef {{look: "live" | "recording" | "warning" | "lost", label: string, detail?: string}} Health */

const TROUBLES = {
  kafka: "Kafka is down",
  registry: "Registry is down",
  service: "Service is down",
};

/** @returns {Health} */
function health() {
  const { outage, stalled, frame, info } = state;
  if (outage?.status) return { look: "lost", label: "The server refused", detail: outage.message };
  if (outage)
    return {
      look: "lost",
      label: "Disconnected",
      detail: `${outage.message} The page keeps trying.`,
    };
  if (stalled)
    return {
      look: "warning",
      label: "Not responding",
      detail: "The server is slow to answer, so this picture may be out of date.",
    };
  if (frame?.trouble) {
    const { part, message } = frame.trouble;
    return { look: part === "kafka" ? "lost" : "warning", label: TROUBLES[part], detail: message };
  }
  if (frame?.problem)
    return { look: "lost", label: "The cluster is out of reach", detail: frame.problem };
  if (info?.recording) return { look: "recording", label: "Recording" };
  return { look: "live", label: info?.readOnly ? "Live, read-only" : "Live" };
}

/** Why there is no map to show. @returns {[title: string, text: string, command?: string] | null} */
function absence() {
  const { frame, shape, info, map } = state;
  if (shape) return null;
  if (!frame || frame.loading || shownMap()) return ["Loading", "Reading the maps."];
  const comesLater = map === null || info?.recording?.changes.some((change) => change.map === map);
  if (info?.recording && comesLater)
    return ["No map at this moment", "Play the recording, or move the slider."];
  if (map !== null)
    return [`No map is named “${map}”`, "It may have been removed. Choose another from the list."];
  const how = info?.readOnly ? "Load one" : "Drop a map file on this page, or load one";
  return ["No maps yet", `${how}, and it appears here at once.`, "wayfield map load NAME FILE"];
}

function render() {
  const { look, label, detail = "" } = health();
  document.body.dataset.link = $("#link").dataset.link = look;
  document.body.toggleAttribute("data-stale", look === "lost" || state.stalled);
  setText($("#link"), label);
  setText($("#warning"), look === "warning" ? detail : "");
  const lines = look === "lost" ? [label, detail] : absence();
  $("#notice").hidden = !lines;
  [...$("#notice").children].forEach((child, i) => setText(child, lines?.[i] ?? ""));
}

export function startStatus() {
  watch(["outage", "stalled", "frame", "shape"], render);
}
