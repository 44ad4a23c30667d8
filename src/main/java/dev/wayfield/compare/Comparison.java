package dev.wayfield.compare;

import dev.wayfield.events.MapDefinition;
import dev.wayfield.map.Layouts;
import dev.wayfield.map.LiveMap;
import dev.wayfield.map.Network;
import dev.wayfield.search.Components;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Runs contenders over the same queries on one map. */
public final class Comparison {
  /** Enough for the JVM to compile a search: this long, or this many queries if that is sooner. */
  private static final Duration WARM_UP = Duration.ofMillis(300);

  private static final int WARM_UP_QUERIES = 3000;

  /** One pause would swamp a short run, so the queries are run again while this has not passed. */
  private static final Duration REPEAT_WITHIN = Duration.ofMillis(600);

  private static final int MAX_PASSES = 3;

  private final MapDefinition definition;
  private final Network network;
  private final Trials trials;

  /** The network is that of the definition, with no edits. */
  public Comparison(MapDefinition definition, Network network, Trials trials) {
    this.definition = definition;
    this.network = network;
    this.trials = trials;
  }

  /**
   * The contenders with these labels, or all that apply to the map if there are none.
   *
   * @throws IllegalArgumentException if a label is not that of one that applies
   */
  public static List<Contender> contenders(Network network, List<String> labels) {
    List<Contender> all = Contender.allOn(network);
    var byLabel = all.stream().collect(Collectors.toMap(Contender::label, Function.identity()));
    for (String label : labels) {
      if (!byLabel.containsKey(label)) {
        throw new IllegalArgumentException(
            "cannot compare '%s' on this map; choose from %s"
                .formatted(
                    label, all.stream().map(Contender::label).collect(Collectors.joining(", "))));
      }
    }
    return labels.isEmpty() ? all : labels.stream().distinct().map(byLabel::get).toList();
  }

  /** How many times a run of these contenders reports progress. */
  public long steps(List<Contender> contenders) {
    return (long) contenders.size() * trials.solvable().size();
  }

  /** All warm up before any is timed: they share code, which the JVM fits to those it has seen. */
  public List<Score> run(List<Contender> contenders, Runnable progress) {
    contenders.forEach(this::warmUp);
    return contenders.stream().map(contender -> measure(contender, progress)).toList();
  }

  private void warmUp(Contender contender) {
    var runner = new Runner(contender, network);
    runner.setUp();
    List<Trial> all = trials.solvable();
    long start = System.nanoTime();
    for (int i = 0; i < WARM_UP_QUERIES && isWithin(WARM_UP, start); i++) {
      runner.run(all.get(i % all.size()));
    }
  }

  private Score measure(Contender contender, Runnable progress) {
    // On a map of its own, a contender gains nothing from another's set-up.
    Network own = new LiveMap(Layouts.of(definition)).network();
    Components.of(own);
    var runner = new Runner(contender, own);
    double setUpMillis = (double) runner.setUp() / 1e6;
    List<Trial> longestTenth = trials.longestTenth();
    // The first query allocates the memory that all the others reuse.
    runner.run(longestTenth.get(0));

    List<Reading> readings = read(runner, own, progress);
    Set<Trial> isLong = Set.copyOf(longestTenth);
    var all = new Tally(readings);
    var longest = new Tally(readings.stream().filter(one -> isLong.contains(one.trial())).toList());
    return new Score(
        contender,
        contender.isExactOn(own),
        trials.count(),
        all.solved(),
        all.optimal(),
        all.meanRatio(),
        all.worstRatio(),
        all.mean(Reading::expanded),
        all.mean(Reading::nanos) / 1e3,
        longest.mean(Reading::expanded),
        longest.mean(Reading::nanos) / 1e3,
        setUpMillis + all.mean(Reading::tableNanos) / 1e6,
        runner.bytes());
  }

  private List<Reading> read(Runner runner, Network own, Runnable progress) {
    long start = System.nanoTime();
    List<Reading> readings = new ArrayList<>();
    for (Trial trial : trials.solvable()) {
      Attempt attempt = runner.run(trial);
      readings.add(
          new Reading(
              trial, attempt.cost(own), attempt.expanded(), attempt.nanos(), attempt.tableNanos()));
      progress.run();
    }
    for (int pass = 1; pass < MAX_PASSES && isWithin(REPEAT_WITHIN, start); pass++) {
      readings.replaceAll(reading -> reading.orQuicker(runner.run(reading.trial())));
    }
    return readings;
  }

  private static boolean isWithin(Duration duration, long startNanos) {
    return System.nanoTime() - startNanos < duration.toNanos();
  }
}
