package dev.wayfield.routing.search;

/** Estimates the weight from a state to the goals of one search. */
@FunctionalInterface
public interface WeightEstimator {
  /**
   * At least 0; {@link dev.wayfield.map.network.Network#NO_WAY} if the goal cannot be reached from
   * it.
   */
  long from(int state);
}
