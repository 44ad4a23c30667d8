package dev.wayfield.interop;

import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.RunningService;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.Status;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.WayfieldService;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Producers that were built on other versions of the schemas, and write with plain Avro. */
@Timeout(300)
class OtherSchemaVersionsIT {
  private static final ObjectMapper JSON = new ObjectMapper();

  @RegisterExtension static final RunningService SERVICE = new RunningService();

  enum Version {
    /** Every record has only the fields that it needs here. */
    OLDER {
      @Override
      void alter(ObjectNode type) {
        var kept = Set.of("agent", "map", "define", "grid", "rows", "at", "from", "to", "x", "y");
        if (type.get("fields") instanceof ArrayNode fields) {
          fields.removeIf(field -> !kept.contains(field.get("name").asText()));
        }
      }
    },
    /** Every record has a new first field, and every enum a new first symbol. */
    NEWER {
      @Override
      void alter(ObjectNode type) {
        if (type.get("fields") instanceof ArrayNode fields) {
          fields.insertObject(0).put("name", "added").put("type", "string").put("default", "text");
        } else if (type.get("symbols") instanceof ArrayNode symbols) {
          symbols.insert(0, "ADDED");
        }
      }
    };

    abstract void alter(ObjectNode type);

    Schema schema(String name) throws IOException {
      JsonNode schema = JSON.readTree(Path.of("schemas", name + ".avsc").toFile());
      alterAll(schema);
      return new Schema.Parser().parse(schema.toString());
    }

    private void alterAll(JsonNode node) {
      node.forEach(this::alterAll);
      if (node instanceof ObjectNode type) {
        alter(type);
      }
    }
  }

  private final Cluster cluster = SERVICE.cluster();

  @ParameterizedTest
  @EnumSource
  void itsMapPositionAndRequestGiveTheRightRoute(Version version) throws Exception {
    String name = version.name();
    var grid = Map.of("rows", List.of("....", ".@@.", "...."));
    var change = Map.of("map", name, "define", Map.of("grid", grid));
    long offset = send(cluster.topics().mapChanges(), version.schema("MapChange"), name, change);
    var position = Map.of("agent", name, "map", name, "at", Map.of("x", 0.0, "y", 2.0));
    send(cluster.topics().agentPositions(), version.schema("AgentPosition"), name, position);

    // The subjects' latest versions are now the producer's, and that must not upset a new start.
    WayfieldService.setUp(cluster, ServiceOptions.DEFAULTS);
    try (var client = WayfieldClient.connect(cluster)) {
      String fields = "'agent':'%s','map':'%s','to':{'x':0,'y':0},'minMapVersion':%d";
      assertThat(client.route(request(fields, name, name, offset + 1)).get().getCost())
          .isEqualTo(2);
    }

    var request = Map.of("agent", name, "map", name, "to", Map.of("x", 3.0, "y", 0.0));
    send(cluster.topics().routeRequests(), version.schema("RouteRequest"), name, request);
    assertThat(paths(name, 2)).extracting(FullPath::getCost).containsExactlyInAnyOrder(2.0, 5.0);
  }

  @Test
  void aSymbolFromTheFutureIsRefusedAndNotMistakenForAnother() throws Exception {
    var place = Map.of("x", 0.0, "y", 0.0);
    var request = Map.of("agent", "a", "map", "m", "from", place, "to", place, "answer", "ADDED");
    send(cluster.topics().routeRequests(), Version.NEWER.schema("RouteRequest"), "a", request);
    FullPath answer = paths("a", 1).get(0);
    assertThat(answer.getStatus()).isEqualTo(Status.INVALID);
    assertThat(answer.getMessage()).contains("answer");
  }

  private List<FullPath> paths(String agent, int count) {
    return Records.await(cluster, cluster.topics().fullPaths(), FullPath.class, agent, count)
        .stream()
        .map(each -> (FullPath) each.event())
        .toList();
  }

  /** Registers the schema, and returns the record's offset. */
  private long send(String topic, Schema schema, String key, Map<String, ?> fields)
      throws Exception {
    int id = Subjects.register(cluster, topic, schema.toString());
    var value = new ByteArrayOutputStream();
    value.write(ByteBuffer.allocate(5).putInt(1, id).array());
    new GenericDatumWriter<>(schema)
        .write(datum(schema, fields), EncoderFactory.get().directBinaryEncoder(value, null));
    try (var producer =
        new KafkaProducer<>(
            cluster.producerSettings(), new StringSerializer(), new ByteArraySerializer())) {
      return producer.send(new ProducerRecord<>(topic, key, value.toByteArray())).get().offset();
    }
  }

  private static Object datum(Schema schema, Object value) {
    return switch (schema.getType()) {
      case UNION -> datum(schema.getTypes().get(1), value);
      case ENUM -> new GenericData.EnumSymbol(schema, value);
      case RECORD -> {
        var record = new GenericRecordBuilder(schema);
        for (var given : ((Map<?, ?>) value).entrySet()) {
          Schema.Field field = schema.getField((String) given.getKey());
          record.set(field, datum(field.schema(), given.getValue()));
        }
        yield record.build();
      }
      default -> value;
    };
  }
}
