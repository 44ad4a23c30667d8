package dev.wayfield.engine.router;

import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Snap;
import dev.wayfield.map.network.Links;
import dev.wayfield.routing.connectivity.StrongComponents;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Chooses where the places of a request are matched, so that the graph as defined, with its links,
 * has a route through them all, and they are moved as little as possible. Closures play no part.
 */
final class IslandAvoider {
  private final StrongComponents components;
  private final Links links;
  private final Map<Snap, Predicate<Snap>> reachedByStart = new HashMap<>();

  IslandAvoider(StrongComponents components, Links links) {
    this.components = components;
    this.links = links;
  }

  /**
   * One way to match a place.
   *
   * @param further how much further from the place it is than the nearest
   */
  record Option(List<Snap> points, double further) {}

  /** The best choices up to one place. */
  private record Chain(List<List<Snap>> matches, double further) {}

  /** True too of a place that is off the map, which nothing can mend. */
  boolean isOnMainland(List<Snap> points) {
    for (Snap point : points) {
      if (components.isOnMainland(point)) {
        return true;
      }
    }
    return points.isEmpty();
  }

  /** One option for each place, or empty if no choice has a route. Earlier options win ties. */
  Optional<List<List<Snap>>> choose(List<List<Option>> options) {
    List<Chain> chains = List.of(new Chain(List.of(), 0));
    for (List<Option> ofPlace : options) {
      List<Chain> longer = new ArrayList<>();
      for (Option option : ofPlace) {
        shortest(chains.stream().filter(chain -> canGoOn(chain, option)))
            .ifPresent(chain -> longer.add(extend(chain, option)));
      }
      chains = longer;
    }
    return shortest(chains.stream()).map(Chain::matches);
  }

  private static Optional<Chain> shortest(Stream<Chain> chains) {
    return chains.min(Comparator.comparingDouble(Chain::further));
  }

  private static Chain extend(Chain chain, Option option) {
    List<List<Snap>> matches = new ArrayList<>(chain.matches);
    matches.add(option.points);
    return new Chain(matches, chain.further + option.further);
  }

  private boolean canGoOn(Chain chain, Option option) {
    return chain.matches.isEmpty()
        || chain.matches.get(chain.matches.size() - 1).stream()
            .anyMatch(from -> option.points.stream().anyMatch(to -> leads(from, to)));
  }

  private boolean leads(Snap from, Snap to) {
    EdgePoint start = from.edge();
    EdgePoint end = to.edge();
    if (start != null
        && end != null
        && start.fractionAlong(end.from(), end.to()) <= end.fraction()) {
      return true;
    }
    return reachedByStart
        .computeIfAbsent(from, point -> components.reachedFrom(point, links))
        .test(to);
  }
}
