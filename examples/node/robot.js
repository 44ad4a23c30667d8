// A robot that asks Wayfield for a trip, and walks it one step at a time.

import { randomUUID } from "node:crypto";
import { on, once } from "node:events";
import { connect, disconnect, listen, send, show } from "./wayfield.js";

/** @import { Place } from "./wayfield.js" */
/** @typedef {{ status: string, next: Place }} NextStep */
/** @typedef {{ status: string, path: Place[] }} FullPath */

const AGENT = "node-robot";
const MAP = "floor";

await connect();
try {
  const trip = randomUUID();
  const answers = await listen((answer) => answer.request === trip);
  const signal = AbortSignal.timeout(120_000);
  const firstPath = /** @type {Promise<FullPath[]>} */ (once(answers, "full-paths", { signal }));
  const steps = /** @type {AsyncIterable<NextStep[]>} */ (on(answers, "next-steps", { signal }));

  const grid = { rows: ["....", ".@@.", "...."] };
  const offset = await send("map-changes", MAP, { map: MAP, define: { grid } });
  // Topics have no order between them, so the request names its start and its map's version.
  await send("route-requests", AGENT, {
    agent: AGENT,
    id: trip,
    map: MAP,
    minMapVersion: offset + 1,
    from: { x: 0, y: 0 },
    to: { x: 3, y: 1 },
    follow: true,
  });

  const [route] = await firstPath;
  console.log("route", ...route.path.map(show));
  for await (const [step] of steps) {
    if (step.status !== "OK") {
      console.log(step.status);
      break;
    }
    console.log("step to", show(step.next));
    await send("agent-positions", AGENT, { agent: AGENT, map: MAP, at: step.next });
  }
} finally {
  await disconnect();
}
