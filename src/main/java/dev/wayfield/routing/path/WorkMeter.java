package dev.wayfield.routing.path;

/**
 * Counts work. The unit is the time that a search takes to expand one node.
 *
 * <p>Answers depend on the count, so a restored planner must arrive at the same one. Building or
 * updating derived state is therefore never counted.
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
