package dev.wayfield.tools.web.server;

import org.jspecify.annotations.Nullable;

/**
 * The health and metrics of the service in this process. It is thread-safe. The defaults describe a
 * process in which no service runs.
 */
public interface InstanceStatus {
  InstanceStatus NONE = new InstanceStatus() {};

  /** The distance tables of this instance's planners. */
  record Cache(long tables, long bytes, long budgetBytes) {}

  /** False only if a restart would help. */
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
