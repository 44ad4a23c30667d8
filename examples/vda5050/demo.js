// Starts an MQTT broker, Wayfield with its viewer, the bridge and ten virtual vehicles, all on
// loopback, and keeps the vehicles busy. Every third trip ends with a pick or a drop.
//
//   node demo.js [--trips 200] [--time-lapse 2] [--port 8080]

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { ProximityCheck, WIDTH, layout, startVehicles } from "./vehicles.js";

const { values: flags } = parseArgs({
  options: {
    trips: { type: "string", default: "200" },
    "time-lapse": { type: "string", default: "2" },
    port: { type: "string", default: "8080" },
  },
});
const TRIPS = Number(flags.trips);
const WAYFIELD = process.env.WAYFIELD ?? "../../wayfield";
const folder = mkdtempSync(join(tmpdir(), "wayfield-vda5050-"));
const check = new ProximityCheck();

/** Debian keeps mosquitto where only root looks. */
const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };

/** @type {import("node:child_process").ChildProcess[]} */
const running = [];
let ending = false;

/** Ends the programs in reverse order, and then this one. @param {number} status */
async function end(status) {
  if (ending) return;
  ending = true;
  for (const program of running.toReversed()) {
    if (program.pid && program.exitCode === null && program.kill()) await once(program, "exit");
  }
  rmSync(folder, { recursive: true });
  process.exit(status);
}

/** The demo ends if the program fails. @param {string} command @param {string[]} args */
function start(command, ...args) {
  // In a process group of its own, so that Ctrl-C leaves the order to end().
  const program = spawn(command, args, {
    cwd: new URL(".", import.meta.url),
    env,
    stdio: ["pipe", "pipe", "inherit"],
    detached: true,
  });
  running.push(program);
  program.on("error", (error) => {
    console.error(`This needs ${command}: ${error.message}`);
    end(2);
  });
  program.on("exit", (status) => status === 0 || end(2));
  return { program, lines: createInterface({ input: program.stdout }) };
}

/** Starts a server, and returns what it printed until it was ready. @param {string[]} args */
function serve(...args) {
  const { lines } = start(WAYFIELD, ...args);
  /** @type {Map<string, string>} */
  const printed = new Map();
  return /** @type {Promise<Map<string, string>>} */ (
    new Promise((resolve) =>
      lines.on("line", (line) => {
        const [label, value] = line.split(/ +/);
        printed.set(label, value);
        if (line.endsWith("is ready")) resolve(printed);
      }),
    )
  );
}

async function startMosquitto() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  await once(probe.close(), "close");
  const config = join(folder, "mosquitto.conf");
  writeFileSync(config, `listener ${port} 127.0.0.1\nallow_anonymous true\nlog_type error\n`);
  start("mosquitto", "-c", config);
  return `mqtt://127.0.0.1:${port}`;
}

/** Gives each vehicle its next trip when the last has ended. @param {string[]} agents @param {string[]} cluster */
function dispatch(agents, cluster) {
  const { stdin } = start(WAYFIELD, "send", "--no-wait", "-", ...cluster).program;
  const { lines } = start(WAYFIELD, "tail", "--from-beginning", "--action-results", ...cluster);
  /** @param {object} event */
  const send = (event) => stdin.write(JSON.stringify(event) + "\n");
  /** @type {Map<string, string>} */
  const goals = new Map();
  const loaded = new Set();
  /** The trips that end with an action, and not on arrival. */
  const withAction = new Set();
  let sent = 0;
  let done = 0;

  /** @param {string} agent */
  function sendTrip(agent) {
    const id = `trip-${++sent}`;
    // A vehicle keeps a station until it leaves, so after its last trip others would wait for ever.
    const taken = [...goals.values()];
    const free = layout.stations.filter((station) => !taken.includes(station.stationId));
    const goal = free[Math.floor(Math.random() * free.length)].stationId;
    goals.set(agent, goal);
    if (sent % 3 === 0) {
      const parameters = [
        { key: "stationType", value: "floor" },
        { key: "loadType", value: "EPAL" },
        { key: "duration", value: "1", json: true },
      ];
      const name = loaded.has(agent) ? "drop" : "pick";
      send({ type: "vehicle-actions", agent, request: id, actions: [{ name, parameters }] });
      withAction.add(id);
    }
    const options = { follow: true, answer: "NEXT_STEP", lookahead: 6 };
    send({ type: "request", agent, id, map: "hall", goal, ...options });
  }

  lines.on("line", (line) => {
    const { type, agent, request, status, name, outcome } = JSON.parse(line);
    if (type === "next-step" && agents.includes(agent)) {
      // Its first grant shows that it has joined the fleet.
      agents = agents.filter((each) => each !== agent);
      if (sent < TRIPS) sendTrip(agent);
    } else if (type === "action-result" || (status === "ARRIVED" && !withAction.has(request))) {
      if (outcome === "FINISHED") loaded[name === "pick" ? "add" : "delete"](agent);
      console.log(`${++done}/${TRIPS} ${agent} ${outcome ? `${name} ${outcome}` : status}`);
      if (sent < TRIPS) sendTrip(agent);
      if (done === TRIPS) finish();
    }
  });
}

function finish() {
  console.log(String(check));
  end(check.tooClose > 0 ? 1 : 0);
}

process.on("SIGINT", finish).on("SIGTERM", finish).on("SIGHUP", finish);
const mqtt = await startMosquitto();
const dev = await serve("dev", "--port=0", "--registry-port=0", `--http-port=${flags.port}`);
const cluster = [`--bootstrap-server=${dev.get("Kafka")}`, `--registry=${dev.get("Registry")}`];
// The radius covers the vehicle and the bridge's tolerance of 0.1 m.
const profile = `--declare=${JSON.stringify({ name: "agv", radius: WIDTH / 2 + 0.1 })}`;
await once(
  start(WAYFIELD, "map", "load", "hall", "hall.lif.json", profile, ...cluster).program,
  "exit",
);
await serve("vda5050", `--mqtt=${mqtt}`, "--vehicles=vehicles.yaml", ...cluster);
dispatch(await startVehicles(mqtt, 10, Number(flags["time-lapse"]), check), cluster);
console.log(`Watch at ${dev.get("Viewer")}`);
