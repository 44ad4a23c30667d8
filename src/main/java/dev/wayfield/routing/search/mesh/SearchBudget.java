package dev.wayfield.routing.search.mesh;

import java.util.function.IntConsumer;

/** Counts a search's work against its limit. A step is one side of a polygon looked at. */
final class SearchBudget {
  private final long maxSteps;
  private final IntConsumer onExpand;
  private long steps;

  SearchBudget(long maxSteps, IntConsumer onExpand) {
    this.maxSteps = maxSteps;
    this.onExpand = onExpand;
  }

  SearchBudget(long maxSteps) {
    this(maxSteps, polygon -> {});
  }

  void step() {
    steps++;
  }

  void expand(int polygon) {
    onExpand.accept(polygon);
  }

  long steps() {
    return steps;
  }

  boolean isSpent() {
    return steps >= maxSteps;
  }
}
