package dev.wayfield.tools.compare;

import dev.wayfield.events.Place;
import dev.wayfield.formats.ScenarioRow;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Snap;
import dev.wayfield.map.network.Network;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The queries of one comparison. Those with no route are counted, and otherwise left out. */
public final class SampleQueries {
  /** By default, the number of queries times the number of nodes is about this. */
  private static final int DEFAULT_TOTAL_NODES = 64_000_000;

  private static final int DEFAULT_MIN = 50;
  private static final int DEFAULT_MAX_RANDOM = 200;
  private static final int DRAWS_PER_QUERY = 50;

  private final Network network;
  private final AlgorithmRunner reference;
  private final List<SampleQuery> solvable = new ArrayList<>();
  private int count;

  private SampleQueries(Network network) {
    this.network = network;
    reference = new AlgorithmRunner(Candidate.referenceOn(network), network);
  }

  /** A single query. */
  public static SampleQueries between(Network network, Place from, Place to) {
    var sample = new SampleQueries(network);
    sample.add(from, to);
    return sample.requireSolvable("there is no route between these places, so nothing to compare");
  }

  /**
   * A scenario's rows, or an even sample of them.
   *
   * @param limit null for as many as take a minute or less on a map of this size
   */
  public static SampleQueries of(Network network, List<ScenarioRow> rows, @Nullable Integer limit) {
    var sample = new SampleQueries(network);
    int size = Math.min(rows.size(), limit != null ? limit : defaultLimit(network));
    for (long i = 0; i < size; i++) {
      ScenarioRow row = rows.get((int) ((2 * i + 1) * rows.size() / (2L * size)));
      sample.add(row.from(), row.to());
    }
    return sample.requireSolvable(
        "no row of the scenario has a route on this map; is it for another?");
  }

  /** Pairs of open nodes that have a route. The same seed gives the same pairs. */
  public static SampleQueries atRandom(Network network, long seed, @Nullable Integer limit) {
    var sample = new SampleQueries(network);
    long size = limit != null ? limit : Math.min(DEFAULT_MAX_RANDOM, defaultLimit(network));
    int[] open = IntStream.range(0, network.nodeCount()).filter(network::isOpen).toArray();
    Layout layout = network.layout();
    var random = new Random(seed);
    long draws = open.length == 0 ? 0 : size * DRAWS_PER_QUERY;
    for (; draws > 0 && sample.solvable.size() < size; draws--) {
      int from = open[random.nextInt(open.length)];
      int to = open[random.nextInt(open.length)];
      if (from != to || open.length == 1) {
        sample.keepIfSolvable(layout.centre(from), layout.centre(to));
      }
    }
    sample.count = sample.solvable.size();
    return sample.requireSolvable("found no two places on this map with a route between them");
  }

  private static int defaultLimit(Network network) {
    return Math.max(DEFAULT_MIN, DEFAULT_TOTAL_NODES / network.nodeCount());
  }

  public int count() {
    return count;
  }

  /** How many have an end in a wall or off the map, or no way between their ends. */
  public int withoutRoute() {
    return count - solvable.size();
  }

  List<SampleQuery> solvable() {
    return solvable;
  }

  /** The tenth that cost the most, and at least one; the dearest first. */
  List<SampleQuery> longestTenth() {
    return solvable.stream()
        .sorted(Comparator.comparingDouble(SampleQuery::optimum).reversed())
        .limit(Math.max(1, solvable.size() / 10))
        .toList();
  }

  private void add(Place from, Place to) {
    count++;
    Snap start = network.layout().locations().snap(from, network::isOpen);
    Snap goal = network.layout().locations().snap(to, network::isOpen);
    if (start != null && goal != null && network.isOpen(start.node())) {
      keepIfSolvable(start, goal);
    }
  }

  private void keepIfSolvable(Snap from, Snap to) {
    double optimum = reference.run(from, to, AlgorithmRunner.NO_OBSERVER).cost(network);
    if (Double.isFinite(optimum)) {
      solvable.add(new SampleQuery(from, to, optimum));
    }
  }

  private SampleQueries requireSolvable(String message) {
    if (solvable.isEmpty()) {
      throw new IllegalArgumentException(message);
    }
    return this;
  }
}
