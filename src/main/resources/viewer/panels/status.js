// The status light, and the notice that replaces a map that cannot be shown.
import { HttpError } from "../api.js";
import { $, setText } from "../dom.js";
import { state, watch } from "../state.js";

/** @returns {[title: string, text: string, command?: string] | null} */
function notice() {
  const { outage, frame, shape, info } = state;
  if (outage instanceof HttpError) return ["The server refused", outage.message];
  if (outage) return ["Disconnected", "The server does not answer. The page keeps trying."];
  if (frame?.problem) return ["The cluster is out of reach", frame.problem];
  if (shape) return null;
  if (!frame || frame.loading || frame.maps.some(({ name }) => name === state.map))
    return ["Loading", "Reading the maps."];
  if (info?.recording) return ["No map at this moment", "Play the recording, or move the slider."];
  const command = "wayfield map load NAME FILE";
  return ["No maps yet", "Load one, and it appears here at once.", command];
}

/** @returns {[link: string, label: string]} */
function link() {
  const { outage, frame, info } = state;
  if (outage || frame?.problem) return ["lost", "Disconnected"];
  if (info?.recording) return ["recording", "Recording"];
  return ["live", info?.readOnly ? "Live, read-only" : "Live"];
}

export function startStatus() {
  watch(["outage", "frame", "shape", "map"], () => {
    const [kind, label] = link();
    document.body.dataset.link = $("#link").dataset.link = kind;
    setText($("#link"), label);
    const lines = notice();
    $("#notice").hidden = !lines;
    [...$("#notice").children].forEach((child, i) => setText(child, lines?.[i] ?? ""));
  });
}
