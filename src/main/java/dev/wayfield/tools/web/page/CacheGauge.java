package dev.wayfield.tools.web.page;

import dev.wayfield.tools.web.server.InstanceStatus;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Asks the planners for their cache use once a second at most, however many browsers watch, and
 * never makes a frame wait for a planner that is busy.
 */
final class CacheGauge {
  private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Supplier<InstanceStatus.@Nullable Cache> planners;
  private CompletableFuture<?> asking = CompletableFuture.completedFuture(null);
  private long askedAtNanos = System.nanoTime() - FRESH_NANOS;
  private volatile InstanceStatus.@Nullable Cache latest;

  CacheGauge(Supplier<InstanceStatus.@Nullable Cache> planners) {
    this.planners = planners;
  }

  synchronized InstanceStatus.@Nullable Cache read() {
    if (asking.isDone() && System.nanoTime() - askedAtNanos >= FRESH_NANOS) {
      askedAtNanos = System.nanoTime();
      asking = CompletableFuture.runAsync(() -> latest = planners.get());
    }
    return latest;
  }
}
