package dev.wayfield.compare;

import dev.wayfield.events.MapDefinition;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LiveMap;
import dev.wayfield.map.Network;
import dev.wayfield.search.Components;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Runs contenders over the same queries on one map. */
public final class Comparison {
  /** Enough for the JVM to compile a search: this long, or this many queries if that is sooner. */
  private static final Duration WARM_UP = Duration.ofMillis(300);

  private static final int WARM_UP_QUERIES = 3000;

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
    for (int i = 0; i < WARM_UP_QUERIES && System.nanoTime() - start < WARM_UP.toNanos(); i++) {
      Trial trial = all.get(i % all.size());
      runner.run(trial.from(), trial.to(), Runner.UNWATCHED);
    }
  }

  private Score measure(Contender contender, Runnable progress) {
    // On a map of its own, a contender gains nothing from another's set-up.
    Network own = new LiveMap(Layout.of(definition)).network();
    Components.of(own);
    var runner = new Runner(contender, own);
    double setUpMillis = (double) runner.setUp() / 1e6;
    List<Trial> longestTenth = trials.longestTenth();
    // The first query allocates the memory that all the others reuse.
    runner.run(longestTenth.get(0).from(), longestTenth.get(0).to(), Runner.UNWATCHED);

    Set<Trial> isLong = Set.copyOf(longestTenth);
    var all = new Tally();
    var longest = new Tally();
    for (Trial trial : trials.solvable()) {
      Attempt attempt = runner.run(trial.from(), trial.to(), Runner.UNWATCHED);
      double cost = attempt.cost(own);
      all.add(trial, attempt, cost);
      if (isLong.contains(trial)) {
        longest.add(trial, attempt, cost);
      }
      progress.run();
    }
    return new Score(
        contender,
        contender.isExactOn(own),
        trials.count(),
        all.solved(),
        all.optimal(),
        all.meanRatio(),
        all.worstRatio(),
        all.meanExpanded(),
        all.meanMicros(),
        longest.meanExpanded(),
        longest.meanMicros(),
        setUpMillis + all.meanTableMillis(),
        runner.bytes());
  }
}
