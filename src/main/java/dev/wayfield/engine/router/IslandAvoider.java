package dev.wayfield.engine.router;

import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Snap;
import dev.wayfield.map.network.Links;
import dev.wayfield.routing.connectivity.StrongComponents;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Chooses where the places of a request are matched, so that the graph as defined, with its links,
 * has a route through them all, and they are moved as little as possible. Closures play no part.
 */
final class IslandAvoider {
  private final StrongComponents components;
  private final Links links;
  private final Map<Snap, Predicate<Snap>> reachedByStart = new HashMap<>();
  private final Map<Snap, Boolean> onMainland = new HashMap<>();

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
      if (onMainland.computeIfAbsent(point, components::isOnMainland)) {
        return true;
      }
    }
    return points.isEmpty();
  }

  boolean leadsToMainland(List<Snap> points) {
    return isOnMainland(points)
        || points.stream().anyMatch(point -> components.leadsToMainland(point, links));
  }

  /** One option for each place, or empty if no choice has a route. Earlier options win ties. */
  Optional<List<List<Snap>>> choose(List<List<Option>> options) {
    List<Chain> chains = List.of(new Chain(List.of(), 0));
    for (List<Option> ofPlace : options) {
      List<Chain> longer = new ArrayList<>();
      for (Option option : ofPlace) {
        Chain best = shortest(chains, chain -> canGoOn(chain, option));
        if (best != null) {
          longer.add(extend(best, option));
        }
      }
      chains = longer;
    }
    return Optional.ofNullable(shortest(chains, chain -> true)).map(Chain::matches);
  }

  /** The test is slow, so it is spared for chains that could not win. */
  private static @Nullable Chain shortest(List<Chain> chains, Predicate<Chain> test) {
    Chain best = null;
    for (Chain chain : chains) {
      if ((best == null || chain.further < best.further) && test.test(chain)) {
        best = chain;
      }
    }
    return best;
  }

  private static Chain extend(Chain chain, Option option) {
    List<List<Snap>> matches = new ArrayList<>(chain.matches);
    matches.add(option.points);
    return new Chain(matches, chain.further + option.further);
  }

  private boolean canGoOn(Chain chain, Option option) {
    if (chain.matches.isEmpty()) {
      return true;
    }
    for (Snap from : chain.matches.get(chain.matches.size() - 1)) {
      for (Snap to : option.points) {
        if (leads(from, to)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean leads(Snap from, Snap to) {
    EdgePoint start = from.edge();
    EdgePoint end = to.edge();
    if (start != null
        && end != null
        && start.fractionAlong(end.from(), end.to()) <= end.fraction()) {
      return true;
    }
    return (isOnMainland(List.of(from)) && isOnMainland(List.of(to)))
        || reachedByStart
            .computeIfAbsent(from, point -> components.reachedFrom(point, links))
            .test(to);
  }
}
