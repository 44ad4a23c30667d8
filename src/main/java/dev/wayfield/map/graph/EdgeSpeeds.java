package dev.wayfield.map.graph;

import dev.wayfield.map.Speeds;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The speed limits of a graph's arcs. */
final class EdgeSpeeds {
  /** The limit of an arc whose edge states none. */
  static final double UNLIMITED = Double.POSITIVE_INFINITY;

  /**
   * The limits of the arcs that one class of profiles may use.
   *
   * @param highestStated {@link Speeds#UNKNOWN} if none has a limit
   * @param unlimitedArc one that has no limit, or -1
   */
  record Range(double lowest, double highestStated, int unlimitedArc) {
    boolean hasUnlimitedArc() {
      return unlimitedArc >= 0;
    }

    /** The highest speed that an agent whose own is this, or unknown, is known to reach. */
    double topSpeed(double own) {
      if (own == Speeds.UNKNOWN) {
        return highestStated;
      }
      return hasUnlimitedArc() || highestStated == Speeds.UNKNOWN
          ? own
          : Math.min(own, highestStated);
    }
  }

  private final int arcCount;
  private final EdgeAccess access;

  private final CompactDoubles limits;
  private final boolean anyIsStated;

  private final Map<Integer, Range> rangeByAccess = new ConcurrentHashMap<>();

  EdgeSpeeds(double[] limits, EdgeAccess access) {
    this.arcCount = limits.length;
    this.access = access;
    this.limits = new CompactDoubles(limits);
    anyIsStated = this.limits.values().anyMatch(Double::isFinite);
  }

  boolean anyIsStated() {
    return anyIsStated;
  }

  double limit(int arc) {
    return limits.get(arc);
  }

  /** For the agents of one {@linkplain Profile#access access}. */
  Range range(int profileClass) {
    return rangeByAccess.computeIfAbsent(profileClass, this::findRange);
  }

  private Range findRange(int profileClass) {
    double lowest = UNLIMITED;
    double highest = Speeds.UNKNOWN;
    int unlimitedArc = -1;
    for (int arc = arcCount - 1; arc >= 0; arc--) {
      if (!access.allows(arc, profileClass)) {
        continue;
      }
      if (limit(arc) == UNLIMITED) {
        unlimitedArc = arc;
      } else {
        lowest = Math.min(lowest, limit(arc));
        highest = Math.max(highest, limit(arc));
      }
    }
    return new Range(lowest, highest, unlimitedArc);
  }
}
