package dev.wayfield.routing.fleet.guidance;

import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.routing.queue.CalendarQueue;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Finds lanes by letting imagined traffic settle, as transport planners' method of successive
 * averages does. Again and again, every vertex sends traffic to a goal by its lightest routes, and
 * the tolls follow the mean flow. Arcs that meet oncoming traffic or enter a busy place get dearer,
 * so doors become one-way and parallel ways share the load.
 *
 * <p>Flows are in multiples of the mean flow through a vertex. It uses only exactly rounded
 * arithmetic and a fixed seed, so every machine finds the same tolls.
 */
final class TrafficAssignment {

  private static final long SEED = 0;
  private static final int ROUNDS = 256;
  private static final int SAMPLE_ROUNDS = 48;

  /** A large map gets fewer rounds, so that it takes seconds. */
  private static final long MOST_WORK = 12_000_000;

  private static final long MOST_SAMPLE_WORK = 2_000_000;
  private static final int LEAST_ROUNDS = 8;

  /** The share of the mean flow that a round replaces, once there have been enough. */
  private static final double LEAST_SHARE = 0.02;

  // Tolls, in steps for each unit of flow.
  private static final double ONCOMING = 2;
  private static final double CROWDING = 0.5;
  private static final double AGAINST_STREAM = 6;

  /** A weaker stream has no toll. */
  private static final double WEAK_STREAM = 0.5;

  /** How much of a vertex's stream comes from its neighbours' streams. */
  private static final double BLUR = 0.9;

  private static final int MOST_TOLL = 60 * GuidanceGraph.STEP;

  /**
   * What traffic between random places is like.
   *
   * @param concentration the mean flow at the places that routes pass, which is 1 if all are
   *     equally busy
   */
  record Sample(double meanWeight, double concentration) {}

  private final GuidanceGraph graph;
  private final GuidanceGraph.Arcs arcs;
  private final CalendarQueue queue = new CalendarQueue();

  // By slot.
  private final int[] plainWeight;
  private final int[] opposite;
  private final boolean[] isLightest;
  private final double[] flow;
  private final double[] directionX;
  private final double[] directionY;

  // By vertex. The stream is the net flow as a vector, blurred, so that a bottleneck gets one wide
  // lane each way.
  private final double[] inflow;
  private double[] streamX;
  private double[] streamY;

  /**
   * @param graph one with no tolls or closures, whose weights it will overwrite
   */
  TrafficAssignment(GuidanceGraph graph) {
    this.graph = graph;
    arcs = graph.leaving;
    plainWeight = arcs.weight.clone();
    opposite = new int[plainWeight.length];
    isLightest = new boolean[plainWeight.length];
    flow = new double[plainWeight.length];
    directionX = new double[plainWeight.length];
    directionY = new double[plainWeight.length];
    inflow = new double[graph.size()];
    streamX = new double[graph.size()];
    streamY = new double[graph.size()];
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      for (int slot = arcs.first[vertex]; slot < arcs.first[vertex + 1]; slot++) {
        describe(vertex, slot);
      }
    }
  }

  /** Measures traffic under fixed tolls, by arc id. */
  Sample sample(char[] tolls) {
    setTolls(tolls);
    var goals = new SplitMix(SEED);
    int rounds = rounds(SAMPLE_ROUNDS, MOST_SAMPLE_WORK);
    double weight = 0;
    for (int round = 0; round < rounds; round++) {
      weight += sendTo(goals.next(graph.size()), 1.0 / (round + 1));
    }
    double squares = 0;
    for (double through : inflow) {
      squares += through * through;
    }
    return new Sample(weight / rounds, squares / graph.size());
  }

  /**
   * The tolls at which traffic settles, which include those that it starts from. Both are by arc
   * id.
   */
  char[] balance(char[] seed) {
    char[] tolls = seed.clone();
    var goals = new SplitMix(SEED);
    int rounds = rounds(ROUNDS, MOST_WORK);
    for (int round = 0; round < rounds; round++) {
      setTolls(tolls);
      sendTo(goals.next(graph.size()), Math.max(LEAST_SHARE, 1.0 / (round + 1)));
      blurStreams();
      // The first rounds say little, so tolls come in slowly.
      double strength = Math.min(1, (round + 1) / (0.3 * rounds));
      for (int vertex = 0; vertex < graph.size(); vertex++) {
        for (int slot = arcs.first[vertex]; slot < arcs.first[vertex + 1]; slot++) {
          long toll = Math.round(strength * plainWeight[slot] * tollInSteps(vertex, slot));
          tolls[arcs.id[slot]] = (char) Math.min(MOST_TOLL, seed[arcs.id[slot]] + toll);
        }
      }
    }
    return tolls;
  }

  private int rounds(int wanted, long mostWork) {
    return graph.size() == 0
        ? 0
        : (int) Math.max(LEAST_ROUNDS, Math.min(wanted, mostWork / graph.size()));
  }

  private void describe(int vertex, int slot) {
    int next = arcs.farEnd[slot];
    opposite[slot] = -1;
    for (int back = arcs.first[next]; back < arcs.first[next + 1]; back++) {
      opposite[slot] = arcs.farEnd[back] == vertex ? back : opposite[slot];
    }
    // A graph's edges are lanes already, so only open ground has streams.
    if (graph.network.layout() instanceof GridLayout grid) {
      int columns = grid.column(graph.nodeOf[next]) - grid.column(graph.nodeOf[vertex]);
      int rows = grid.row(graph.nodeOf[next]) - grid.row(graph.nodeOf[vertex]);
      double length = Math.sqrt(columns * columns + rows * rows);
      directionX[slot] = columns / length;
      directionY[slot] = rows / length;
    }
  }

  private void setTolls(char[] tolls) {
    int[] byId = new int[tolls.length];
    for (int slot = 0; slot < plainWeight.length; slot++) {
      int plain = plainWeight[slot];
      byId[arcs.id[slot]] = plain == GuidanceGraph.CLOSED ? plain : plain + tolls[arcs.id[slot]];
    }
    graph.setWeights(id -> byId[id]);
  }

  private double tollInSteps(int vertex, int slot) {
    int next = arcs.farEnd[slot];
    double along =
        (streamX[vertex] + streamX[next]) / 2 * directionX[slot]
            + (streamY[vertex] + streamY[next]) / 2 * directionY[slot];
    return ONCOMING * oncoming(slot)
        + CROWDING * inflow[next]
        + AGAINST_STREAM * Math.max(0, -along - WEAK_STREAM);
  }

  private double oncoming(int slot) {
    return opposite[slot] < 0 ? 0 : flow[opposite[slot]];
  }

  /**
   * Mixes in the traffic from everywhere to one goal, split evenly among equally light arcs.
   *
   * @param share how much of the flow it replaces
   * @return the mean weight of its routes
   */
  private double sendTo(int goal, double share) {
    int[] distances = new GoalTable(graph, goal, queue).distances();
    int[] nearestFirst = IntStream.range(0, graph.size()).toArray();
    IntArrays.radixSortIndirect(nearestFirst, distances, true);
    int[] ways = markLightest(distances);
    double[] passing = new double[graph.size()];
    double total = 0;
    double weight = 0;
    // Traffic only runs to nearer vertices, so each has all of its own before it passes that on.
    for (int i = nearestFirst.length - 1; i > 0; i--) {
      int vertex = nearestFirst[i];
      if (distances[vertex] != GoalTable.FAR) {
        total += ++passing[vertex];
        weight += distances[vertex];
        passOn(vertex, passing[vertex] / ways[vertex], passing);
      }
    }
    double scale = total == 0 ? 0 : share * graph.size() / total;
    Arrays.fill(inflow, 0);
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      double added = scale * (passing[vertex] / ways[vertex]);
      for (int slot = arcs.first[vertex], end = arcs.first[vertex + 1]; slot < end; slot++) {
        flow[slot] = (1 - share) * flow[slot] + (isLightest[slot] ? added : 0);
        inflow[arcs.farEnd[slot]] += flow[slot];
      }
    }
    return weight / graph.size();
  }

  /** Marks the arcs that begin a lightest route, and counts those of each vertex. */
  private int[] markLightest(int[] distances) {
    int[] ways = new int[graph.size()];
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      for (int slot = arcs.first[vertex], end = arcs.first[vertex + 1]; slot < end; slot++) {
        isLightest[slot] =
            (long) arcs.weight[slot] + distances[arcs.farEnd[slot]] == distances[vertex];
        ways[vertex] += isLightest[slot] ? 1 : 0;
      }
    }
    return ways;
  }

  private void passOn(int vertex, double each, double[] passing) {
    for (int slot = arcs.first[vertex], end = arcs.first[vertex + 1]; slot < end; slot++) {
      if (isLightest[slot]) {
        passing[arcs.farEnd[slot]] += each;
      }
    }
  }

  private void blurStreams() {
    double[] blurredX = new double[graph.size()];
    double[] blurredY = new double[graph.size()];
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      int degree = arcs.first[vertex + 1] - arcs.first[vertex];
      for (int slot = arcs.first[vertex]; slot < arcs.first[vertex + 1]; slot++) {
        double net = (1 - BLUR) * (flow[slot] - oncoming(slot)) / 2;
        blurredX[vertex] += net * directionX[slot] + BLUR * streamX[arcs.farEnd[slot]] / degree;
        blurredY[vertex] += net * directionY[slot] + BLUR * streamY[arcs.farEnd[slot]] / degree;
      }
    }
    streamX = blurredX;
    streamY = blurredY;
  }
}
