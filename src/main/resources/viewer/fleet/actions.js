// What an operator can do to the selected member: send it somewhere, or take it out of its fleet.
import { post } from "../api.js";
import { $ } from "../dom.js";
import { maySend } from "../edits/changes.js";
import { place } from "../format.js";
import { layersAt } from "../layers.js";
import { confirmAction } from "../panels/confirm.js";
import { tell, toast } from "../panels/toast.js";
import { Ground } from "../shapes/shape.js";
import { select, state, watch } from "../state.js";
import { addTool, chooseTool, reach } from "../tools.js";
import { silenceMs } from "./member.js";
import { selectedMember } from "./roster.js";
import { span } from "./words.js";
/** @import {Shape} from "../shapes/shape.js" */
/** @import {Goal, Point} from "../types.js" */

/** A member that reported this lately is probably still running. */
const ALIVE_MS = 10_000;

/** Old traits could give a member the wrong size, so it must be known as it is now. */
function commandable() {
  return state.roster?.current ? selectedMember() : null;
}

/** Says how it went, and whether it was sent. @param {object} event @param {string} news */
async function sendEvent(event, news) {
  try {
    if (!(await maySend())) return false;
    await post("events", event);
    tell(news);
    return true;
  } catch (error) {
    toast(/** @type {Error} */ (error));
    return false;
  }
}

/** The named goal or the open place at a point, if there is one. @param {Point} point @param {Shape} shape @returns {Goal | null} */
function goalAt(point, shape) {
  const named = layersAt(state.layers, point, shape.arrowsOnEdges ? reach() / 2 : 0).find(
    ({ kind }) => kind === "goal",
  );
  if (named) return { goal: named.name };
  const node = shape.nodeAt(point, 2 * reach());
  return node < 0 || shape.kinds[node] === Ground.WALL
    ? null
    : { to: shape.place(shape.centre(node)) };
}

/** @param {Point} point @param {Shape} shape */
async function send(point, shape) {
  const [member, goal] = [commandable(), goalAt(point, shape)];
  if (!member) return;
  const { name, traits, activity } = member;
  if (!goal) return toast(new Error(`${name} cannot stand there. Click an open place or a goal.`));
  chooseTool("select");
  const id = `operator-${Date.now().toString(36)}`;
  const trip = { agent: name, map: state.map, id, follow: true, answer: "BOTH", ...goal };
  const later = activity === "halted" ? " It will go once it resumes." : "";
  // A trip sets its member's size, so this one repeats what the last one said.
  const request = { type: "request", ...trip, ...traits };
  await sendEvent(
    request,
    `Sent ${name} to ${"goal" in goal ? goal.goal : place(goal.to)}.${later}`,
  );
}

function lastReport() {
  const silence = silenceMs();
  if (silence === null) return "It has sent no position.";
  const alive = silence < ALIVE_MS ? ", so it may still be running" : "";
  return `It last reported ${span(silence)} ago${alive}.`;
}

async function remove() {
  const name = commandable()?.name;
  if (name === undefined) return;
  const confirmed = await confirmAction({
    title: `Remove ${name} from the fleet?`,
    text: `${lastReport()} Its trip ends, and others will be sent through the places that it holds. Remove it only once it is out of their way.`,
    action: "Remove",
  });
  const gone = { type: "position", agent: name, gone: true };
  const sent = confirmed && (await sendEvent(gone, `Sent the removal of ${name}.`));
  if (sent && state.selected === name) select(null);
}

function render() {
  const ready = commandable() !== null;
  if (!ready && state.tool === "send") chooseTool("select");
  for (const selector of ["#send-member", "#remove-member"]) {
    $(selector, HTMLButtonElement).disabled = !ready;
  }
  $("#send-member").ariaPressed = String(state.tool === "send");
}

export function startMemberActions() {
  addTool("send", {
    label: "Send",
    key: "d",
    hint: "Click a place or a goal.",
    step: () => ({ hint: `Click the place or the goal to send ${state.selected} to.` }),
    available: () => commandable() !== null,
    click: send,
  });
  $("#send-member").onclick = () => {
    chooseTool(state.tool === "send" ? "select" : "send");
    $("#stage").scrollIntoView({ block: "nearest" });
  };
  $("#remove-member").onclick = remove;
  watch(["roster", "selected", "tool"], render);
}
