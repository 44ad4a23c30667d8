package dev.wayfield.planner.routing;

/**
 * Counts work, in nodes that a search could expand in the same time. Decisions hang on it, so it
 * counts only what a restored planner would count too: never the building or upkeep of derived
 * data.
 */
public final class WorkMeter {
  private long total;

  public void add(long work) {
    total += work;
  }

  public long total() {
    return total;
  }
}
