import { HttpError } from "./api.js";
import { toast } from "./panels/toast.js";
import { watch } from "./state.js";
/** @import {Key} from "./state.js" */

const MAX_REST_MS = 3000;

/**
 * Calls `load` whenever its inputs have changed, one call at a time. After each it rests twice as
 * long as the call took, so that a map that changes all the time cannot keep the server busy.
 *
 * @param {Key[]} keys The inputs are compared when one of these changes, and at each frame.
 * @param {() => unknown[] | null} inputs Each is compared by identity. Null if nothing is wanted.
 * @param {() => Promise<unknown>} load It is tried again after an outage.
 */
export function keepLoaded(keys, inputs, load) {
  /** @type {unknown[] | null} */
  let loaded = null;
  let busy = false;

  async function check() {
    const wanted = inputs();
    if (!wanted) loaded = null;
    if (!wanted || busy || wanted.every((input, i) => loaded && input === loaded[i])) return;
    [busy, loaded] = [true, wanted];
    const started = performance.now();
    let rest = 0;
    try {
      await load();
    } catch (error) {
      if (error instanceof HttpError && error.isPassing) [loaded, rest] = [null, 1000];
      else toast(/** @type {Error} */ (error));
    }
    rest += Math.min(2 * (performance.now() - started), MAX_REST_MS);
    await new Promise((resolve) => setTimeout(resolve, rest));
    busy = false;
    void check();
  }

  watch([...keys, "frame"], check);
}
