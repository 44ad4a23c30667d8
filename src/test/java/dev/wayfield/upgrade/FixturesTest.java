package dev.wayfield.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wayfield.cli.Cli;
import dev.wayfield.engine.Planner;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.replay.playback.Replay;
import dev.wayfield.replay.recording.Recording;
import dev.wayfield.upgrade.ClusterDump.Log;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Today's state machines open what each release stored, and answer as that release did. */
class FixturesTest {
  /**
   * Release 0.1.0 also has the recording and changelogs of {@code docs/examples/incident.jsonl}.
   */
  private static final Path INCIDENT = Fixture.of("0.1.0").folder();

  static List<Path> recordings() throws IOException {
    return Stream.concat(
            Stream.of(INCIDENT.resolve("recording.avro")),
            Fixture.all().stream().map(Fixture::recording))
        .toList();
  }

  static List<Fixture> ofThisRevision() throws IOException {
    List<Fixture> fixtures = new ArrayList<>();
    for (Fixture fixture : Fixture.all()) {
      try (var recording = Recording.open(fixture.recording())) {
        if (recording.revision() == Planner.REVISION) {
          fixtures.add(fixture);
        }
      }
    }
    return fixtures;
  }

  @ParameterizedTest
  @MethodSource("recordings")
  void aRecordingReplaysWithTheSameStatusesAndExactCosts(Path file) throws IOException {
    List<String> recorded = new ArrayList<>();
    List<String> replayed = new ArrayList<>();
    try (var recording = Recording.open(file)) {
      new Replay(recording)
          .steps()
          .forEach(
              step -> {
                recorded.addAll(outcomes(step.recorded()));
                replayed.addAll(
                    outcomes(Replay.asRecorded(0, 0, step.recorded().getEntry(), step.answers())));
              });
      assertThat(recording.damage()).isNull();
    }
    // A revision may serve pending trips in another order. Each outcome has its request and seq.
    assertThat(replayed).hasSizeGreaterThan(20).containsExactlyInAnyOrderElementsOf(recorded);
  }

  /**
   * Answers are left out only when a new revision is meant to change them. That is so on the mesh
   * {@code deck}, where a box now takes less. That release gave no lengths.
   */
  @ParameterizedTest
  @ValueSource(strings = {"recording.avro", "from-checkpoint.avro"})
  void aRecordingOfTheFirstReleaseReplaysByteForByte(String name) throws IOException {
    try (var recording = Recording.open(INCIDENT.resolve(name))) {
      new Replay(recording)
          .steps()
          .forEach(
              step -> {
                RecordedStep replayed =
                    Replay.asRecorded(0, 0, step.recorded().getEntry(), step.answers());
                replayed.getNextSteps().forEach(answer -> answer.setLength(null));
                replayed.getFullPaths().forEach(answer -> answer.setLength(null));
                assertThat(encoded(replayed))
                    .as("the answers to %s", step.recorded())
                    .isEqualTo(encoded(step.recorded()));
              });
    }
  }

  /** So a change that alters an answer fails here, until it raises {@link Planner#REVISION}. */
  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("ofThisRevision")
  void aReleaseOfThisRevisionIsAnsweredByteForByte(Fixture fixture) throws IOException {
    Cli.Result replayed = Cli.run("replay", fixture.recording(), "--verify");
    assertThat(replayed.out()).as(replayed.err()).startsWith("No difference");

    Transcript released = Transcript.read(fixture.resume());
    var service = new OfflineService(ClusterDump.read(fixture.dump()));
    assertThat(service.run(released.inputs()).events())
        .map(EventJson::format)
        .containsExactlyElementsOf(released.events().stream().map(EventJson::format).toList());
  }

  @ParameterizedTest
  @MethodSource("dev.wayfield.upgrade.Fixture#all")
  void aStoppedClusterCarriesOnWithTheSameStatusesAndExactCosts(Fixture fixture)
      throws IOException {
    ClusterDump dump = ClusterDump.read(fixture.dump());
    KeptGrants grants = KeptGrants.in(dump);
    grants.assertKeptBy(carryOn(dump, Transcript.read(fixture.resume())).events());
    // This start finds stores in which today's values lie among the release's.
    carryOn(dump.at(dump.time() + Fixture.PAUSE.toMillis()), Transcript.read(fixture.later()));
  }

  @Test
  void theIncidentIsExplained() {
    assertThat(Cli.run("explain", INCIDENT.resolve("recording.avro"), "--agent", "r17").out())
        .containsSubsequence("'ticket-88'", "UNREACHABLE", "'pallet' over (11,3)", "'ticket-90'");
  }

  @Test
  void theIncidentsChangelogsCarryOnTheTripsAndTheTimer() throws IOException {
    var service = new OfflineService(incidentCluster());
    service.advance(Duration.ofMinutes(11));
    var position =
        EventJson.parse(
            """
        {"type":"position","agent":"r17","map":"floor","at":{"x":11,"y":3}}""");

    assertThat(service.run(List.of(position)).events())
        .filteredOn(NextStep.class::isInstance)
        .map(NextStep.class::cast)
        .extracting(NextStep::getRequest, NextStep::getChange, NextStep::getCost)
        .containsExactlyInAnyOrder(
            tuple("pick-311", "expiry:spill", 9.0),
            tuple("pick-312", "expiry:spill", 19.0),
            tuple("pick-311", null, 8.0));
  }

  /** Asserts the release's outcomes, and returns today's answers. */
  private static Transcript carryOn(ClusterDump dump, Transcript released) {
    var service = new OfflineService(dump);
    Transcript today = service.run(released.inputs());
    assertThat(today.outcomes()).containsExactlyElementsOf(released.outcomes());
    assertThat(service.planners()).allMatch(planner -> planner.stats().faults() == 0);
    return today;
  }

  /** The changelogs, with no backlogs and no unread records, at the time of the recording. */
  private static ClusterDump incidentCluster() throws IOException {
    SortedMap<String, List<SortedMap<String, byte[]>>> stores =
        new ObjectMapper()
            .readValue(INCIDENT.resolve("changelogs.json").toFile(), new TypeReference<>() {});
    int partitions = stores.get("planner").size();
    for (String backlog : List.of("keeper-backlog", "planner-backlog")) {
      stores.put(
          backlog,
          Stream.<SortedMap<String, byte[]>>generate(TreeMap::new).limit(partitions).toList());
    }
    SortedMap<String, List<Log>> topics = new TreeMap<>();
    ClusterDump.INPUTS.forEach(
        topic -> topics.put(topic, Stream.generate(Log::new).limit(partitions).toList()));
    // The next change must get a version above those in the stores.
    topics
        .get(ClusterDump.MAP_CHANGES)
        .get(0)
        .consumed()
        .add(new ClusterDump.Message(98, null, new byte[0], Map.of()));
    try (var recording = Recording.open(INCIDENT.resolve("recording.avro"))) {
      return new ClusterDump(recording.firstTime(), new TreeMap<>(), topics, stores);
    }
  }

  private static List<String> outcomes(RecordedStep step) {
    return answers(step).filter(Transcript::isCertain).map(Transcript::outcome).toList();
  }

  private static List<String> encoded(RecordedStep step) {
    return answers(step)
        .filter(answer -> !"deck".equals(answer.get("map")))
        .map(answer -> HexFormat.of().formatHex(new AvroCodec<>(answer).encode(answer)))
        .toList();
  }

  private static Stream<EventRecord> answers(RecordedStep step) {
    return Stream.of(step.getNextSteps(), step.getFullPaths(), step.getQueryAnswers())
        .flatMap(List::stream);
  }
}
