// The Node twin of produce.py. This serializer takes no schema's text: it guesses one from the
// value if a line has "guess", and else uses the latest. NODE_PATH says where the packages are.

const { readFileSync } = require("node:fs");
const { Kafka, logLevel } = require("@confluentinc/kafka-javascript").KafkaJS;
const confluent = require("@confluentinc/schemaregistry");

const { VALUE } = confluent.SerdeType;

/** A client with empty caches, so that each call reaches the server. */
function registry() {
  return new confluent.SchemaRegistryClient({ baseURLs: [process.env.WAYFIELD_REGISTRY] });
}

async function produce(producer, { topic, key, value, guess = false, header = false }) {
  const serializer = new confluent.AvroSerializer(registry(), VALUE, {
    useLatestVersion: !guess,
    autoRegisterSchemas: guess,
    schemaIdSerializer: header ? confluent.HeaderSchemaIdSerializer : undefined,
  });
  const headers = {};
  const bytes = await serializer.serialize(topic, value, headers);
  await producer.send({ topic, messages: [{ key, value: bytes, headers }] });
  return new confluent.AvroDeserializer(registry(), VALUE, {}).deserialize(topic, bytes, headers);
}

function refusal(error) {
  if (error instanceof confluent.RestError) return { refused: error.status };
  throw error;
}

async function main() {
  const brokers = [process.env.WAYFIELD_BOOTSTRAP_SERVER];
  const producer = new Kafka({ kafkaJS: { brokers, logLevel: logLevel.ERROR } }).producer();
  await producer.connect();
  for (const line of readFileSync(0, "utf8").trim().split("\n")) {
    console.log(JSON.stringify(await produce(producer, JSON.parse(line)).catch(refusal)));
  }
  await producer.disconnect();
}

main();
