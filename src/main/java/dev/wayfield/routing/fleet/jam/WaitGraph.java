package dev.wayfield.routing.fleet.jam;

import static java.util.Objects.requireNonNull;

import dev.wayfield.routing.fleet.Fleet;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.fleet.Spot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows who waits for whom, to tell ordinary queues from those that will never move. */
final class WaitGraph {
  /** What a chain of waiting leads to. */
  enum End {
    /** A member that is moving, or is about to. */
    TRAFFIC,
    /** A member that is parked, or that has no way on. */
    STANDSTILL,
    /** The member itself, or right away one that stands with nowhere to go. */
    DEADLOCK,
    /** Another member's deadlock, which has to be resolved first. */
    BEHIND_DEADLOCK
  }

  private final Fleet fleet;
  private final Map<Member, End> ends = new HashMap<>();

  WaitGraph(Fleet fleet) {
    this.fleet = fleet;
  }

  /** Whether a member has a goal, and stands waiting with no joint script to get it going. */
  static boolean isStopped(Member member) {
    return member.hasGoal()
        && member.waiting() != null
        && member.holds().reserved() == 0
        && !Scripts.isInJointScript(member);
  }

  /** For a member that {@linkplain #isStopped is stopped}. Each chain is walked once. */
  End endOf(Member start) {
    List<Member> chain = new ArrayList<>();
    Set<Member> onChain = new HashSet<>();
    Member member = start;
    while (!ends.containsKey(member) && onChain.add(member)) {
      chain.add(member);
      End end = directEnd(member);
      if (end == null) {
        member = requireNonNull(requireNonNull(member.waiting()).blocker());
      } else {
        ends.put(member, end);
      }
    }
    if (!ends.containsKey(member)) {
      chain
          .subList(chain.indexOf(member), chain.size())
          .forEach(each -> ends.put(each, End.DEADLOCK));
    }
    End front = requireNonNull(ends.get(member));
    chain.forEach(
        each -> ends.putIfAbsent(each, front == End.DEADLOCK ? End.BEHIND_DEADLOCK : front));
    return requireNonNull(ends.get(start));
  }

  /** Null if it depends on what the blocker waits for. */
  private @Nullable End directEnd(Member member) {
    Member blocker = requireNonNull(member.waiting()).blocker();
    if (blocker == null) {
      return End.DEADLOCK;
    }
    if (fleet.isParked(blocker)
        || blocker.notes().jam().impasse() != null
        || isRetainedBy(blocker, member)) {
      return End.STANDSTILL;
    }
    if (blocker.holds().reserved() > 0 || Scripts.isInJointScript(blocker)) {
      return End.TRAFFIC;
    }
    return isStopped(blocker) ? null : End.DEADLOCK;
  }

  private boolean isRetainedBy(Member blocker, Member member) {
    if (blocker.holds().retained().isEmpty()) {
      return false;
    }
    List<Spot> ahead = RouteAhead.placesOf(member, 2);
    return ahead.size() == 2
        && new FixedObstacles(fleet, member, other -> false).on(ahead.get(0), ahead.get(1)) != null;
  }
}
