"""What the examples share: sending events to Wayfield, and reading its answers."""

import os
from collections.abc import Iterator
from typing import Any, cast

from confluent_kafka import Consumer, KafkaException, Message, Producer, TopicPartition
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

Event = dict[str, Any]

BROKERS = os.environ.get("WAYFIELD_BOOTSTRAP_SERVER", "localhost:9092")
REGISTRY = os.environ.get("WAYFIELD_REGISTRY", "http://localhost:8081")
PREFIX = os.environ.get("WAYFIELD_PREFIX", "wayfield.")

registry = SchemaRegistryClient({"url": REGISTRY})
# The service has registered the schemas. Strict validation catches a misspelt field.
serialize = AvroSerializer(
    registry,
    conf={
        "auto.register.schemas": False,
        "use.latest.version": True,
        "validate.strict.allow.default": True,
    },
)
deserialize = AvroDeserializer(registry)
producer = Producer({"bootstrap.servers": BROKERS, "enable.idempotence": True})


def send(topic: str, key: str, event: Event) -> int:
    """Waits until Kafka has the event, and returns its offset."""
    context = SerializationContext(PREFIX + topic, MessageField.VALUE)
    reports: list[Message] = []
    producer.produce(
        context.topic,
        key=key,
        value=serialize(event, context),
        on_delivery=lambda _, report: reports.append(report),
    )
    producer.flush()
    if reports[0].error():
        raise KafkaException(reports[0].error())
    return cast(int, reports[0].offset())


def listen(*topics: str) -> Consumer:
    """Fixes its offsets before it returns, so that no later answer is missed."""
    consumer = Consumer(
        {"bootstrap.servers": BROKERS, "group.id": "robot", "enable.auto.commit": False}
    )
    ends = []
    for topic in (PREFIX + name for name in topics):
        for number in consumer.list_topics(topic, timeout=30).topics[topic].partitions:
            _, end = consumer.get_watermark_offsets(TopicPartition(topic, number))
            ends.append(TopicPartition(topic, number, end))
    consumer.assign(ends)
    return consumer


def answers(consumer: Consumer, field: str, value: str) -> Iterator[Event]:
    """The answers that have this value in a field."""
    while (message := consumer.poll(timeout=60)) is not None:
        if message.error():
            raise KafkaException(message.error())
        context = SerializationContext(str(message.topic()), MessageField.VALUE)
        answer = cast(Event, deserialize(message.value(), context))
        if answer[field] == value:
            yield answer
    raise TimeoutError("No answer for a minute. Is the service running?")


def show(place: Event) -> str:
    return f"{place['x']:g},{place['y']:g}"
