/** @import {Frame, Activity, Place, Point} from "./types.js" */
/** @import {Shape} from "./shapes/shape.js" */

/** How long an agent counts as re-routed after a map change gave it a new answer. */
export const DETOUR_MS = 4000;

const MIN_GLIDE_MS = 100;
const MAX_GLIDE_MS = 1000;

/** @param {Point | null} a @param {Point} b */
function same(a, b) {
  return a?.x === b.x && a.y === b.y;
}

/** One agent. Its move to a new position is animated over the time between its last two. */
export class Agent {
  /** @param {string} name @param {Point} point @param {number} now */
  constructor(name, { x, y }, now) {
    this.name = name;
    this.x = this.fromX = this.toX = x;
    this.y = this.fromY = this.toY = y;
    this.movedAt = now;
    this.glideMs = 0;
    /** @type {Activity} */
    this.activity = "idle";
    this.detouredAt = 0;
    /** That of its body, in drawing units; 0 if it has none, or none is known. */
    this.radius = 0;
  }

  /** @param {Point} point @param {number} now @param {boolean} glide */
  moveTo({ x, y }, now, glide) {
    if (x === this.toX && y === this.toY) return;
    this.advance(now);
    this.fromX = this.x;
    this.fromY = this.y;
    this.toX = x;
    this.toY = y;
    this.glideMs = glide ? Math.min(Math.max(now - this.movedAt, MIN_GLIDE_MS), MAX_GLIDE_MS) : 0;
    this.movedAt = now;
  }

  /** Sets `x` and `y` for the moment, and says whether it is still under way. @param {number} now */
  advance(now) {
    const done = this.glideMs ? Math.min(Math.max((now - this.movedAt) / this.glideMs, 0), 1) : 1;
    this.x = this.fromX + (this.toX - this.fromX) * done;
    this.y = this.fromY + (this.toY - this.fromY) * done;
    return done < 1;
  }
}

/** All agents on the map that is shown, whether or not they are members of its fleet. */
export class Crowd {
  constructor() {
    /** @type {Map<string, Agent>} */
    this.agents = new Map();
    /** The new routes that map changes lately caused. @type {{agent: string, time: number, path: Place[]}[]} */
    this.detours = [];
    /** Tells the server what this crowd knows already. */
    this.cursor = "";
    /** The server's clock at the latest frame. */
    this.time = 0;
  }

  /**
   * @param {Pick<Frame, "time" | "crowd">} frame
   * @param {Shape} shape
   * @param {number} now The page's clock.
   * @param {boolean} glide False puts agents in their places at once.
   * @param {{from: Point | null, to: Point | null}[]} [links] No agent glides along one.
   */
  apply({ time, crowd }, shape, now, glide, links = []) {
    const known = this.agents;
    if (crowd.whole) {
      this.agents = new Map();
      this.detours = [];
    }
    for (const [name, x, y, node, activity, detouredAt, floor, z] of crowd.rows) {
      const place = { x, y, z, node, floor };
      const point = shape.point(place);
      if (!point || shape.hides?.(place)) {
        this.agents.delete(name);
        continue;
      }
      const agent = known.get(name) ?? new Agent(name, point, now);
      const before = { x: agent.toX, y: agent.toY };
      const rode = links.some(
        ({ from, to }) =>
          (same(from, before) && same(to, point)) || (same(to, before) && same(from, point)),
      );
      agent.moveTo(point, now, glide && !rode);
      agent.activity = activity;
      agent.detouredAt = detouredAt;
      this.agents.set(name, agent);
    }
    const latest = new Map(
      [...this.detours, ...crowd.detours].map((detour) => [detour.agent, detour]),
    );
    this.detours = [...latest.values()].filter((detour) => time - detour.time < DETOUR_MS);
    this.cursor = crowd.cursor;
    this.time = time;
  }

  /** @param {string} name @param {number} radius */
  setRadius(name, radius) {
    const agent = this.agents.get(name);
    if (agent) agent.radius = radius;
  }

  /** @param {Point} point @param {number} within */
  nearest(point, within) {
    let best = null;
    for (const agent of this.agents.values()) {
      const distance = Math.hypot(agent.x - point.x, agent.y - point.y) - agent.radius;
      if (distance <= within) [best, within] = [agent, distance];
    }
    return best;
  }
}
