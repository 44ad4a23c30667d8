package dev.wayfield.simulation;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.wayfield.events.EventJson;
import dev.wayfield.events.EventRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Short runs that take a rare reading of the contract, which 50 seeds would seldom meet. */
class RunCheckerTest {
  private static final Path RUNS = Path.of("src/test/resources/simulation/rare-runs.txt");

  /** In the file, {@code ## name} starts a run, and each line under it is an event. */
  @TestFactory
  Stream<DynamicTest> acceptsTheAnswers() throws IOException {
    return Pattern.compile("(?m)^## ")
        .splitAsStream(Files.readString(RUNS))
        .filter(run -> !run.isBlank())
        .map(run -> test(run.strip().lines().toList()));
  }

  private static DynamicTest test(List<String> lines) {
    List<EventRecord> events = new ArrayList<>(List.of(EventBuilders.clock(86_400_000)));
    lines.stream().skip(1).map(EventJson::parse).forEach(events::add);
    return dynamicTest(lines.get(0), () -> CheckedRun.run(events));
  }
}
