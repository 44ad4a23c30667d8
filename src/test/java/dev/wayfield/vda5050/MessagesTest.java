package dev.wayfield.vda5050;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.SharedData;
import dev.wayfield.vda5050.message.LogText;
import dev.wayfield.vda5050.message.MessageParser;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the bridge makes of what it is sent, and that the tests' own check of messages works. */
class MessagesTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String TOPIC = "uagv/v2/Model/v/state";

  private final SimpleMeterRegistry registry = new SimpleMeterRegistry();
  private final BridgeMetrics metrics = new BridgeMetrics(registry);
  private final MqttInbox inbox = new MqttInbox(metrics, new BadMessageLog(metrics));

  /** All that a vehicle and the bridge say to each other on a trip with an action. */
  static List<ModelSite.Message> conversation(String version) {
    var site = new ModelSite(0, 0.5);
    ModelVehicle vehicle = site.add("v", version, "A1");
    site.run(500);
    site.send(ExampleHall.actions("v", "t", "pick"));
    site.send(ExampleHall.trip("v", "t", "A3", 3));
    site.runUntil(() -> !site.results.isEmpty());
    return Stream.concat(site.radios.get(vehicle).states.stream(), site.published.stream())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.0.0", "2.1.0", "3.0.0"})
  void theOfficialSchemasPassBothSidesAndCatchAFault(String version) {
    SharedData.path("vda5050");
    for (ModelSite.Message message : conversation(version)) {
      OfficialSchemas.check(version, message.topic(), message.payload());
      assertThatThrownBy(
              () ->
                  OfficialSchemas.check(
                      version,
                      message.topic(),
                      message.payload().replace("serialNumber", "serial")))
          .hasMessageContaining("serialNumber");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          version            | "1.1.0"                                                | version 1.1.0 is not 2.x or 3.x
          driving            | "no"                                                   | driving must be true or false
          nodeStates         | null                                                   | nodeStates must be an array
          nodeStates         | [{"nodeId":"A2"}]                                      | sequenceId must be a whole number from 0
          lastNodeSequenceId | -2                                                     | lastNodeSequenceId must be a whole number from 0
          orderUpdateId      | 1.5                                                    | orderUpdateId must be a whole number from 0
          safetyState        | {}                                                     | eStop must be text of up to 1,000 characters
          agvPosition        | {"positionInitialized":true,"x":1e300,"y":0,"mapId":""} | x must be in metres
          """)
  void aStateThatSafetyCannotRestOnIsRefused(String field, String value, String reason)
      throws IOException {
    byte[] state = state().set(field, JSON.readTree(value)).toString().getBytes(UTF_8);
    assertThatThrownBy(() -> MessageParser.parse(TOPIC, state)).hasMessage(reason);
  }

  @Test
  void badMessagesAreCountedAndAFloodPushesOutOnlyItsSenders() throws IOException {
    String state = state().toString();
    add("uagv/v2/Model/quiet/state", state);
    for (String bad :
        List.of(
            "{",
            "[]",
            "[".repeat(100_000),
            state + "x",
            state.replace("{\"headerId", "{\"driving\":true,\"headerId"))) {
      add(TOPIC, bad);
    }
    add("uagv/v2/Model/a\nb/state", state);
    add(TOPIC, state + " ".repeat(MessageParser.MAX_BYTES));
    for (int i = 0; i < 100; i++) {
      add(TOPIC, state);
    }
    inbox.add("uagv/v2/Model/retained/state", ByteBuffer.wrap(state.getBytes(UTF_8)), true);

    assertThat(inbox.take().stream().map(arrival -> arrival.address().serial()))
        .hasSize(1 + MqttInbox.MAX_PER_VEHICLE)
        .containsOnly("quiet", "v");
    assertThat(
            registry
                .get("wayfield.vda5050.bad.messages")
                .tag("reason", "malformed")
                .counter()
                .count())
        .isEqualTo(6);
    assertThat(
            registry
                .get("wayfield.vda5050.bad.messages")
                .tag("reason", "oversized")
                .counter()
                .count())
        .isEqualTo(1);
    assertThat(metrics.dropped.count()).isEqualTo(100 - MqttInbox.MAX_PER_VEHICLE);
  }

  @Test
  void namesStayText() {
    String name = "$1 {manufacturer} \"%s\" \\ <b>ü";
    var site = new ModelSite(0, 0.5);
    site.add(name, "2.1.0", "A1");
    site.run(500);
    site.send(ExampleHall.trip(name, "t", "A2", 0));
    site.runUntil(() -> site.hasArrived("t"));
    assertThat(LogText.quote("a\"\n\u001b[2J")).isEqualTo("\"a\\\"\\n\\u001B[2J\"");
  }

  @Test
  void twoVehiclesNeverShareAnAgent() throws Exception {
    var site = new ModelSite(0, 0.5);
    byte[] state = state().toString().getBytes(UTF_8);
    site.fromAnyone(TOPIC, state);
    assertThatThrownBy(() -> site.fromAnyone("uagv/v2/Other/v/state", state))
        .hasMessage("another vehicle is the agent v");
  }

  /**
   * A bridge must read what an earlier release stored. After a change of format, keep this file
   * too.
   */
  @Test
  void theStoredRecordHasNotChanged() throws IOException {
    var site = new ModelSite(0, 0.5);
    site.add("v", "2.1.0", "A1");
    site.run(500);
    site.send(ExampleHall.actions("v", "later", "pick"));
    site.send(ExampleHall.trip("v", "first", "A1", 3));
    site.send(ExampleHall.trip("v", "t", "A3", 3));
    site.run(1_000);
    JsonNode frozen = JSON.readTree(MessagesTest.class.getResource("record-1.json").openStream());
    assertThat(keysOf(JSON.readTree(site.store.get("Model/v")))).isEqualTo(keysOf(frozen));
  }

  private static Set<String> keysOf(JsonNode json) {
    Set<String> keys = new TreeSet<>();
    json.properties().forEach(field -> keys.add(field.getKey()));
    json.forEach(child -> keys.addAll(keysOf(child)));
    return keys;
  }

  private void add(String topic, String payload) {
    inbox.add(topic, ByteBuffer.wrap(payload.getBytes(UTF_8)), false);
  }

  private static ObjectNode state() throws IOException {
    return (ObjectNode) JSON.readTree(conversation("2.0.0").get(0).payload());
  }
}
