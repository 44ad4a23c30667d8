package dev.wayfield.search;

/** A guess at the weight from a node to the goal of one search. */
@FunctionalInterface
public interface Estimate {
  /** At least 0; {@link dev.wayfield.map.Network#NO_WAY} if the goal cannot be reached from it. */
  long from(int node);
}
