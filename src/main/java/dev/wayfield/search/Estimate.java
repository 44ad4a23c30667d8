package dev.wayfield.search;

/** Estimates the weight from a state to the goals of one search. */
@FunctionalInterface
public interface Estimate {
  /** At least 0; {@link dev.wayfield.map.Network#NO_WAY} if the goal cannot be reached from it. */
  long from(int state);
}
