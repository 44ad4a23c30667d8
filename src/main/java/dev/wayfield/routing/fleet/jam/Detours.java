package dev.wayfield.routing.fleet.jam;

import dev.wayfield.routing.fleet.Fleet;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.fleet.Script;
import dev.wayfield.routing.fleet.Spot;
import dev.wayfield.routing.path.WorkMeter;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Sends members round those that will not move. */
final class Detours {
  /** Bounds a search's memory. It is the whole of any but the largest maps. */
  private static final int MOST_POSES = 2_000_000;

  /** What came of looking for a detour. */
  sealed interface Outcome {
    /** Nothing bars its route, or only its goal. */
    record Needless() implements Outcome {}

    record Taken() implements Outcome {}

    /** There is none. {@code met} are all that bar some way. */
    record Barred(Member first, Set<Member> met) implements Outcome {}
  }

  private final Fleet fleet;
  private final WorkMeter meter;

  Detours(Fleet fleet, WorkMeter meter) {
    this.fleet = fleet;
    this.meter = meter;
  }

  /** Whether a parked member, or a place that one retains, bars any of a member's next steps. */
  boolean isBarred(Member member, int steps) {
    var obstacles = new FixedObstacles(fleet, member, fleet::isParked);
    List<Spot> ahead = RouteAhead.placesOf(member, steps);
    meter.add(ahead.size());
    return IntStream.range(1, ahead.size())
        .anyMatch(i -> obstacles.on(ahead.get(i - 1), ahead.get(i)) != null);
  }

  /** Replaces a member's script with a way round all that bars its route, if there is one. */
  Outcome goRound(Member member, Predicate<Member> staysPut) {
    fleet.setScript(member, null);
    var route = new RouteAhead(RouteAhead.placesOf(member, Integer.MAX_VALUE));
    var obstacles = new FixedObstacles(fleet, member, staysPut);
    Member first = null;
    int rejoin = 0;
    int free = 0;
    boolean wasBarred = false;
    meter.add(route.last() + 1L);
    // It rejoins after the last obstacle that has an end. One on its goal can only be waited for.
    for (int i = 1; i <= route.last(); i++) {
      Member obstacle = obstacles.on(route.get(i - 1), route.get(i));
      first = first == null ? obstacle : first;
      rejoin = wasBarred && obstacle == null ? i - 1 : rejoin;
      free = obstacle == null ? i : free;
      wasBarred = obstacle != null;
    }
    if (first == null) {
      return new Outcome.Needless();
    }
    // A step may be barred where its end is not.
    if (wasBarred && obstacles.on(route.get(route.last()), route.get(route.last())) == null) {
      rejoin = route.last();
      free = rejoin;
    }
    int spacing = DiscLattice.spacingFor(member, fleet.layout());
    List<Spot> steps =
        rejoin == 0
            ? null
            : DetourSearch.find(
                Roadmap.exact(fleet, member, meter),
                route,
                Math.min(free, rejoin + 4 * (spacing - 1)),
                spacing > 1,
                obstacles::bars,
                MOST_POSES);
    if (steps == null) {
      return new Outcome.Barred(first, obstacles.met());
    }
    fleet.setScript(member, Script.detour(steps));
    member.notes().jam().setWary(true);
    return new Outcome.Taken();
  }
}
