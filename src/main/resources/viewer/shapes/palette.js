import { mix, rgba } from "../theme.js";
import { Ground } from "./shape.js";

/** A colour for each kind of ground. @param {string} plain The colour of ordinary ground. */
export function groundPalette(plain) {
  const steps = Ground.ROUGHEST - Ground.PLAIN;
  const rough = Array.from({ length: steps }, (_, step) =>
    mix(rgba(plain), rgba("rough"), (step + 2) / (steps + 1)),
  );
  return [rgba("wall"), rgba("fast"), rgba(plain), ...rough];
}
