package dev.wayfield.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.EventJson;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.events.internal.Settings;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A planner that is restored from its store answers as one that never stopped: nothing that is
 * merely cached may decide an answer.
 */
class DeterminismTest {
  private static final int SEEDS = Integer.getInteger("wayfield.determinism.seeds", 10);
  private static final int EVENTS = 150;

  private record Log(Settings settings, List<EventRecord> events) {}

  @ParameterizedTest(name = "on meshes: {0}")
  @ValueSource(booleans = {false, true})
  void restoringAfterEveryEventOrEntryChangesNoByte(boolean onMeshes) {
    for (long seed = 0; seed < SEEDS; seed++) {
      Log log = randomLog(seed, onMeshes);
      if (differs(log)) {
        List<EventRecord> fewest =
            Shrinker.shrink(log.events(), some -> differs(new Log(log.settings(), some)));
        var shrunk = new Log(log.settings(), fewest);
        String story =
            "seed " + seed + ", with " + log.settings() + ":\n" + CheckedRun.lines(fewest) + "\n";
        assertThat(restoredAfterEveryEvent(shrunk))
            .as("%s", story)
            .isEqualTo(straightThrough(shrunk));
        assertThat(restoredAfterEveryEntry(shrunk))
            .as("%s", story)
            .isEqualTo(straightThrough(shrunk));
        throw new AssertionError("runs differ only at times, " + story);
      }
    }
  }

  private static boolean differs(Log log) {
    List<String> expected = straightThrough(log);
    return !restoredAfterEveryEvent(log).equals(expected)
        || !restoredAfterEveryEntry(log).equals(expected);
  }

  private static List<String> straightThrough(Log log) {
    var service = new LocalService(log.settings());
    return answers(log, service, () -> {});
  }

  private static List<String> restoredAfterEveryEvent(Log log) {
    var service = new LocalService(log.settings());
    return answers(log, service, service.run::restart);
  }

  private static List<String> restoredAfterEveryEntry(Log log) {
    var service = new LocalService(log.settings());
    service.run.afterEachEntry((entry, answers) -> service.run.restartPlanner());
    return answers(log, service, () -> {});
  }

  /** Each output as JSON, which is for people, and as its Avro body, which is what counts. */
  private static List<String> answers(Log log, LocalService service, Runnable afterEvent) {
    List<String> answers = new ArrayList<>();
    for (EventRecord event : log.events()) {
      for (EventRecord output : service.send(event)) {
        byte[] body = new AvroCodec<>(output).encode(output);
        answers.add(EventJson.format(output) + " " + Base64.getEncoder().encodeToString(body));
      }
      afterEvent.run();
    }
    return answers;
  }

  private static Log randomLog(long seed, boolean onMeshes) {
    var expectedMaps = new ReferenceMaps();
    var scenario = new Scenario(seed, expectedMaps, onMeshes);
    var service = new LocalService(scenario.settings);
    List<EventRecord> events = new ArrayList<>();
    while (events.size() < EVENTS) {
      EventRecord drawn = scenario.next();
      if (drawn instanceof MapChange change) {
        expectedMaps.apply(change, 0);
      }
      EventRecord event = onMeshes ? MeshesFromGrids.translate(drawn) : drawn;
      events.add(event);
      List<EventRecord> outputs = service.send(event);
      assertThat(ObservedAnswer.among(outputs))
          .as("seed %d", seed)
          .noneMatch(reply -> reply.status() == Status.FAILED);
      scenario.hear(outputs);
    }
    return new Log(scenario.settings, events);
  }
}
