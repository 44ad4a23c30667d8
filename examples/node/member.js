// A member of a fleet. It moves only where it is granted, and hands back a grant that is cut.

import { randomUUID } from "node:crypto";
import { on } from "node:events";
import { connect, disconnect, listen, send, show } from "./wayfield.js";

/** @import { Place } from "./wayfield.js" */
/**
 * @typedef {object} NextStep
 * @property {boolean} grant
 * @property {string | null} request
 * @property {string} status
 * @property {number | null} positionTime
 * @property {Place} from
 * @property {Place[]} ahead
 */

const AGENT = "node-member";
const MAP = "node-hall";

/** Keeps the fleet's rules for a robot that stands still while it reads an answer. */
class Member {
  /** The time of its latest position. */
  #time = 0;

  /** Where it is, and what is left of its grant. @type {Place[]} */
  #held = [];

  /** @param {Place} at */
  constructor(at) {
    this.at = at;
  }

  /** Hands back all that it holds elsewhere, as it must after a reboot or a cut. */
  async restart() {
    this.#held = [];
    await this.#report(true);
    await this.#report(false);
  }

  /** Whether an answer is a grant for its latest position. @param {NextStep} answer */
  isCurrent(answer) {
    return answer.grant && answer.positionTime === this.#time;
  }

  /** Takes a grant. False if it lacks places that it had before. @param {NextStep} grant */
  accept(grant) {
    const before = this.#held;
    this.#held = [grant.from, ...grant.ahead];
    return before.every((place, i) => i < this.#held.length && show(place) === show(this.#held[i]));
  }

  /** Moves to the next place of its grant. */
  async step() {
    this.#held.shift();
    this.at = this.#held[0];
    await this.#report(false);
  }

  /** @param {boolean} halted */
  async #report(halted) {
    this.#time = Math.max(Date.now(), this.#time + 1);
    const position = { agent: AGENT, map: MAP, at: this.at, time: this.#time };
    await send("agent-positions", AGENT, { ...position, coordinated: true, halted });
  }
}

await connect();
try {
  // A grant to give way has no request and no tag, so a member picks its answers by its name.
  const answers = await listen((answer) => answer.agent === AGENT);
  const signal = AbortSignal.timeout(120_000);
  const steps = /** @type {AsyncIterable<NextStep[]>} */ (on(answers, "next-steps", { signal }));

  const grid = { rows: ["....", ".@@.", "...."] };
  const offset = await send("map-changes", MAP, { map: MAP, define: { grid } });
  const member = new Member({ x: 0, y: 0 });
  await member.restart();
  const trip = randomUUID();
  await send("route-requests", AGENT, {
    agent: AGENT,
    id: trip,
    map: MAP,
    minMapVersion: offset + 1,
    to: { x: 3, y: 1 },
    follow: true,
    coordinated: true,
    lookahead: 3,
    answer: "NEXT_STEP",
  });

  let spilled = false;
  for await (const [answer] of steps) {
    if (!member.isCurrent(answer)) continue;
    if (!member.accept(answer)) {
      console.log("cut, so it halts and resumes");
      await member.restart();
    } else if (answer.ahead.length > 0 && !spilled) {
      // To show a cut, this closes a place of the first grant.
      console.log("granted", ...answer.ahead.map(show));
      const spill = { op: "BLOCK", name: "spill", area: { places: [answer.ahead[1]] } };
      await send("map-changes", MAP, { map: MAP, edits: [spill] });
      spilled = true;
    } else if (answer.ahead.length > 0) {
      console.log("step to", show(answer.ahead[0]));
      await member.step();
    } else if (answer.request === trip && !["HELD", "WAITING"].includes(answer.status)) {
      console.log(answer.status);
      break;
    }
  }
  // Until it is gone, a member holds its place.
  await send("agent-positions", AGENT, { agent: AGENT, gone: true });
} finally {
  await disconnect();
}
