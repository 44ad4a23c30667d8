package dev.wayfield.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wayfield.cli.Cli;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.planner.Planner;
import dev.wayfield.planner.intake.Intake;
import dev.wayfield.planner.journal.JournalWriter;
import dev.wayfield.planner.journal.Limit;
import dev.wayfield.planner.journal.Limits;
import dev.wayfield.planner.journal.Partitioning;
import dev.wayfield.planner.keeper.MapKeeper;
import dev.wayfield.planner.store.MemoryStore;
import dev.wayfield.planner.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What each release stored must still open. {@code scripts/make-fixtures} adds a release's. */
class FixturesTest {
  static List<Path> releases() throws IOException {
    try (Stream<Path> folders = Files.list(Path.of("src/test/resources/fixtures"))) {
      return folders.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("releases")
  void itsRecordingExplainsAndVerifies(Path release) throws IOException {
    Path file = release.resolve(FixtureMaker.RECORDING);
    assertThat(Cli.run("explain", file, "--agent", "r17").out())
        .containsSubsequence("'ticket-88'", "UNREACHABLE", "'pallet' over (11,3)", "'ticket-90'");
    try (var recording = Recording.open(file)) {
      assertThat(Cli.run("replay", file, "--verify").out())
          .as("a planner that answers otherwise needs a new Planner.REVISION")
          .startsWith(
              recording.revision() == Planner.REVISION ? "No difference" : "The revision differs");
    }
  }

  @ParameterizedTest
  @MethodSource("releases")
  void itsChangelogsCarryOnTheTripsAndTheTimer(Path release) throws IOException {
    Map<String, List<Map<String, byte[]>>> stores =
        new ObjectMapper()
            .readValue(release.resolve(FixtureMaker.CHANGELOGS).toFile(), new TypeReference<>() {});
    List<Planner> planners =
        stores.get("planner").stream().map(dump -> new Planner(restore(dump))).toList();
    var partitioning = new Partitioning(planners.size(), false);
    List<NextStep> steps = new ArrayList<>();
    JournalWriter journal =
        (partition, entry) ->
            planners.get(partition).apply(entry).forEach(answer -> steps.add(answer.nextStep()));

    var keeper =
        new MapKeeper(
            restore(stores.get("keeper").get(0)),
            partitioning,
            Limits.DEFAULTS,
            MapKeeper.WITHOUT_REGISTRY,
            journal,
            status -> {});
    long now = keeper.nextDeadline();
    MapChange expiry = keeper.onTime(now).orElseThrow();
    keeper.onChange(expiry, 100, now);
    assertThat(steps)
        .extracting(NextStep::getRequest, NextStep::getChange, NextStep::getCost)
        .containsExactlyInAnyOrder(
            tuple("pick-311", "expiry:spill", 9.0), tuple("pick-312", "expiry:spill", 19.0));

    steps.clear();
    // Only the intake that owns the agent knows its trip.
    for (int partition = 0; partition < planners.size(); partition++) {
      new Intake(
              restore(stores.get("intake").get(partition)),
              partitioning,
              partition,
              Limits.DEFAULTS.getInt(Limit.AGENTS),
              journal,
              Intake.Peers.NONE)
          .onPosition(
              new AgentPosition("r17", "floor", new Place(11.0, 3.0, null, null), now, false), now);
    }
    assertThat(steps)
        .extracting(NextStep::getRequest, NextStep::getCost)
        .containsExactly(tuple("pick-311", 8.0));
  }

  private static Store restore(Map<String, byte[]> dump) {
    var store = new MemoryStore();
    dump.forEach(store::put);
    return store;
  }
}
