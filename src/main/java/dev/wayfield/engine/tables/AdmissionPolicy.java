package dev.wayfield.engine.tables;

import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.routing.table.DistanceTable;

/**
 * Says when a goal deserves a table. Most goals must earn one: their searches must have taken as
 * much work as a build. So building never takes more work than searching did.
 */
final class AdmissionPolicy {
  private static final int MIN_TRIPS_TO_SHARE = 4;

  /** A request costs more than its search, so no goal needs more than this many to earn a table. */
  private static final int MAX_SEARCHES_TO_EARN = 64;

  /** Repairs for this many changed elements take about as long as a build. */
  private static final int CHANGES_PER_BUILD = 64;

  /** The least that a build takes, however small its map. */
  private static final int MIN_BUILD_WORK = 32;

  private AdmissionPolicy() {}

  /** Whether the goal need not earn its table: it is named, asked for, or shared by many trips. */
  static boolean admitsAtOnce(TableKey key, TableDemand demand, TableFollowers followers) {
    return demand.explicit()
        || key.isNamed()
        || (demand.trip() && isShared(followers.count(key) + 1));
  }

  static boolean isShared(int trips) {
    return trips >= MIN_TRIPS_TO_SHARE;
  }

  /** The work that is counted for building a table. */
  static long buildWork(StateNetwork states) {
    return MIN_BUILD_WORK + DistanceTable.expectedWork(states);
  }

  /** The work that is counted for a repair. The true work depends on derived state. */
  static long repairWork(long buildWork, long changes) {
    return Math.min(changes, CHANGES_PER_BUILD) * (1 + buildWork / CHANGES_PER_BUILD);
  }

  /**
   * What one search counts toward a build: what a table would have saved, which would first have
   * needed repair for the changes since the search before.
   */
  static long credit(long searchWork, long buildWork, long changes) {
    long spent = Math.max(searchWork, 1 + buildWork / MAX_SEARCHES_TO_EARN);
    return Math.max(0, spent - repairWork(buildWork, changes));
  }
}
