package dev.wayfield.upgrade;

import static dev.wayfield.upgrade.StoredRecords.fields;
import static dev.wayfield.upgrade.StoredRecords.fieldsSet;
import static dev.wayfield.upgrade.StoredRecords.keyKinds;
import static dev.wayfield.upgrade.StoredRecords.recordTypes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.Planner;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.CheckpointPiece;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.Relayed;
import dev.wayfield.replay.recording.Recording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Each release's fixture holds every stored form, so that {@link FixturesTest} misses none. */
@ParameterizedClass
@MethodSource("dev.wayfield.upgrade.Fixture#all")
class FixtureContentsTest {
  private final Fixture fixture;
  private final ClusterDump dump;
  private final StoredRecords stored;

  FixtureContentsTest(Fixture fixture) throws IOException {
    this.fixture = fixture;
    dump = ClusterDump.read(fixture.dump());
    stored = new StoredRecords(dump);
  }

  @Test
  void theStoresHaveEveryKindOfKey() {
    assertThat(keyKinds(stored.keys("keeper")))
        .contains(
            "partitioning", "version", "definition", "page", "named", "timer", "upload", "part");
    assertThat(keyKinds(stored.keys("intake")))
        .contains("partitioning", "tickets", "agent", "wait");
    assertThat(keyKinds(stored.keys("planner")))
        .contains(
            "settings",
            "handled",
            "version",
            "definition",
            "page",
            "named",
            "slice",
            "table",
            "target",
            "t",
            "p");
    assertThat(stored.keys("planner-backlog"))
        .filteredOn(ClusterDump::isParkedRecord)
        .hasSizeGreaterThan(5);
    assertThat(stored.keys("keeper-backlog"))
        .as("a value in two pieces")
        .anyMatch(key -> key.startsWith("+1/"));
  }

  @Test
  void theStoresHaveEveryKindOfUnfinishedWork() {
    List<Planner> planners = new OfflineService(dump).planners();
    assertThat(planners)
        .as("pending trips")
        .anyMatch(planner -> planner.nextDeadline() <= dump.time());
    assertThat(planners).as("held tables").allMatch(planner -> planner.stats().tables() > 0);
    assertThat(planners.stream().mapToInt(planner -> planner.stats().waitingRequests()).sum())
        .isEqualTo(2);
    assertThat(planners.get(0).mapNames())
        .contains("deck", "field", "floor", "park", "roads", "yard");
    assertThat(stored.keys("keeper"))
        .as("a removed map, changes in parts that are whole, half sent and refused, and timers")
        .contains(
            "version/annex",
            "upload/5/field/field",
            "upload/6/cellar/cellar",
            "upload/5/floor/too-large",
            "timer/5/floor/wet",
            "timer/5/floor/steam")
        .doesNotContain("definition/annex");
  }

  @Test
  void theTripsOfTheFirstStartAreStillOpen() {
    List<Planner> planners = new OfflineService(dump).planners();
    assertThat(planners.stream().mapToInt(planner -> planner.stats().trips()).sum())
        .isGreaterThan(20);
  }

  /** Otherwise {@link UpgradeIT} would begin to fail an hour after the fixture was made. */
  @Test
  void everyTripHasAPositionToComeThatKeepsItFromExpiring() throws IOException {
    var service = new OfflineService(dump);
    List<EventRecord> resume = Transcript.read(fixture.resume()).inputs();
    service.run(List.of());

    assertThat(resume)
        .filteredOn(AgentPosition.class::isInstance)
        .extracting(position -> position.get("agent"))
        .containsAll(
            service.planners().stream()
                .flatMap(planner -> planner.open().stream())
                .map(asked -> asked.getRequest().getAgent())
                .toList());
  }

  @Test
  void theStoredTripsUseEveryOption() {
    Stream<RouteRequest> requests =
        new OfflineService(dump)
            .planners().stream().flatMap(planner -> planner.open().stream()).map(Asked::getRequest);
    assertThat(fieldsSet(requests))
        .containsAll(
            fields(
                "RouteRequest",
                "id tag from to goal chase answer follow minMapVersion algorithm heuristic lookahead arriveWithin radius avoid via snap partial smooth switchMargin"));
  }

  @Test
  void theMapsUseEveryField() {
    Planner planner = new OfflineService(dump).planners().get(0);
    assertThat(fieldsSet(planner.mapNames().stream().map(planner::describe)))
        .containsAll(fields("Grid", "rows moves factors frame"))
        .containsAll(fields("Graph", "nodes edges geographic"))
        .containsAll(fields("Edge", "from to cost oneWay width"))
        .containsAll(fields("Mesh", "vertices polygons"))
        .containsAll(fields("Walkable", "outline holes maxPolygonSize"))
        .containsAll(fields("Place", "x y z node"))
        .containsAll(fields("Area", "places box polygon edges"));
  }

  @Test
  void everyInputHasUnreadRecords() {
    assertThat(dump.inputs())
        .allMatch(topic -> dump.topic(topic).stream().anyMatch(log -> !log.unread().isEmpty()));
    assertThat(recordTypes(stored.unread(ClusterDump.JOURNAL, new JournalEntry())))
        .contains("MapChangeSlice", "Asked", "Moved", "Ended", "TargetMoved");
    assertThat(recordTypes(stored.unread(ClusterDump.RELAY, new Relayed())))
        .contains("AgentPosition", "RouteRequest", "ChaseTraffic", "Asked", "Moved", "Ended");
    assertThat(stored.unread(ClusterDump.CHECKPOINTS, new CheckpointPiece()))
        .anyMatch(piece -> !piece.getValues().isEmpty());
  }

  @Test
  void theRecordingStartsFromCheckpointsAndHasEveryKindOfInput() throws IOException {
    try (var recording = Recording.open(fixture.recording())) {
      List<String> keys = new ArrayList<>();
      for (int partition = 0; partition < recording.header().getPartitions(); partition++) {
        recording.startingState(partition).forEach((key, value) -> keys.add(key));
      }
      assertThat(keyKinds(keys))
          .contains(
              "settings",
              "handled",
              "version",
              "definition",
              "page",
              "named",
              "table",
              "target",
              "t",
              "p");
      assertThat(recordTypes(StreamSupport.stream(recording.steps().spliterator(), false)))
          .contains(
              "MapChanged",
              "MapChangeSlice",
              "Asked",
              "Moved",
              "Ended",
              "TargetMoved",
              "NextStep",
              "FullPath");
    }
  }
}
