// What is known of an agent's latest answer, as terms and their values.
import { definitions } from "../dom.js";
import { number, place, timeSpan } from "../format.js";
import { matchOf } from "../progress.js";
import { shownMap, state } from "../state.js";
/** @import {AgentDetail, Destination} from "../types.js" */

/** @param {Destination | null} asked */
export function goalInWords(asked) {
  return (
    asked?.goal ?? (asked?.chase && `chasing ${asked.chase}`) ?? (asked?.to && place(asked.to))
  );
}

/** @param {number} value */
export function length(value) {
  return [number(value), state.shape?.lengthUnit].filter(Boolean).join(" ");
}

/** Only a trip is answered again when the map changes. @param {AgentDetail} agent */
function isOutdated({ onTrip, latest }) {
  const version = latest?.map === state.map ? shownMap()?.version : undefined;
  return !onTrip && latest !== null && version !== undefined && latest.mapVersion < version;
}

/** @param {AgentDetail} agent */
export function facts(agent) {
  const { at, destination, member, latest, ends, onTrip } = agent;
  const match = matchOf(agent);
  const proof = isOutdated(agent)
    ? "before the map changed"
    : latest?.exact
      ? "the least possible"
      : "not proven least";
  const left = onTrip ? " left" : "";
  return definitions({
    At: at && place(at),
    "Matched to": match && `${place(match.matched)} (${length(match.away)} away)`,

    Next: !member && latest?.status !== "ARRIVED" && ends.next && place(ends.next),
    Goal: !latest?.forNoTrip && (goalInWords(destination) ?? (ends.to && place(ends.to))),
    Route: state.estimate?.length && "The viewer's estimate, since the agent was sent no full path",
    Profile: destination?.profile,
    [`Cost${left}`]: latest?.cost != null && `${number(latest.cost)}, ${proof}`,
    [`Length${left}`]: latest?.length != null && length(latest.length),
    [`Time${left}`]: latest?.seconds != null && timeSpan(latest.seconds),
    [onTrip ? "Trip" : "Request"]: latest?.request,
    "Map version": latest && String(latest.mapVersion),
  });
}
