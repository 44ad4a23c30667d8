// What the selected agent's panel adds for a member of a fleet.
import { $, definitions, fill, setText } from "../dom.js";
import { number, place, plural } from "../format.js";
import { select, state, watch } from "../state.js";
import { showEntries } from "./entries.js";
import { selectedMember } from "./roster.js";
import { ACTIVITIES, span } from "./words.js";
/** @import {MemberDetail} from "./types.js" */

/** How long ago the selected agent's latest position was, by its own clock; null if it sent none. */
export function silenceMs() {
  const { agent, frame } = state;
  return frame && agent?.positionTime != null ? frame.time - agent.positionTime : null;
}

/** @param {MemberDetail} member @param {number} time */
function facts({ activity, since, to, radius, granted, kept, waiters }, time) {
  const silence = silenceMs();
  return definitions({
    [activity === "stalled" ? "Not moved for" : "Held for"]: since !== null && span(time - since),
    // The agent's own facts name the goal, if the viewer saw its trip.
    Goal: !state.agent?.destination && !state.agent?.ends.to && to && place(to),
    Granted: granted ? plural(granted, "place") : "nothing",
    "Also holds": kept > 0 && plural(kept, "place"),
    "Holds up": waiters > 0 && plural(waiters, "member"),
    Radius: radius > 0 && `${number(radius)} ${state.shape?.lengthUnit ?? ""}`.trim(),
    "Last report": silence === null ? "none" : `${span(silence)} ago`,
  });
}

/** @param {MemberDetail} member */
function chainEntries({ name: first, chain }) {
  const last = chain.at(-1)?.name;
  const cycle = [first, ...chain.slice(0, -1).map(({ name }) => name)].includes(last ?? "");
  return (cycle ? chain.slice(0, -1) : chain).map(({ name, activity }, i) => ({
    name,
    look: activity,
    note: i + 1 < chain.length ? `for ${chain[i + 1].name}` : "",
    figure: ACTIVITIES[activity].label,
  }));
}

function render() {
  const [member, { roster, info, agent }] = [selectedMember(), state];
  $("#member").hidden = !member;
  // The agent's own message is the same, if the viewer saw its latest answer.
  const message = member?.message === agent?.latest?.message ? null : member?.message;
  setText($("#member-message"), message ?? "");
  if (!member || !roster) return;
  fill($("#member-facts"), facts(member, roster.time));
  $("#member-chain-part").hidden = !member.chain.length;
  showEntries("#member-chain", chainEntries(member), select);
  $("#member-actions").hidden = !info || info.readOnly;
}

export function startMemberPanel() {
  watch(["roster", "selected", "agent"], render);
}
