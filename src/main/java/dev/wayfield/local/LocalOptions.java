package dev.wayfield.local;

import dev.wayfield.engine.limits.Limits;
import java.util.HashMap;
import java.util.Map;

/**
 * The settings of a {@link LocalPlanner}. Start from {@link #DEFAULTS}; each {@code with} method
 * gives a changed copy.
 */
public final class LocalOptions {
  public static final LocalOptions DEFAULTS =
      new LocalOptions(Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 3), Map.of());

  private final long tableBudgetBytes;
  private final Map<String, Long> limits;

  private LocalOptions(long tableBudgetBytes, Map<String, Long> limits) {
    this.tableBudgetBytes = tableBudgetBytes;
    this.limits = limits;
  }

  /**
   * The memory for distance tables. The default is 256 MiB, or a third of the largest heap if that
   * is less.
   */
  public long tableBudgetBytes() {
    return tableBudgetBytes;
  }

  public LocalOptions withTableBudgetBytes(long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException("the table budget cannot be negative");
    }
    return new LocalOptions(bytes, limits);
  }

  /**
   * The limits on the input that were set, by name. {@code docs/reference/limits.md} has the
   * defaults.
   */
  public Map<String, Long> limits() {
    return limits;
  }

  /**
   * Sets one limit on the input, such as {@code via} or {@code grid-cells}.
   *
   * @throws IllegalArgumentException for an unknown name, or a value outside the limit's range
   */
  public LocalOptions withLimit(String name, long value) {
    Map<String, Long> changed = new HashMap<>(limits);
    changed.put(name, value);
    Limits.of(changed);
    return new LocalOptions(tableBudgetBytes, Map.copyOf(changed));
  }
}
