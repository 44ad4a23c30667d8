// A robot that asks Wayfield for a trip, and walks it one step at a time.

import { randomUUID } from "node:crypto";
import { EventEmitter, on, once } from "node:events";
import confluent from "@confluentinc/kafka-javascript";
import {
  AvroDeserializer,
  AvroSerializer,
  SchemaRegistryClient,
  SerdeType,
} from "@confluentinc/schemaregistry";

/** @typedef {{ x: number, y: number }} Place */
/** @typedef {{ status: string, next: Place }} NextStep */
/** @typedef {{ status: string, path: Place[] }} FullPath */

const BROKERS = process.env.WAYFIELD_BOOTSTRAP_SERVER ?? "localhost:9092";
const REGISTRY = process.env.WAYFIELD_REGISTRY ?? "http://localhost:8081";
const PREFIX = process.env.WAYFIELD_PREFIX ?? "wayfield.";
const AGENT = "node-robot";
const MAP = "floor";

const registry = new SchemaRegistryClient({ baseURLs: REGISTRY.split(",") });
// The service has registered the schemas. Without this setting, one is guessed from the event.
const serializer = new AvroSerializer(registry, SerdeType.VALUE, { useLatestVersion: true });
const deserializer = new AvroDeserializer(registry, SerdeType.VALUE, {});

const { Kafka, logLevel } = confluent.KafkaJS;
const kafka = new Kafka({ kafkaJS: { brokers: BROKERS.split(","), logLevel: logLevel.ERROR } });
const producer = kafka.producer({ kafkaJS: { idempotent: true } });
// A group of its own gets every partition.
const consumer = kafka.consumer({ kafkaJS: { groupId: randomUUID(), autoCommit: false } });

/**
 * Waits until Kafka has the event, and returns its offset.
 * @param {string} name the topic, without its prefix
 * @param {string} key
 * @param {object} event
 */
async function send(name, key, event) {
  const topic = PREFIX + name;
  const value = await serializer.serialize(topic, event);
  const [report] = await producer.send({ topic, messages: [{ key, value }] });
  return Number(report.baseOffset);
}

/**
 * Emits the answers to a request under their topic's name. It fixes its offsets before it
 * returns, so that no later answer is missed.
 * @param {string} request
 */
async function listen(request) {
  const topics = [PREFIX + "next-steps", PREFIX + "full-paths"];
  await consumer.subscribe({ topics });
  const admin = consumer.dependentAdmin();
  await admin.connect();
  for (const topic of topics) {
    for (const { partition, high } of await admin.fetchTopicOffsets(topic)) {
      consumer.seek({ topic, partition, offset: high });
    }
  }
  await admin.disconnect();

  const answers = new EventEmitter();
  await consumer.run({
    eachMessage: async ({ topic, message }) => {
      const answer = message.value && (await deserializer.deserialize(topic, message.value));
      if (answer?.request === request) answers.emit(topic.slice(PREFIX.length), answer);
    },
  });
  return answers;
}

/** @param {Place} place */
function show(place) {
  return `${place.x},${place.y}`;
}

await Promise.all([producer.connect(), consumer.connect()]);
try {
  const trip = randomUUID();
  const answers = await listen(trip);
  const signal = AbortSignal.timeout(120_000);
  const firstPath = /** @type {Promise<FullPath[]>} */ (once(answers, "full-paths", { signal }));
  const steps = /** @type {AsyncIterable<NextStep[]>} */ (on(answers, "next-steps", { signal }));

  const grid = { rows: ["....", ".@@.", "...."] };
  const offset = await send("map-changes", MAP, { map: MAP, define: { grid } });
  // Topics have no order between them, so the request names its start and its map's version.
  await send("route-requests", AGENT, {
    agent: AGENT,
    id: trip,
    map: MAP,
    minMapVersion: offset + 1,
    from: { x: 0, y: 0 },
    to: { x: 3, y: 1 },
    follow: true,
  });

  const [route] = await firstPath;
  console.log("route", ...route.path.map(show));
  for await (const [step] of steps) {
    if (step.status !== "OK") {
      console.log(step.status);
      break;
    }
    console.log("step to", show(step.next));
    await send("agent-positions", AGENT, { agent: AGENT, map: MAP, at: step.next });
  }
} finally {
  await Promise.all([producer.disconnect(), consumer.disconnect()]);
}
