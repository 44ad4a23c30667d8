package dev.wayfield.routing.fleet.guidance;

import java.util.Map;
import java.util.WeakHashMap;

/**
 * Memory that the tables of several fleets share, on any threads. A fleet that is dropped gives its
 * share back by itself.
 */
final class TableAllowance {
  /** For all fleets of this process. */
  static final TableAllowance OF_HEAP = new TableAllowance(Runtime.getRuntime().maxMemory() / 3);

  private final long total;
  private final Map<Guidance, Long> taken = new WeakHashMap<>();

  TableAllowance(long total) {
    this.total = total;
  }

  long total() {
    return total;
  }

  /**
   * What a fleet that wants so much may keep: all that the others leave, and at least an equal
   * share.
   */
  synchronized long claim(Guidance fleet, long wanted) {
    taken.put(fleet, 0L);
    long left = total - taken.values().stream().mapToLong(Long::longValue).sum();
    long allowed = Math.max(left, total / taken.size());
    taken.put(fleet, Math.min(wanted, allowed));
    return allowed;
  }
}
