// Runs virtual vehicles of vda-5050-lib on the hall's stations, and checks that no two of them
// ever report positions too close to each other.
//
//   node vehicles.js mqtt://127.0.0.1:1883 [COUNT] [TIME_LAPSE]

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { AgvController, VirtualAgvAdapter } from "vda-5050-lib";

/** In metres between centres. Each vehicle is a disc of half this. */
export const WIDTH = 0.8;

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{nodeId: string, mapId: string, nodePosition: Point}} LayoutNode
 * @typedef {{stationId: string, interactionNodeIds: string[]}} Station
 */

/** @type {{nodes: LayoutNode[], stations: Station[]}} */
export const layout = JSON.parse(readFileSync(new URL("hall.lif.json", import.meta.url), "utf8"))
  .layouts[0];

/**
 * Takes each position as its vehicle puts it in its state. It does not listen on MQTT, and so also
 * sees what happens while the broker is down.
 */
export class ProximityCheck {
  /** @type {Map<string, Point>} */
  #latest = new Map();
  positions = 0;
  tooClose = 0;
  closest = Infinity;

  /** @param {string} name @param {Point} at */
  add(name, at) {
    this.positions++;
    this.#latest.set(name, at);
    for (const [other, there] of this.#latest) {
      const distance = other === name ? Infinity : Math.hypot(at.x - there.x, at.y - there.y);
      this.closest = Math.min(this.closest, distance);
      if (distance < WIDTH && this.tooClose++ === 0) {
        console.log(`TOO CLOSE: ${name} and ${other}, ${distance.toFixed(2)} m apart`);
      }
    }
  }

  toString() {
    const { positions, tooClose, closest } = this;
    return `${positions} positions, ${tooClose} too close; the closest two were ${closest.toFixed(2)} m apart`;
  }
}

/**
 * Starts the vehicles agv-1 and so on, each on a station of its own.
 * @param {string} brokerUrl
 * @param {number} count
 * @param {number} timeLapse how many times as fast as real vehicles they are
 * @param {ProximityCheck} check
 */
export async function startVehicles(brokerUrl, count, timeLapse, check) {
  class CheckedVehicle extends AgvController {
    /** @override @param {Partial<import("vda-5050-lib").State>} changes */
    onStateChanged({ agvPosition }) {
      if (agvPosition) check.add(this.agvId.serialNumber, agvPosition);
    }
  }
  const vehicles = layout.stations.slice(0, count).map((station, index) => {
    const lastNodeId = station.interactionNodeIds[0];
    const { mapId, nodePosition } = /** @type {LayoutNode} */ (
      layout.nodes.find((node) => node.nodeId === lastNodeId)
    );
    /** @type {import("vda-5050-lib").VirtualAgvAdapterOptions} */
    const body = {
      initialPosition: { ...nodePosition, theta: 0, mapId, lastNodeId },
      timeLapse,
      // A tick moves a vehicle by 0.4 m, so two cannot pass each other unseen.
      tickRate: 5 * timeLapse,
    };
    return new CheckedVehicle(
      { manufacturer: "Virtual", serialNumber: `agv-${index + 1}` },
      { interfaceName: "uagv", vdaVersion: "2.0.0", transport: { brokerUrl } },
      { agvAdapterType: VirtualAgvAdapter, publishVisualizationInterval: 0 },
      body,
    );
  });
  await Promise.all(vehicles.map((vehicle) => vehicle.start()));
  return vehicles.map((vehicle) => vehicle.agvId.serialNumber);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [brokerUrl = "mqtt://127.0.0.1:1883", count = "10", timeLapse = "1"] =
    process.argv.slice(2);
  const check = new ProximityCheck();
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.on(signal, () => {
      console.log(String(check));
      process.exit(check.tooClose > 0 ? 1 : 0);
    });
  }
  const names = await startVehicles(brokerUrl, Number(count), Number(timeLapse), check);
  console.log(`${names.length} vehicles are online`);
}
