"""Sends each JSON line of stdin with Confluent's serializer, for ConfluentSerializersIT.

A line has topic, key and value, and may have: schema, a text to register or look up in place of
the latest; register, false to look it up; and header, true to put the schema's GUID in a header.
For each, it prints what Confluent's deserializer reads back, or the registry's refusal.
"""

import functools
import json
import os
import sys

from confluent_kafka import Producer
from confluent_kafka.schema_registry import (
    SchemaRegistryClient,
    SchemaRegistryError,
    header_schema_id_serializer,
)
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext


def registry():
    """A client with empty caches, so that each call reaches the server."""
    return SchemaRegistryClient({"url": os.environ["WAYFIELD_REGISTRY"]})


@functools.cache
def serializer(schema, register, header):
    conf = {
        "use.latest.version": schema is None,
        "auto.register.schemas": schema is not None and register,
    }
    if header:
        conf["schema.id.serializer"] = header_schema_id_serializer
    return AvroSerializer(registry(), schema, conf=conf)


deserialize = AvroDeserializer(registry())
producer = Producer(
    {
        "bootstrap.servers": os.environ["WAYFIELD_BOOTSTRAP_SERVER"],
        "enable.idempotence": True,
    }
)
for line in map(json.loads, sys.stdin):
    context = SerializationContext(line["topic"], MessageField.VALUE, [])
    serialize = serializer(
        line.get("schema"), line.get("register", True), line.get("header", False)
    )
    try:
        value = serialize(line["value"], context)
    except SchemaRegistryError as refusal:
        print(json.dumps({"refused": refusal.http_status_code}))
        continue
    producer.produce(line["topic"], value, line["key"], headers=context.headers)
    print(json.dumps(deserialize(value, context)))
sys.exit(producer.flush(60))
