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

/** @type {[unit: string, seconds: number][]} */
const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
  ["s", 1],
];

/** A length of time in its two largest units, rounded down: "3 min 5 s". @param {number} ms */
export function span(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const index = UNITS.findIndex(([, size]) => seconds >= size);
  if (index < 0) return "under 1 s";
  const [[unit, size], next] = [UNITS[index], UNITS[index + 1]];
  const rest = next ? Math.floor((seconds % size) / next[1]) : 0;
  return `${Math.floor(seconds / size)} ${unit}${rest ? ` ${rest} ${next[0]}` : ""}`;
}
