package dev.wayfield.tools.compare;

import dev.wayfield.events.MapDefinition;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.connectivity.ConnectedComponents;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Runs algorithms over the same queries on one map. */
public final class Comparison {
  /** Warm-up ends after this time or this many queries, whichever comes first. */
  private static final Duration WARM_UP = Duration.ofMillis(300);

  private static final int WARM_UP_QUERIES = 3000;

  /**
   * A single pause would distort a short run, so the queries are repeated until this time has
   * passed.
   */
  private static final Duration REPEAT_WITHIN = Duration.ofMillis(600);

  private static final int MAX_PASSES = 3;

  private final MapDefinition definition;
  private final Network network;
  private final SampleQueries sample;

  /** The network is that of the definition, with no edits. */
  public Comparison(MapDefinition definition, Network network, SampleQueries sample) {
    this.definition = definition;
    this.network = network;
    this.sample = sample;
  }

  /**
   * The candidates with these labels, or all that apply to the map if there are no labels.
   *
   * @throws IllegalArgumentException if a label is not that of one that applies
   */
  public static List<Candidate> candidates(Network network, List<String> labels) {
    List<Candidate> all = Candidate.allOn(network);
    var byLabel = all.stream().collect(Collectors.toMap(Candidate::label, Function.identity()));
    for (String label : labels) {
      if (!byLabel.containsKey(label)) {
        throw new IllegalArgumentException(
            "cannot compare '%s' on this map; choose from %s"
                .formatted(
                    label, all.stream().map(Candidate::label).collect(Collectors.joining(", "))));
      }
    }
    return labels.isEmpty() ? all : labels.stream().distinct().map(byLabel::get).toList();
  }

  /** How many times a run of these candidates reports progress. */
  public long steps(List<Candidate> candidates) {
    return (long) candidates.size() * sample.solvable().size();
  }

  /**
   * All candidates warm up before any is timed. They share code, and the JIT would otherwise favour
   * the first.
   */
  public List<Score> run(List<Candidate> candidates, Runnable progress) {
    candidates.forEach(this::warmUp);
    return candidates.stream().map(candidate -> measure(candidate, progress)).toList();
  }

  private void warmUp(Candidate candidate) {
    var runner = new AlgorithmRunner(candidate, network);
    runner.setUp();
    List<SampleQuery> all = sample.solvable();
    long start = System.nanoTime();
    for (int i = 0; i < WARM_UP_QUERIES && isWithin(WARM_UP, start); i++) {
      runner.run(all.get(i % all.size()));
    }
  }

  private Score measure(Candidate candidate, Runnable progress) {
    // Each candidate gets a fresh map, so that it gains nothing from the set-up of another.
    Network own = MapViews.of(definition).seenBy(null).network();
    ConnectedComponents.of(own);
    var runner = new AlgorithmRunner(candidate, own);
    double setUpMillis = (double) runner.setUp() / 1e6;
    List<SampleQuery> longestTenth = sample.longestTenth();
    // The first query allocates the memory that all the others reuse.
    runner.run(longestTenth.get(0));

    List<Measurement> measurements = runAll(runner, own, progress);
    Set<SampleQuery> isLong = Set.copyOf(longestTenth);
    var all = new MeasurementStats(measurements);
    var longest =
        new MeasurementStats(
            measurements.stream().filter(one -> isLong.contains(one.query())).toList());
    return new Score(
        candidate,
        candidate.isExactOn(own),
        sample.count(),
        all.solved(),
        all.optimal(),
        all.meanRatio(),
        all.worstRatio(),
        all.mean(Measurement::expanded),
        all.mean(Measurement::nanos) / 1e3,
        longest.mean(Measurement::expanded),
        longest.mean(Measurement::nanos) / 1e3,
        setUpMillis + all.mean(Measurement::tableNanos) / 1e6,
        runner.bytes());
  }

  private List<Measurement> runAll(AlgorithmRunner runner, Network own, Runnable progress) {
    long start = System.nanoTime();
    List<Measurement> measurements = new ArrayList<>();
    for (SampleQuery query : sample.solvable()) {
      QueryRun attempt = runner.run(query);
      measurements.add(
          new Measurement(
              query, attempt.cost(own), attempt.expanded(), attempt.nanos(), attempt.tableNanos()));
      progress.run();
    }
    for (int pass = 1; pass < MAX_PASSES && isWithin(REPEAT_WITHIN, start); pass++) {
      measurements.replaceAll(
          measurement -> measurement.withBestTimes(runner.run(measurement.query())));
    }
    return measurements;
  }

  private static boolean isWithin(Duration duration, long startNanos) {
    return System.nanoTime() - startNanos < duration.toNanos();
  }
}
