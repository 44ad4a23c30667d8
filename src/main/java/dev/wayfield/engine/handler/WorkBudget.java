package dev.wayfield.engine.handler;

import dev.wayfield.routing.path.WorkMeter;

/**
 * Bounds the work of one entry, so that none outlasts a transaction. A handler that finds the
 * budget spent keeps the rest of its work for later ticks.
 */
public final class WorkBudget {
  private final WorkMeter meter = new WorkMeter();
  private long limit;

  /** The meter on which all of the planner's work is counted. */
  public WorkMeter meter() {
    return meter;
  }

  /** Begins an entry. It gets at least one unit, so that ticks always make progress. */
  public void renew(long work) {
    limit = meter.total() + Math.max(1, work);
  }

  public boolean hasRoom() {
    return meter.total() < limit;
  }
}
