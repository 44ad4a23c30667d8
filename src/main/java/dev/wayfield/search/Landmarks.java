package dev.wayfield.search;

import dev.wayfield.map.ArcLayout;
import dev.wayfield.map.Network;
import java.util.Arrays;

/**
 * Lower bounds from the triangle inequality (Goldberg and Harrelson, 2005): a node that is farther
 * from a landmark than the goal is, is at least that much from the goal.
 *
 * <p>Distances are measured on the {@linkplain Network#bare bare} map and scaled by the cheapest
 * live factor, so no closure and no change of cost can make a bound too high. It is immutable.
 */
final class Landmarks {
  private static final int MAX_LANDMARKS = 16;
  private static final int MIN_LANDMARKS = 2;

  /** A huge map gets fewer landmarks, to bound both the memory and the time to fill it. */
  private static final int MAX_LEVELS = 1 << 23;

  /**
   * Each node's {@link #width} levels, side by side. They are its distance to each landmark, and
   * its distance from each, negated. So no level falls along an arc by more than the arc weighs.
   */
  private final int[] levels;

  private final int width;

  /** The weight of one unit of level, at a factor of one hundredth. */
  private final long unit;

  private Landmarks(Network bare) {
    int nodeCount = bare.nodeCount();
    width = 2 * Math.max(MIN_LANDMARKS, Math.min(MAX_LANDMARKS, MAX_LEVELS / 2 / nodeCount));
    levels = new int[width * nodeCount];
    var survey = new Survey(bare);
    unit = survey.unit();
    for (int column = 0; column < width; column += 2) {
      Survey.Distances landmark = survey.nextLandmark();
      for (int node = 0; node < nodeCount; node++) {
        levels[node * width + column] = landmark.to(node);
        levels[node * width + column + 1] = -landmark.from(node);
      }
    }
  }

  /** A graph or a mesh defines no walls, so all who use its layout can share one set. */
  static Landmarks of(Network network) {
    return network.layout() instanceof ArcLayout layout
        ? layout.derived(Landmarks.class, unused -> new Landmarks(network.bare()))
        : network.bare().derived(Landmarks.class, Landmarks::new);
  }

  long bytes() {
    return 4L * levels.length;
  }

  /** A consistent estimate to the nearest of some goals. It is best if they lie close together. */
  Estimate estimate(int[] goals, int cheapestFactor) {
    int[] goalLevels = new int[width];
    Arrays.fill(goalLevels, Integer.MIN_VALUE);
    for (int goal : goals) {
      for (int column = 0; column < width; column++) {
        goalLevels[column] = Math.max(goalLevels[column], levels[goal * width + column]);
      }
    }
    long weightPerLevel = unit * cheapestFactor;
    long maxDrop = Estimates.MAX / weightPerLevel;
    return node -> Math.min(steepestDrop(node, goalLevels), maxDrop) * weightPerLevel;
  }

  private int steepestDrop(int node, int[] goalLevels) {
    int first = node * width;
    int steepest = 0;
    for (int column = 0; column < goalLevels.length; column++) {
      steepest = Math.max(steepest, levels[first + column] - goalLevels[column]);
    }
    return steepest;
  }
}
