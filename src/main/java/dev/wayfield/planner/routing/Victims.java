package dev.wayfield.planner.routing;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the tables that go when room is needed, lowest rank and longest idle first. A table gives
 * way only to a goal of higher rank, or to one of its own rank that is clearly more wanted. So when
 * more goals are busy than fit, those that have a table keep it.
 */
final class Victims {
  private enum Rank {
    ASKED_FOR,
    FOLLOWED,
    NAMED
  }

  private static final int MAX_TABLES = 4096;

  private final Collection<CachedGoal> held;
  private final TableCache.Followers followers;

  /** {@code held} is a live view of the goals that have a table, in order of last use. */
  Victims(Collection<CachedGoal> held, TableCache.Followers followers) {
    this.held = held;
    this.followers = followers;
  }

  /**
   * Those that make room for a goal's table; null if too few would give way.
   *
   * @param wanted how many trips head for the goal
   * @param demanded whether a request asked for a table by name
   */
  @Nullable List<CachedGoal> toAdmit(
      CachedGoal goal, int wanted, boolean demanded, long lackingBytes) {
    Rank rank = rank(goal.key, wanted);
    long idleBefore = demanded ? Long.MAX_VALUE : goal.state.getEarningSince();
    return choose(
        lackingBytes,
        MAX_TABLES - 1,
        other -> {
          int theirs = followers.count(other.key);
          int order = rank(other.key, theirs).compareTo(rank);
          boolean idle = theirs == 0 && other.state.getLastUsed() < idleBefore;
          return order < 0 || (order == 0 && (idle || (theirs > 0 && 2 * theirs < wanted)));
        });
  }

  /** Those that free this many bytes, whatever their rank. */
  List<CachedGoal> toFree(long bytes) {
    List<CachedGoal> chosen = choose(bytes, MAX_TABLES, goal -> true);
    return chosen == null ? List.copyOf(held) : chosen;
  }

  private @Nullable List<CachedGoal> choose(long bytes, int maxLeft, Predicate<CachedGoal> mayGo) {
    List<CachedGoal> chosen = new ArrayList<>();
    long lacking = bytes;
    for (Rank rank : Rank.values()) {
      for (CachedGoal goal : held) {
        if (lacking <= 0 && held.size() - chosen.size() <= maxLeft) {
          return chosen;
        }
        if (rank(goal.key, followers.count(goal.key)) == rank && mayGo.test(goal)) {
          chosen.add(goal);
          lacking -= goal.bytes;
        }
      }
    }
    return lacking <= 0 && held.size() - chosen.size() <= maxLeft ? chosen : null;
  }

  private static Rank rank(TableKey key, int followerCount) {
    return key.isNamed() ? Rank.NAMED : followerCount > 0 ? Rank.FOLLOWED : Rank.ASKED_FOR;
  }
}
