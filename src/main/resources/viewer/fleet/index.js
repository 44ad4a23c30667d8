import { startMemberActions } from "./actions.js";
import { startLostTime } from "./lost-time.js";
import { startMemberPanel } from "./member.js";
import { startFleetPanel } from "./panel.js";
import { startRoster } from "./roster.js";
import { startTags } from "./tags.js";
import { startTraffic } from "./traffic.js";

/** Adds all that the page shows of fleets. Call it before `startTools`. */
export function startFleets() {
  startRoster();
  startTraffic();
  startTags();
  startLostTime();
  startFleetPanel();
  startMemberPanel();
  startMemberActions();
}
