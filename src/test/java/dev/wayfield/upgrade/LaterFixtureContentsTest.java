package dev.wayfield.upgrade;

import static dev.wayfield.upgrade.StoredRecords.fieldsSet;
import static dev.wayfield.upgrade.StoredRecords.keyKinds;
import static dev.wayfield.upgrade.StoredRecords.recordTypes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.Planner;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.internal.CheckpointPiece;
import dev.wayfield.events.internal.HierarchyStanding;
import dev.wayfield.events.internal.IntakeAgent;
import dev.wayfield.events.internal.IntakeWait;
import dev.wayfield.events.internal.KeeperTimer;
import dev.wayfield.events.internal.KeeperUpload;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.events.internal.OrderStanding;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.events.internal.Relayed;
import dev.wayfield.events.internal.StoredEdit;
import dev.wayfield.events.internal.StoredFleet;
import dev.wayfield.events.internal.StoredHierarchy;
import dev.wayfield.events.internal.StoredMember;
import dev.wayfield.events.internal.StoredOrder;
import dev.wayfield.events.internal.StoredProfiles;
import dev.wayfield.events.internal.StoredProgress;
import dev.wayfield.events.internal.StoredQuery;
import dev.wayfield.events.internal.StoredQueryProgress;
import dev.wayfield.events.internal.StoredTable;
import dev.wayfield.replay.recording.Recording;
import dev.wayfield.state.BufferedStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What the fixtures from 0.2.0 on hold beyond that which {@link FixtureContentsTest} asks for. */
@ParameterizedClass
@MethodSource("dev.wayfield.upgrade.Fixture#afterTheFirst")
class LaterFixtureContentsTest {
  private static final Path FROZEN = Path.of("src/main/resources/dev/wayfield/events/internal");

  /** Fields that no record of a fixture sets. */
  private static final Set<String> UNSET =
      Set.of(
          // It would keep the fleets from being coordinated.
          "Settings.atLeastOnce");

  private final Fixture fixture;
  private final ClusterDump dump;
  private final StoredRecords stored;

  LaterFixtureContentsTest(Fixture fixture) throws IOException {
    this.fixture = fixture;
    dump = ClusterDump.read(fixture.dump());
    stored = new StoredRecords(dump);
  }

  /** Only a heap that is full makes the one other kind, {@code lost}, whose value is empty. */
  @Test
  void theStoresHaveEveryKindOfKey() {
    assertThat(keyKinds(stored.keys("keeper"))).contains("profiles", "forgotten-version");
    assertThat(keyKinds(stored.keys("planner")))
        .contains(
            "profiles",
            "forgotten-version",
            "table-changes",
            "fleet",
            "member",
            "query",
            "query-progress",
            "query-line",
            "hierarchy",
            "order",
            "order-page");
    assertThat(stored.keys("planner"))
        .as("the copy of a map that was edited under a query")
        .contains("frozen/name")
        .anyMatch(key -> key.startsWith("frozen/page/"))
        .anyMatch(key -> key.startsWith("frozen/named/"))
        .anyMatch(key -> key.startsWith("frozen/profiles/"));
    assertThat(List.of(ClusterDump.KEEPER_BACKLOG, "intake", ClusterDump.PLANNER_BACKLOG))
        .allMatch(store -> keyKinds(stored.keys(store)).contains("offset"));
    assertThat(dump.topic(ClusterDump.SNAPSHOTS).get(0).unread()).isNotEmpty();
  }

  /** A release that adds a field to its format fails here until its fixture has that field. */
  @Test
  void everyFieldOfItsFormatIsSetSomewhere() throws IOException {
    int format = BufferedStore.formatOf(dump.stores().get("planner").get(0).get("settings"));
    var parser = new Schema.Parser();
    parser.parse(FROZEN.resolve("format-" + format + ".avsc").toFile());
    Set<String> unset = new TreeSet<>();
    for (Schema type : parser.getTypes().values()) {
      if (type.getType() == Schema.Type.RECORD) {
        type.getFields().forEach(field -> unset.add(type.getName() + "." + field.name()));
      }
    }

    unset.removeAll(fieldsSet(allRecords()));

    assertThat(unset).containsExactlyInAnyOrderElementsOf(UNSET);
  }

  @Test
  void theMapsHaveEveryKindOfOverlay() {
    assertThat(
            stored
                .under("planner", "named/", new StoredEdit())
                .map(each -> each.getEdit().getOp().name()))
        .contains("BLOCK", "COST", "GOAL", "ONE_WAY", "LINK", "ZONE", "SPEED");
  }

  @Test
  void hierarchiesAreEarnedHalfPreparedAndHeld() {
    assertThat(
            stored
                .under("planner", "hierarchy/", new StoredHierarchy())
                .map(StoredHierarchy::getStanding))
        .contains(HierarchyStanding.EARNING, HierarchyStanding.DUE, HierarchyStanding.HELD);
    assertThat(stored.under("planner", "order/", new StoredOrder()))
        .anyMatch(order -> order.getStanding() == OrderStanding.READY)
        .anyMatch(
            order ->
                order.getStanding() == OrderStanding.DISSECTING && !order.getCells().isEmpty());
  }

  @Test
  void membersHoldPlacesInEveryWay() {
    assertThat(stored.under("planner", "member/", new StoredMember()))
        .anyMatch(member -> member.getGranted() > 1)
        .anyMatch(member -> !member.getBehind().isEmpty())
        .anyMatch(member -> !member.getRetained().isEmpty())
        .anyMatch(StoredMember::getHalted);
  }

  @Test
  void theTripsOfOneGoalAreSpreadOverThePlanners() {
    assertThat(new OfflineService(dump).planners())
        .allMatch(
            planner ->
                planner.open().stream()
                    .anyMatch(trip -> "platform".equals(trip.getRequest().getMap())));
  }

  @Test
  void queriesAndATripThatChangesItsPlannerAreOnTheirWay() {
    assertThat(
            stored
                .under("planner", "query/", new StoredQuery())
                .map(each -> each.getQuery().getId()))
        .contains("overtaken", "needs-version");
    assertThat(recordTypes(stored.waitingEntries())).contains("Reported", "HandedOver", "Queried");
  }

  @Test
  void theRecordingHasFleetsQueriesAndAHierarchy() throws IOException {
    try (var recording = Recording.open(fixture.recording())) {
      List<String> keys = new ArrayList<>();
      for (int partition = 0; partition < recording.header().getPartitions(); partition++) {
        recording.startingState(partition).forEach((key, value) -> keys.add(key));
      }
      assertThat(keyKinds(keys)).contains("profiles", "fleet", "member", "hierarchy", "order");
      assertThat(recordTypes(StreamSupport.stream(recording.steps().spliterator(), false)))
          .contains("Reported", "Enlisted", "HandedOver", "Queried", "QueryAnswer", "Reach");
    }
  }

  private Stream<?> allRecords() throws IOException {
    List<Planner> planners = new OfflineService(dump).planners();
    Planner first = planners.get(0);
    List<RecordedStep> steps = new ArrayList<>();
    try (var recording = Recording.open(fixture.recording())) {
      recording.steps().forEach(steps::add);
    }
    return Stream.of(
            steps.stream(),
            first.mapNames().stream().map(first::describe),
            planners.stream().flatMap(planner -> planner.open().stream()),
            planners.stream().map(Planner::settings),
            stored.waitingEntries(),
            stored.parked(ClusterDump.KEEPER_BACKLOG, new MapChanged()),
            stored.unread(ClusterDump.MAP_CHANGES, new MapChange()),
            stored.unread(ClusterDump.RELAY, new Relayed()),
            stored.unread(ClusterDump.CHECKPOINTS, new CheckpointPiece()),
            stored.under("keeper", "timer/", new KeeperTimer()),
            stored.under("keeper", "upload/", new KeeperUpload()),
            stored.under("intake", "agent/", new IntakeAgent()),
            stored.under("intake", "wait/", new IntakeWait()),
            stored.under("planner", "named/", new StoredEdit()),
            stored.under("planner", "profiles/", new StoredProfiles()),
            stored.under("planner", "table/", new StoredTable()),
            stored.under("planner", "order/", new StoredOrder()),
            stored.under("planner", "hierarchy/", new StoredHierarchy()),
            stored.under("planner", "p/", new StoredProgress()),
            stored.under("planner", "fleet/", new StoredFleet()),
            stored.under("planner", "member/", new StoredMember()),
            stored.under("planner", "query/", new StoredQuery()),
            stored.under("planner", "query-progress", new StoredQueryProgress()))
        .flatMap(records -> records);
  }
}
