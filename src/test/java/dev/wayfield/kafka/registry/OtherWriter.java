package dev.wayfield.kafka.registry;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.wayfield.client.Cluster;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.internal.AvroCodec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;

/** A producer whose schema has one field more than this release's. */
public final class OtherWriter {
  private static final ObjectMapper JSON = new ObjectMapper();

  private OtherWriter() {}

  /**
   * The event's schema, with a field added at the start of one of its records.
   *
   * @param field as in a schema file, but with single quotes
   */
  public static Schema withField(EventRecord event, String recordName, String field)
      throws IOException {
    JsonNode schema = JSON.readTree(PlainSchema.of(event.getSchema()).toString());
    assertThat(insert(schema, recordName, JSON.readTree(field.replace('\'', '"')))).isTrue();
    return new Schema.Parser().parse(schema.toString());
  }

  private static boolean insert(JsonNode node, String recordName, JsonNode field) {
    if (node.has("fields") && node.path("name").asText().equals(recordName)) {
      ((ArrayNode) node.get("fields")).insert(0, field);
      return true;
    }
    return node.valueStream().anyMatch(child -> insert(child, recordName, field));
  }

  /**
   * Registers the schema, and writes the event with it, after {@code edit} has set the new field.
   */
  public static byte[] write(
      Cluster cluster, String topic, Schema schema, EventRecord event, Consumer<GenericRecord> edit)
      throws IOException {
    byte[] own = new AvroCodec<>(event).encode(event);
    GenericRecord record =
        new GenericDatumReader<GenericRecord>(PlainSchema.of(event.getSchema()), schema)
            .read(null, DecoderFactory.get().binaryDecoder(own, null));
    edit.accept(record);
    var body = new ByteArrayOutputStream();
    new GenericDatumWriter<>(schema)
        .write(record, EncoderFactory.get().directBinaryEncoder(body, null));
    return new SchemaId.Serial(RegistryCalls.register(cluster, topic, schema))
        .prefixTo(body.toByteArray());
  }
}
