package dev.wayfield.engine.tables;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Chooses the tables to evict when room is needed: lowest rank first, and within a rank, least
 * recently used first. A table gives way only to a goal of higher rank, or to one of its own rank
 * that is clearly in more demand. So when more goals are busy than fit, those with a table keep it.
 */
final class EvictionPolicy {
  private enum Rank {
    ONE_OFF,
    FOLLOWED,
    NAMED
  }

  private static final int MAX_TABLES = 16_384;

  /** A new goal competes with this many of the least recently used, which bounds its cost. */
  private static final int MAX_RIVALS = 4096;

  private final Collection<CachedGoal> held;
  private final TableFollowers followers;

  /** {@code held} is a live view of the goals that have a table, least recently used first. */
  EvictionPolicy(Collection<CachedGoal> held, TableFollowers followers) {
    this.held = held;
    this.followers = followers;
  }

  /** The tables that make room for a goal's; empty if too few would give way to it. */
  Optional<List<CachedGoal>> toAdmit(CachedGoal goal, TableDemand demand, long missingBytes) {
    int trips = followers.count(goal.key) + (demand.trip() ? 1 : 0);
    Rank rank = rank(goal.key, trips);
    long idleBefore = demand.explicit() ? Long.MAX_VALUE : goal.state.getEarningSince();
    return choose(
        missingBytes,
        MAX_TABLES - 1,
        MAX_RIVALS,
        other -> {
          int itsTrips = followers.count(other.key);
          int order = rank(other.key, itsTrips).compareTo(rank);
          boolean lessWanted =
              itsTrips == 0 ? other.state.getLastUsed() < idleBefore : 2 * itsTrips < trips;
          return order < 0 || (order == 0 && lessWanted);
        });
  }

  /** The tables that free this many bytes, whatever their rank. */
  List<CachedGoal> toFree(long bytes) {
    return choose(bytes, MAX_TABLES, held.size(), goal -> true).orElseGet(() -> List.copyOf(held));
  }

  private Optional<List<CachedGoal>> choose(
      long bytes, int maxTablesLeft, int rivals, Predicate<CachedGoal> evictable) {
    List<CachedGoal> chosen = new ArrayList<>();
    long missing = bytes;
    for (Rank rank : Rank.values()) {
      Iterator<CachedGoal> oldestFirst = held.iterator();
      for (int i = 0; i < rivals && oldestFirst.hasNext(); i++) {
        CachedGoal goal = oldestFirst.next();
        if (missing <= 0 && held.size() - chosen.size() <= maxTablesLeft) {
          return Optional.of(chosen);
        }
        if (rank(goal.key, followers.count(goal.key)) == rank && evictable.test(goal)) {
          chosen.add(goal);
          missing -= goal.bytes;
        }
      }
    }
    boolean enough = missing <= 0 && held.size() - chosen.size() <= maxTablesLeft;
    return enough ? Optional.of(chosen) : Optional.empty();
  }

  private static Rank rank(TableKey key, int trips) {
    return key.isNamed() ? Rank.NAMED : trips > 0 ? Rank.FOLLOWED : Rank.ONE_OFF;
  }
}
