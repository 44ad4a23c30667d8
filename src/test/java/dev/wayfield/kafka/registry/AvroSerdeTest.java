package dev.wayfield.kafka.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Area;
import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.tools.embedded.DevelopmentRegistry;
import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AvroSerdeTest {
  private static final AgentPosition GONE = Positions.of("r1", null, null, null, true);

  /** By Avro's specification: the string "r1", three null branches, and true. */
  private static final String GONE_BODY = "04723100000001000000";

  @TempDir Path folder;
  private DevelopmentRegistry registry;

  @BeforeEach
  void startRegistry() throws Exception {
    registry = DevelopmentRegistry.start(0, folder.resolve("schemas.json"));
  }

  @AfterEach
  void stopRegistry() {
    registry.close();
  }

  private RegistryClient client(boolean registers, boolean usesLatest) {
    return new RegistryClient(
        Map.of(
            "schema.registry.url",
            registry.url(),
            "max.retries",
            0,
            "http.read.timeout.ms",
            60_000,
            "auto.register.schemas",
            registers,
            "use.latest.version",
            usesLatest));
  }

  private AvroSerde<AgentPosition> serde() {
    return new AvroSerde<>(client(true, false), AgentPosition.class);
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits);
  }

  @Test
  void namesTheFieldThatMayNotBeNull() {
    assertRefuses(request -> request.setAgent(null), "RouteRequest.agent is required, but is null");
    assertRefuses(
        request -> request.setAnswer(null), "RouteRequest.answer is required, but is null");
    assertRefuses(request -> request.setVia(null), "RouteRequest.via is required, but is null");
    assertRefuses(
        request -> request.setVia(Collections.singletonList(null)),
        "RouteRequest.via holds a null");
    assertRefuses(request -> request.setAvoid(new Area()), "Area.places is required, but is null");
  }

  private void assertRefuses(Consumer<RouteRequest> spoil, String message) {
    RouteRequest request = RouteRequest.newBuilder().setAgent("r1").build();
    spoil.accept(request);
    var serializer = new AvroSerde<>(client(true, false), RouteRequest.class).serializer();

    assertThatThrownBy(() -> serializer.serialize("requests", request))
        .isInstanceOf(NullPointerException.class)
        .hasMessage(message);
  }

  @Test
  void writesTheWireFormatAndKeepsNull() {
    assertThat(serde().serializer().serialize("t", GONE)).isEqualTo(hex("0000000001" + GONE_BODY));
    assertThat(serde().serializer().serialize("t", null)).isNull();
    assertThat(serde().deserializer().deserialize("t", null)).isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "MapChange",
        "AgentPosition",
        "RouteRequest",
        "NextStep",
        "FullPath",
        "MapStatus",
        "DeadLetter"
      })
  void registersJustWhatTheSchemaFileSays(String name) throws Exception {
    var type = Class.forName("dev.wayfield.events." + name).asSubclass(EventRecord.class);
    new AvroSerde<>(client(true, false), type).register("t");
    Schema file = new Schema.Parser().parse(new File("schemas/" + name + ".avsc"));
    assertThat(client(false, false).idForWriting("t-value", file)).isEqualTo(1);
  }

  @Test
  void readsAnIdOrAGuidFromThePrefixOrTheLastHeader() throws Exception {
    serde().register("t");
    byte[] text = PlainSchema.of(GONE.getSchema()).toString().getBytes(UTF_8);
    String guid = "01" + HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(text));
    for (String id : new String[] {"0000000001", guid}) {
      var headers =
          new RecordHeaders().add("__value_schema_id", hex("ff")).add("__value_schema_id", hex(id));
      assertThat(serde().deserializer().deserialize("t", hex(id + GONE_BODY))).isEqualTo(GONE);
      assertThat(serde().deserializer().deserialize("t", headers, hex(GONE_BODY))).isEqualTo(GONE);
    }
  }

  @Test
  void resolvesOlderAndNewerWriters() {
    var older = SchemaBuilder.record("AgentPosition").fields().requiredString("agent").endRecord();
    var newer =
        SchemaBuilder.record("dev.wayfield.events.AgentPosition")
            .fields()
            .requiredInt("battery")
            .requiredString("agent")
            .requiredBoolean("gone")
            .endRecord();
    client(true, false).idForWriting("older", older);
    client(true, false).idForWriting("newer", newer);
    assertThat(serde().deserializer().deserialize("t", hex("0000000001" + "047231")))
        .isEqualTo(Positions.of("r1", null, null, null, false));
    assertThat(serde().deserializer().deserialize("t", hex("0000000002" + "0e" + "047231" + "01")))
        .isEqualTo(GONE);
  }

  @ParameterizedTest
  @CsvSource({
    "'', wire format",
    "7b7d, wire format",
    "000000, wire format",
    "00ffffffff00, wire format",
    "0000000063, does not know schema id 99",
    "0000000001047231, cut short",
    "0000000001feffffff07, cut short",
    "00000000010472310000000100000000, bytes follow",
    "0000000002047231, describes a MapStatus"
  })
  void saysWhyARecordIsUnreadable(String value, String reason) {
    serde().register("t");
    new AvroSerde<>(client(true, false), MapStatus.class).register("other");
    assertThatThrownBy(() -> serde().deserializer().deserialize("t", hex(value)))
        .isInstanceOf(UnreadableRecordException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void aDamagedBodyIsReadOrUnreadableAndNothingElse() {
    AvroSerde<AgentPosition> serde = serde();
    byte[] whole =
        serde
            .serializer()
            .serialize("t", Positions.of("r1", "floor", Places.of(1.0, 2.0, null, "n"), 5L, false));
    int refused = 0;
    for (long seed = 0; seed < 2000; seed++) {
      var random = new SplittableRandom(seed);
      byte[] damaged = Arrays.copyOf(whole, whole.length - random.nextInt(2));
      damaged[5 + random.nextInt(damaged.length - 5)] = (byte) random.nextInt();
      try {
        assertThat(serde.deserializer().deserialize("t", damaged)).as("seed %d", seed).isNotNull();
      } catch (UnreadableRecordException e) {
        refused++;
      }
    }
    assertThat(refused).isBetween(1000, 1999);
  }

  @Test
  void aRecordThatMetAnOutageIsReadAfterIt() throws Exception {
    byte[] value = serde().serializer().serialize("t", GONE);
    var reader = serde().deserializer();
    int port = URI.create(registry.url()).getPort();
    registry.close();
    assertThatThrownBy(() -> reader.deserialize("t", value))
        .isInstanceOf(RegistryUnavailableException.class);
    registry = DevelopmentRegistry.start(port, folder.resolve("schemas.json"));
    assertThat(reader.deserialize("t", value)).isEqualTo(GONE);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void withoutAutoRegistrationItUsesOnlyWhatIsThere(boolean usesLatest) {
    var careful = new AvroSerde<>(client(false, usesLatest), AgentPosition.class);
    assertThatThrownBy(() -> careful.register("t")).isInstanceOf(SchemaRefusedException.class);
    client(true, false).idForWriting("u-value", Schema.create(Schema.Type.INT));
    assertThatThrownBy(() -> careful.register("u")).isInstanceOf(SchemaRefusedException.class);
    serde().register("t");
    assertThat(careful.serializer().serialize("t", GONE)).isEqualTo(hex("0000000002" + GONE_BODY));
  }

  @Test
  void namesARequiredFieldThatIsNull() {
    var nameless = Positions.of(null, "floor", null, null, false);
    assertThatNullPointerException()
        .isThrownBy(() -> serde().serializer().serialize("t", nameless))
        .withMessageContaining("AgentPosition.agent");

    var requests = new AvroSerde<>(client(true, false), RouteRequest.class).serializer();
    Area avoid = Area.newBuilder().setEdges(List.of(new EdgeRef("a", null, null))).build();
    RouteRequest request = RouteRequest.newBuilder().setAgent("a").setAvoid(avoid).build();
    assertThatNullPointerException()
        .isThrownBy(() -> requests.serialize("r", request))
        .withMessageContaining("EdgeRef.to");
    request.setAvoid(null);
    request.setVia(Collections.singletonList(null));
    assertThatNullPointerException()
        .isThrownBy(() -> requests.serialize("r", request))
        .withMessageContaining("RouteRequest.via");
  }

  @Test
  void aFloodOfOneUnknownIdCostsFewCalls() throws Exception {
    try (var server = new FakeServer(call -> new FakeServer.Reply(404, "{\"error_code\":40403}"))) {
      var reader =
          new AvroSerde<>(
                  new RegistryClient(Map.of("schema.registry.url", server.url())),
                  AgentPosition.class)
              .deserializer();
      for (int record = 0; record < 2_000; record++) {
        assertThatThrownBy(() -> reader.deserialize("t", hex("0000000063")))
            .isInstanceOf(UnreadableRecordException.class);
      }
      assertThat(server.calls).hasSizeLessThan(1_000);
    }
  }
}
