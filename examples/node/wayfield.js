// What the examples share: sending events to Wayfield, and reading its answers.

import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import confluent from "@confluentinc/kafka-javascript";
import {
  AvroDeserializer,
  AvroSerializer,
  SchemaRegistryClient,
  SerdeType,
} from "@confluentinc/schemaregistry";

/** @typedef {{ x: number, y: number }} Place */

const BROKERS = process.env.WAYFIELD_BOOTSTRAP_SERVER ?? "localhost:9092";
const REGISTRY = process.env.WAYFIELD_REGISTRY ?? "http://localhost:8081";
const PREFIX = process.env.WAYFIELD_PREFIX ?? "wayfield.";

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
export async function send(name, key, event) {
  const topic = PREFIX + name;
  const value = await serializer.serialize(topic, event);
  const [report] = await producer.send({ topic, messages: [{ key, value }] });
  return Number(report.baseOffset);
}

/**
 * Emits the wanted answers under their topic's name. It fixes its offsets before it
 * returns, so that no later answer is missed.
 * @param {(answer: { agent: string, request: string | null }) => boolean} wanted
 */
export async function listen(wanted) {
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
      if (answer && wanted(answer)) answers.emit(topic.slice(PREFIX.length), answer);
    },
  });
  return answers;
}

/** @param {Place} place */
export function show(place) {
  return `${place.x},${place.y}`;
}

export async function connect() {
  await Promise.all([producer.connect(), consumer.connect()]);
}

export async function disconnect() {
  await Promise.all([producer.disconnect(), consumer.disconnect()]);
}
