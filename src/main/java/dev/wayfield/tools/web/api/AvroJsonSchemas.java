package dev.wayfield.tools.web.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.Set;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Describes the JSON form of Avro records in JSON Schema, so that the two cannot drift apart. */
final class AvroJsonSchemas {
  private static final String REFERENCES = "#/components/schemas/";

  private final ObjectNode schemas;
  private final Set<String> added = new HashSet<>();

  /** Adds to the schemas of an OpenAPI document. What one of them already says is kept. */
  AvroJsonSchemas(ObjectNode schemas) {
    this.schemas = schemas;
  }

  /** Adds a record or an enum under its name, with all that it refers to. */
  void add(Schema named) {
    if (!added.add(named.getName())) {
      return;
    }
    ObjectNode json = schemas.withObjectProperty(named.getName());
    describe(json, named.getDoc());
    if (named.getType() == Schema.Type.ENUM) {
      named.getEnumSymbols().forEach(json.put("type", "string").putArray("enum")::add);
      return;
    }
    ObjectNode properties = json.put("type", "object").withObjectProperty("properties");
    for (Schema.Field field : named.getFields()) {
      ObjectNode property = of(field.schema());
      describe(property, field.doc());
      properties.set(field.name(), property);
      if (!field.hasDefaultValue()) {
        json.withArrayProperty("required").add(field.name());
      } else if (!JsonProperties.NULL_VALUE.equals(field.defaultVal())) {
        // A reply leaves out what is at its default, so a client must know it.
        property.putPOJO("default", field.defaultVal());
      }
    }
  }

  private ObjectNode of(Schema schema) {
    ObjectNode json = schemas.objectNode();
    return switch (schema.getType()) {
      case RECORD, ENUM -> {
        add(schema);
        yield json.put("$ref", REFERENCES + schema.getName());
      }
      case UNION -> orNull(of(schema.getTypes().get(1)));
      case ARRAY -> json.put("type", "array").set("items", of(schema.getElementType()));
      case STRING -> json.put("type", "string");
      case BYTES -> json.put("type", "string").put("contentEncoding", "base64");
      case BOOLEAN -> json.put("type", "boolean");
      case INT -> json.put("type", "integer").put("format", "int32");
      case LONG -> json.put("type", "integer").put("format", "int64");
      case DOUBLE -> json.put("type", "number").put("format", "double");
      default -> throw new IllegalStateException(schema + " has no JSON form");
    };
  }

  /** Every union in an event is null and one other type. */
  private static ObjectNode orNull(ObjectNode json) {
    if (json.has("type")) {
      return json.set("type", json.arrayNode().add(json.get("type")).add("null"));
    }
    ObjectNode either = json.objectNode();
    either.putArray("anyOf").add(json).addObject().put("type", "null");
    return either;
  }

  private static void describe(ObjectNode json, @Nullable String doc) {
    if (doc != null) {
      json.put("description", doc);
    }
  }
}
