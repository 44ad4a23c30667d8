package dev.wayfield.routing.fleet.jam;

import dev.wayfield.map.Layout;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.fleet.Script;
import dev.wayfield.routing.fleet.Spot;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The places that a member means to pass. Step {@code i} is the one that enters place {@code i}.
 */
final class RouteAhead {
  static final int OFF_ROUTE = -1;

  private final List<Spot> spots;

  /** Forbidden turns can make a route pass a node twice, so each has a list. */
  private final Int2ObjectMap<IntList> indexes = new Int2ObjectOpenHashMap<>();

  RouteAhead(List<Spot> spots) {
    this.spots = List.copyOf(spots);
    for (int i = spots.size() - 1; i >= 0; i--) {
      Spot spot = this.spots.get(i);
      int node = spot.isNode() ? spot.node() : Layout.OFF_MAP;
      indexes.computeIfAbsent(node, (int unused) -> new IntArrayList(1)).add(i);
    }
  }

  /**
   * At most so many places of a member's script, or else of its route. They begin at the end of its
   * path, unless that has left its route.
   */
  static List<Spot> placesOf(Member member, int limit) {
    Script script = member.notes().jam().script();
    if (script != null && !script.isDone()) {
      return Stream.concat(Stream.of(member.holds().end()), script.steps().stream())
          .limit(limit)
          .toList();
    }
    List<Spot> route = member.hasGoal() ? member.itinerary().route() : List.of();
    int first = isOnRoute(member) ? member.holds().reserved() : 0;
    return route.subList(first, first + Math.min(route.size() - first, limit));
  }

  /** Whether a member's path ends on its route, and as far along that as it is long. */
  static boolean isOnRoute(Member member) {
    List<Spot> route = member.hasGoal() ? member.itinerary().route() : List.of();
    int end = member.holds().reserved();
    return end < route.size() && route.get(end).coincides(member.holds().end());
  }

  List<Spot> spots() {
    return spots;
  }

  Spot get(int index) {
    return spots.get(index);
  }

  int last() {
    return spots.size() - 1;
  }

  /**
   * The last place from which a member on a pose can go on by this route, or {@link #OFF_ROUTE}.
   */
  int indexOf(Pose pose, Roadmap roadmap) {
    IntList candidates = indexes.getOrDefault(pose.node, IntList.of());
    for (int i = 0; i < candidates.size(); i++) {
      int index = candidates.getInt(i);
      if (get(index).coincides(pose.spot())
          && roadmap.mayGoOn(pose, spots.subList(index, spots.size()))) {
        return index;
      }
    }
    return OFF_ROUTE;
  }
}
