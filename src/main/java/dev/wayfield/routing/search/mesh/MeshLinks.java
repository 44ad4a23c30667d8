package dev.wayfield.routing.search.mesh;

import dev.wayfield.map.Factors;
import dev.wayfield.map.Link;
import dev.wayfield.map.mesh.Point2;
import dev.wayfield.map.network.Network;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The open links of a mesh, for one search from point to point. It says where they start, and
 * bounds what a route over them costs. Costs are in the search's own unit: lengths at the cheapest
 * factor.
 *
 * <p>The bounds come from Dijkstra's algorithm, run from the goal over straight lines and links. It
 * keeps only the entrances whose links beat the way from there that is already known.
 */
final class MeshLinks {
  /** Each estimate looks at all that are kept. The rest share one bound. */
  private static final int MAX_SHORTCUTS = 32;

  /** Where a link starts. */
  static final class Entrance {
    final int number;
    final Link link;
    final Point2 point;
    final double length;

    /** The polygons that it is in or on, each with the corridor from its own. */
    final Int2ObjectMap<PolygonChain> around;

    /** Lower bounds on the way to the goal: over the link, and by what else is known. */
    private double overLink;

    private double otherwise;

    private Entrance(int number, Link link, double length, PolygonFilter filter) {
      this.number = number;
      this.link = link;
      this.length = length;
      point = Point2.of(link.from());
      around = filter.around(link.from());
    }

    /** No route that takes the link from here is shorter. */
    double rest() {
      return overLink;
    }
  }

  private final List<Entrance> entrances = new ArrayList<>();
  private final Int2ObjectMap<List<Entrance>> byPolygon = new Int2ObjectOpenHashMap<>();

  /** In the order of their rests. */
  private final List<Entrance> shortcuts = new ArrayList<>();

  private double overOthers = Double.POSITIVE_INFINITY;

  private MeshLinks(Network network, PolygonFilter filter, ToDoubleFunction<Point2> toGoal) {
    for (Link link : network.links().all()) {
      if (filter.isOpen().test(link.from().node()) && filter.isOpen().test(link.to().node())) {
        double length = link.cost() * Factors.ONE / network.cheapestFactor();
        var entrance = new Entrance(entrances.size(), link, length, filter);
        entrance.overLink = entrance.length + toGoal.applyAsDouble(Point2.of(link.to()));
        entrance.otherwise = toGoal.applyAsDouble(entrance.point);
        entrances.add(entrance);
        for (int polygon : entrance.around.keySet()) {
          byPolygon.computeIfAbsent(polygon, (int unused) -> new ArrayList<>(1)).add(entrance);
        }
      }
    }
    findShortcuts();
  }

  /**
   * The links with both ends in a filter; null if the network has none at all.
   *
   * @param toGoal the straight line from a point to the goal
   */
  static @Nullable MeshLinks of(
      Network network, PolygonFilter filter, ToDoubleFunction<Point2> toGoal) {
    return network.links().isEmpty() ? null : new MeshLinks(network, filter, toGoal);
  }

  List<Entrance> all() {
    return entrances;
  }

  List<Entrance> in(int polygon) {
    return byPolygon.getOrDefault(polygon, List.of());
  }

  /**
   * Lowers an estimate that ignores links, so that it holds for all routes.
   *
   * @param lengthTo a lower bound on the way to a point with no link
   */
  double lower(double direct, ToDoubleFunction<Point2> lengthTo) {
    double least = Math.min(direct, overOthers);
    for (int i = 0; i < shortcuts.size() && shortcuts.get(i).overLink < least; i++) {
      Entrance shortcut = shortcuts.get(i);
      least = Math.min(least, lengthTo.applyAsDouble(shortcut.point) + shortcut.overLink);
    }
    return least;
  }

  private void findShortcuts() {
    for (Entrance next = nextShortcut(); next != null; next = nextShortcut()) {
      double rest = next.overLink;
      if (shortcuts.size() == MAX_SHORTCUTS) {
        overOthers = rest;
        entrances.forEach(each -> each.overLink = Math.min(each.overLink, each.length + rest));
        return;
      }
      shortcuts.add(next);
      for (Entrance each : entrances) {
        double onward = Point2.of(each.link.to()).distanceTo(next.point) + rest;
        each.overLink = Math.min(each.overLink, each.length + onward);
        each.otherwise = Math.min(each.otherwise, each.point.distanceTo(next.point) + rest);
      }
    }
  }

  private @Nullable Entrance nextShortcut() {
    return entrances.stream()
        .filter(each -> each.overLink < each.otherwise)
        .min(Comparator.comparingDouble(Entrance::rest))
        .orElse(null);
  }
}
