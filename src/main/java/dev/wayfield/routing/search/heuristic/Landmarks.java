package dev.wayfield.routing.search.heuristic;

import dev.wayfield.map.ArcLayout;
import dev.wayfield.map.Layout;
import dev.wayfield.map.graph.PeakSpeed;
import dev.wayfield.map.graph.TravelTimes;
import dev.wayfield.map.network.ArcNetwork;
import dev.wayfield.map.network.ElementStates;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Networks;
import dev.wayfield.routing.search.WeightEstimator;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Lower bounds from the triangle inequality (Goldberg and Harrelson, 2005): the distance from a
 * node to the goal is at least the difference of their distances to a landmark.
 *
 * <p>Distances are measured on the {@linkplain Network#bare base network} and scaled by the
 * cheapest live factor, so no closure and no change of cost can make a bound too high. It is
 * immutable.
 *
 * <p>A graph has at most two sets, however many speeds its agents have: one of its costs, and one
 * of its times at the speed limits. A network that weighs by time takes the nearer, and scales it
 * down.
 */
public final class Landmarks {
  private static final int MAX_LANDMARKS = 16;
  private static final int MIN_LANDMARKS = 2;

  /** A huge map gets fewer landmarks, to bound both the memory and the time to fill it. */
  private static final int MAX_POTENTIALS = 1 << 23;

  /**
   * Each node's {@link #width} potentials, side by side: its distance to each landmark, and its
   * distance from each, negated. No potential falls along an arc by more than the arc weighs.
   */
  private final int[] potentials;

  private final int width;

  /** The weight of one unit of potential, at a factor of one hundredth. */
  private final long unit;

  private record AtSpeedLimits(Landmarks landmarks) {
    static AtSpeedLimits of(Layout layout, TravelTimes times) {
      return new AtSpeedLimits(
          new Landmarks(
              Networks.live(layout, new ElementStates(layout), times.unlimitedProfile())));
    }
  }

  private Landmarks(Network base) {
    int nodeCount = base.nodeCount();
    width = 2 * Math.max(MIN_LANDMARKS, Math.min(MAX_LANDMARKS, MAX_POTENTIALS / 2 / nodeCount));
    potentials = new int[width * nodeCount];
    var selector = new LandmarkSelector(base);
    unit = selector.unit();
    for (int column = 0; column < width; column += 2) {
      LandmarkSelector.Distances landmark = selector.nextLandmark();
      for (int node = 0; node < nodeCount; node++) {
        potentials[node * width + column] = landmark.to(node);
        potentials[node * width + column + 1] = -landmark.from(node);
      }
    }
  }

  /** A graph or a mesh defines no walls, so all networks of its layout can share one set. */
  public static Landmarks of(Network network) {
    TravelTimes times = timesOf(network);
    if (times != null && times.isNearerToUnlimited(network.peakSpeed())) {
      return network
          .layout()
          .derived(AtSpeedLimits.class, layout -> AtSpeedLimits.of(layout, times))
          .landmarks;
    }
    return network.layout() instanceof ArcLayout layout
        ? layout.derived(Landmarks.class, unused -> new Landmarks(network.bare()))
        : network.bare().derived(Landmarks.class, Landmarks::new);
  }

  public long bytes() {
    return 4L * potentials.length;
  }

  /** A consistent estimate to the nearest of some goals. It is best if they lie close together. */
  static WeightEstimator estimate(Network network, int[] goals) {
    WeightEstimator unscaled = of(network).estimate(goals, network.cheapestFactor());
    TravelTimes times = timesOf(network);
    if (times == null) {
      return unscaled;
    }
    PeakSpeed peak = network.peakSpeed();
    double share =
        times.isNearerToUnlimited(peak)
            ? times.leastShareOfUnlimited(peak)
            : times.leastShareOfCost(peak);
    return share == 1
        ? unscaled
        : node -> Math.min((long) ((double) unscaled.from(node) * share), Heuristics.MAX);
  }

  private static @Nullable TravelTimes timesOf(Network network) {
    return network instanceof ArcNetwork arcs && arcs.weights() instanceof TravelTimes times
        ? times
        : null;
  }

  private WeightEstimator estimate(int[] goals, int cheapestFactor) {
    int[] atGoals = new int[width];
    Arrays.fill(atGoals, Integer.MIN_VALUE);
    for (int goal : goals) {
      for (int column = 0; column < width; column++) {
        atGoals[column] = Math.max(atGoals[column], potentials[goal * width + column]);
      }
    }
    long weightPerUnit = unit * cheapestFactor;
    long maxDrop = Heuristics.MAX / weightPerUnit;
    return node -> Math.min(largestDrop(node, atGoals), maxDrop) * weightPerUnit;
  }

  private int largestDrop(int node, int[] atGoals) {
    int first = node * width;
    int largest = 0;
    for (int column = 0; column < atGoals.length; column++) {
      largest = Math.max(largest, potentials[first + column] - atGoals[column]);
    }
    return largest;
  }
}
