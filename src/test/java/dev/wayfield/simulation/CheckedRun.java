package dev.wayfield.simulation;

import dev.wayfield.events.EventJson;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.simulation.Invariant.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run of the service, with every output checked. */
final class CheckedRun {
  private static final int EVENTS_PER_SEED = 250;

  /** All that decides a run, apart from its events. {@code restartEvery} counts events. */
  record Setup(Settings settings, int restartEvery) {}

  private final Setup setup;
  private final RunChecker checker;
  private final LocalService service;
  private final List<EventRecord> events = new ArrayList<>();
  private List<EventRecord> lastOutputs = List.of();

  private CheckedRun(Setup setup, RunChecker checker) {
    this.setup = setup;
    this.checker = checker;
    service = new LocalService(setup.settings());
  }

  /** Runs a seed. A failure names it, and shows the fewest events that fail in the same way. */
  static void run(long seed, Coverage coverage) {
    var checker = new RunChecker();
    var scenario = new Scenario(seed, checker.expectedMaps, false);
    var setup =
        new Setup(scenario.settings, new SeededRandom(~seed).oneOf(3, 17, 60, Integer.MAX_VALUE));
    var simulation = new CheckedRun(setup, checker);
    try {
      for (int i = 0; i < EVENTS_PER_SEED; i++) {
        simulation.step(scenario.next());
        scenario.hear(simulation.lastOutputs);
        coverage.count(simulation.lastOutputs);
      }
    } catch (Violation violation) {
      throw simulation.shrunk(seed, violation);
    }
  }

  /** Runs some events with the default settings. */
  static void run(List<EventRecord> script) {
    var setup = new Setup(EventBuilders.defaultSettings(), Integer.MAX_VALUE);
    script.forEach(new CheckedRun(setup, new RunChecker())::step);
  }

  private void step(EventRecord event) {
    events.add(event);
    lastOutputs = List.of();
    try {
      if (events.size() % setup.restartEvery() == 0) {
        service.run.restart();
      }
      lastOutputs = service.send(event);
    } catch (RuntimeException e) {
      throw (Violation) Invariant.NOTHING_THROWS.broken(e.toString()).initCause(e);
    }
    checker.check(event, lastOutputs);
  }

  private AssertionError shrunk(long seed, Violation found) {
    // The plainest setup that fails is the easiest to repeat with `wayfield plan`.
    Setup plainest =
        Stream.of(
                new Setup(EventBuilders.defaultSettings(), Integer.MAX_VALUE),
                new Setup(setup.settings(), Integer.MAX_VALUE),
                new Setup(setup.settings(), 1))
            .filter(
                candidate ->
                    new CheckedRun(candidate, new RunChecker()).fails(events, found) != null)
            .findFirst()
            .orElse(setup);
    List<EventRecord> fewest =
        Shrinker.shrink(
            events, some -> new CheckedRun(plainest, new RunChecker()).fails(some, found) != null);
    var again = new CheckedRun(plainest, new RunChecker());
    Violation violation = Objects.requireNonNullElse(again.fails(fewest, found), found);
    return new AssertionError(
        "seed %d breaks %s%nRun it alone with -Dwayfield.simulation.seed=%d. With %s, these events suffice:%n%s%nThe last one gives:%n%s"
            .formatted(
                seed,
                violation.getMessage(),
                seed,
                plainest,
                lines(fewest),
                lines(again.lastOutputs)),
        violation);
  }

  /** The violation that some events end in, if it is of the same invariant as one before. */
  private Violation fails(List<EventRecord> script, Violation before) {
    try {
      script.forEach(this::step);
      return null;
    } catch (Violation violation) {
      return violation.invariant == before.invariant ? violation : null;
    } catch (RuntimeException beyondTheReference) {
      // Shrinking can make events that no scenario would, such as a place with no y.
      return null;
    }
  }

  static String lines(List<EventRecord> events) {
    return events.stream().map(EventJson::format).collect(Collectors.joining("\n"));
  }
}
