package dev.wayfield.engine.tables;

import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.routing.table.DistanceTable;

/**
 * Says when a goal deserves a table. Most goals must earn one: their searches must have taken as
 * much work as a build. So building never takes more work than searching did.
 */
final class AdmissionPolicy {
  private static final int MIN_TRIPS_TO_SHARE = 4;

  /** After a large edit, a hierarchy routes about this many trips in the time of one repair. */
  private static final int MIN_TRIPS_BESIDE_HIERARCHY = 64;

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
        || (demand.trip() && hasEnoughTrips(key, demand, followers.count(key) + 1));
  }

  private static boolean hasEnoughTrips(TableKey key, TableDemand demand, int trips) {
    return canEarn(key, demand) ? isShared(trips) : trips >= MIN_TRIPS_BESIDE_HIERARCHY;
  }

  static boolean isShared(int trips) {
    return trips >= MIN_TRIPS_TO_SHARE;
  }

  /**
   * A hierarchy finds a route nearly as quickly as a table gives it, and one update serves all
   * goals. Only a chase's table saves more, since most moves of its target then need no route.
   */
  static boolean canEarn(TableKey key, TableDemand demand) {
    return !demand.hasHierarchy() || key.isChase();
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
