package dev.wayfield.streams.topology;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.closure;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.EventSerdes;
import dev.wayfield.deployment.InternalNames;
import dev.wayfield.events.Cause;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.events.internal.ChaseTraffic;
import dev.wayfield.events.internal.EndReason;
import dev.wayfield.events.internal.Ended;
import dev.wayfield.events.internal.IntakeChase;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.events.internal.Relayed;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.WayfieldService;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.avro.specific.SpecificData;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.TopologyTestDriver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The topology as a program would embed it, with its own serdes, on a clock that the test moves.
 */
class ServiceTopologyTest {
  private final ServiceOptions options =
      ServiceOptions.DEFAULTS
          .withPartitions(1)
          .withLimit("grid-cells", 12)
          .withLimit("via", 0)
          .withLimit("request-bytes", 200);
  private final Cluster cluster =
      Cluster.at("localhost:1", "http://localhost:1").withSerdes(new BareAvro());
  private TopologyTestDriver driver;

  @BeforeEach
  void start(@TempDir Path state) {
    var settings = new Properties();
    Cluster withState = cluster.withSettings(Map.of("state.dir", state.toString()));
    settings.putAll(WayfieldService.streamsSettings(withState, options));
    driver = new TopologyTestDriver(WayfieldService.topology(cluster, options), settings);
  }

  @AfterEach
  void stop() {
    driver.close();
  }

  @Test
  void hasATaskForEachStateMachine() {
    assertThat(WayfieldService.topology(cluster, options).describe().subtopologies()).hasSize(3);
  }

  @Test
  void optionsThatLeaveThePartitionsOpenAreRefusedByName() {
    ServiceOptions open = ServiceOptions.DEFAULTS;
    assertThatThrownBy(() -> WayfieldService.topology(cluster, open))
        .hasMessageContaining("partitions");
    assertThatThrownBy(() -> WayfieldService.streamsSettings(cluster, open))
        .hasMessageContaining("partitions");
  }

  @Test
  void timersFireWithNoInput() {
    send(cluster.topics().mapChanges(), change("'map':'m'," + RING));
    send(cluster.topics().mapChanges(), change("'map':'m'," + closure("door", 60_000)));
    String request = "'agent':'%s','map':'m','to':{'x':3,'y':0}";
    send(cluster.topics().routeRequests(), request(request, "lost"));
    send(
        cluster.topics().routeRequests(),
        request(request + ",'from':{'x':0,'y':0},'follow':true", "trip"));
    assertThat(pathsAfter(Duration.ofSeconds(29)))
        .extracting(FullPath::getCost)
        .containsExactly(7.0);

    assertThat(pathsAfter(Duration.ofSeconds(1)))
        .extracting(FullPath::getAgent, FullPath::getStatus, FullPath::getCause)
        .containsExactly(tuple("lost", Status.EXPIRED, Cause.TIMER));
    assertThat(pathsAfter(Duration.ofSeconds(30)))
        .extracting(FullPath::getChange, FullPath::getCost)
        .containsExactly(tuple("expiry:door", 3.0));
    assertThat(pathsAfter(Duration.ofHours(1)))
        .extracting(FullPath::getAgent, FullPath::getStatus)
        .containsExactly(tuple("trip", Status.EXPIRED));
  }

  @Test
  void aMemberIsNotSilentForTheTimeThatItsPlannerWasBehind() {
    String trip =
        "'agent':'%s','map':'m','from':{'x':%d,'y':0},'to':{'x':5,'y':0},'follow':true,'coordinated':true";
    send(cluster.topics().mapChanges(), change("'map':'m','define':{'grid':{'rows':['......']}}"));
    long written = System.currentTimeMillis();
    driver.advanceWallClockTime(Duration.ofMinutes(1));
    send(
        InternalNames.journal(cluster),
        new JournalEntry(written, new Asked(-1L, request(trip, "front", 1), null, null)));
    send(cluster.topics().routeRequests(), request(trip, "back", 0));

    assertThat(messagesWithin(9)).isEmpty();
    assertThat(messagesWithin(30))
        .containsExactly("front has stopped moving, and there is no way round");
  }

  @Test
  void theLimitsReachAllThreeStateMachines() {
    driver.advanceWallClockTime(Duration.ofSeconds(1));
    send(
        cluster.topics().mapChanges(),
        change("'map':'m','define':{'grid':{'rows':['%s']}}", ".".repeat(13)));
    send(cluster.topics().routeRequests(), request("'agent':'%s'", "a".repeat(200)));
    send(
        cluster.topics().routeRequests(),
        request("'agent':'a','map':'m','goal':'g','via':[{'x':0,'y':0}]"));

    assertThat(only(cluster.topics().mapStatus(), MapStatus.class).getMessage())
        .contains("grid-cells");
    assertThat(only(cluster.topics().deadLetters(), DeadLetter.class).getReason())
        .contains("request-bytes");
    assertThat(only(cluster.topics().fullPaths(), FullPath.class).getMessage())
        .contains("--limit via");
  }

  @Test
  void senselessRecordsOnTheRelayStopNothing() {
    String relay = InternalNames.relay(cluster);
    var untimed = Positions.of("a", "m", Places.at(0.0, 0.0), null, false);
    send(relay, new Relayed(untimed));
    send(relay, new Relayed(untimed));
    var ended = new Ended(1L, EndReason.GONE, null, null);
    send(relay, new Relayed(new ChaseTraffic(new IntakeChase("m", "a"), 7, ended)));
    send(cluster.topics().mapChanges(), change("'map':'m'," + RING));
    send(cluster.topics().routeRequests(), request("'agent':'a','map':'m','to':{'x':3,'y':0}"));

    assertThat(only(cluster.topics().deadLetters(), DeadLetter.class).getReason())
        .isEqualTo("there is no planner 7");
    assertThat(only(cluster.topics().fullPaths(), FullPath.class).getCost()).isEqualTo(3);
  }

  @Test
  void aRecordWithNoTimestampIsNotDropped() {
    var untimed = new ConsumerRecord<Object, Object>("topic", 0, 0, null, null);
    assertThat(untimed.timestamp()).isNegative();
    assertThat(ServiceTopology.safeTimestamp(untimed, -1)).isNotNegative();
  }

  private <T extends EventRecord> void send(String topic, T event) {
    var codec = new AvroCodec<>(event);
    driver
        .<String, T>createInputTopic(
            topic, new StringSerializer(), (to, value) -> codec.encode(value))
        .pipeInput(event);
  }

  private <T extends EventRecord> T only(String topic, Class<T> type) {
    return driver
        .createOutputTopic(topic, new StringDeserializer(), cluster.serde(type).deserializer())
        .readValue();
  }

  private List<String> messagesWithin(int seconds) {
    for (int i = 0; i < seconds; i++) {
      driver.advanceWallClockTime(Duration.ofSeconds(1));
    }
    return driver
        .createOutputTopic(
            cluster.topics().nextSteps(),
            new StringDeserializer(),
            cluster.serde(NextStep.class).deserializer())
        .readValuesToList()
        .stream()
        .map(NextStep::getMessage)
        .filter(Objects::nonNull)
        .toList();
  }

  private List<FullPath> pathsAfter(Duration time) {
    driver.advanceWallClockTime(time);
    return driver
        .createOutputTopic(
            cluster.topics().fullPaths(),
            new StringDeserializer(),
            cluster.serde(FullPath.class).deserializer())
        .readValuesToList();
  }

  private static final class BareAvro implements EventSerdes {
    @Override
    public <T extends EventRecord> Serde<T> forType(Class<T> type) {
      var codec = new AvroCodec<>(type.cast(SpecificData.newInstance(type, null)));
      return Serdes.serdeFrom(
          (topic, value) -> codec.encode(value), (topic, bytes) -> codec.decode(bytes));
    }
  }
}
