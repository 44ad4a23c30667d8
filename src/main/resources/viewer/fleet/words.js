import { timeSpan } from "../format.js";
/** @import {Activity, AgentDetail} from "../types.js" */

/** What a member can be doing, in the order of the fleet's bar. @type {Record<Activity, {label: string, means: string}>} */
export const ACTIVITIES = {
  moving: { label: "Moving", means: "It has a grant." },
  held: { label: "Held", means: "It waits in ordinary traffic." },
  jammed: { label: "Jammed", means: "It waits, and waiting alone will not help." },
  stalled: { label: "Stalled", means: "It has not used its grant for 10 seconds or more." },
  stuck: { label: "No route", means: "Its trip has no route, or its position is refused." },
  halted: { label: "Halted", means: "It has said that it will not move." },
  idle: { label: "Idle", means: "It has no trip." },
};

/** What a member is doing. Null for any other agent, or where its latest answer says more. @param {AgentDetail} agent */
export function memberStatus({ member, activity, latest }) {
  const answerSaysMore = latest !== null && (activity === "stuck" || activity === "idle");
  return member && !answerSaysMore ? ACTIVITIES[activity].label : null;
}

/** A length of time, in whole seconds. @param {number} ms */
export function span(ms) {
  return ms < 1000 ? "under 1 s" : timeSpan(Math.floor(ms / 1000));
}
