package dev.wayfield.web;

import org.jspecify.annotations.Nullable;

/**
 * What the topics do not tell of the service that runs beside the viewer. Any thread may ask. The
 * defaults are those of a process in which no service runs.
 */
public interface Instance {
  Instance NONE = new Instance() {};

  /** The distance tables of this instance's planners. */
  record Cache(long tables, long bytes, long budgetBytes) {}

  /** False only if a restart is the cure. */
  default boolean isLive() {
    return true;
  }

  default boolean isReady() {
    return true;
  }

  /** In Prometheus' text format. */
  default String metrics() {
    return "";
  }

  /** Null where no planner runs. */
  default @Nullable Cache cache() {
    return null;
  }
}
