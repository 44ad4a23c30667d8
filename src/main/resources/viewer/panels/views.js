// The lists that choose what is shown: the map, its floor, and the profile that it is seen by.
import { $, fill, h } from "../dom.js";
import { number } from "../format.js";
import { floorNames, showFloor, showMap, shownMap, state, update, watch } from "../state.js";
import { list, row } from "./rows.js";
/** @import {MapSummary, Profile} from "../types.js" */

function renderMaps() {
  const item = (/** @type {MapSummary} */ { name, kind }) =>
    h(
      "li",
      {},
      row(name, kind, { "aria-pressed": name === state.map, click: () => showMap(name) }),
    );
  list("#maps", state.frame?.maps ?? [], item, "None yet");
}

function renderFloors() {
  const buttons = floorNames().map((floor) => {
    const click = () => showFloor(floor);
    return h("button", { title: floor, "aria-pressed": floor === state.floor, click }, floor);
  });
  $("#floor-bar").hidden = !buttons.length;
  fill($("#floors"), buttons);
}

/** @param {Profile} profile */
function traits({ name, radius, speed, turnCost }) {
  const numbers = Object.entries({ radius, speed, "turn cost": turnCost })
    .filter(([, value]) => value)
    .map(([trait, value]) => `${trait} ${number(Number(value))}`);
  return [...(name === shownMap()?.defaultProfile ? ["default"] : []), ...numbers].join(" · ");
}

function renderProfiles() {
  const defaultProfile = shownMap()?.defaultProfile ?? null;
  $("#profile-section").hidden = !state.profiles.length;
  const item = (/** @type {Profile | null} */ each) => {
    const profile = each?.name ?? null;
    const attributes = {
      "aria-pressed": profile === (state.profile ?? defaultProfile),
      click: () => update({ profile }),
    };
    return h(
      "li",
      {},
      row(profile ?? "No profile", "", attributes, undefined, each ? traits(each) : ""),
    );
  };
  list("#profiles", defaultProfile === null ? [null, ...state.profiles] : state.profiles, item, "");
}

export function startViews() {
  watch(["frame", "map"], renderMaps);
  watch(["frame", "shape", "floor"], renderFloors);
  watch(["profiles", "profile"], renderProfiles);
}
