package dev.wayfield.web;

import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the topics do not tell of the service that runs beside the viewer. Any thread may ask.
 *
 * @param cache gives null where no planner runs
 */
public record Instance(BooleanSupplier ready, Supplier<@Nullable Cache> cache) {
  /** No service runs in this process. */
  public static final Instance NONE = new Instance(() -> true, () -> null);

  /** The distance tables of this instance's planners. */
  public record Cache(long tables, long bytes, long budgetBytes) {}
}
