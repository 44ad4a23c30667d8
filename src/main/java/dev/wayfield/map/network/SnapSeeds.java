package dev.wayfield.map.network;

import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Snap;
import java.util.List;
import java.util.function.Supplier;

/**
 * Joins points of a map to the nodes that searches and tables run between. A point on an edge leads
 * to that edge's ends, each at its share of the edge.
 */
public final class SnapSeeds {
  private SnapSeeds() {}

  /** Whether a point is open in at least one of its directions. */
  public static boolean isOpen(Network network, Snap point) {
    EdgePoint edge = point.edge();
    return edge == null
        ? network.isOpen(point.node())
        : isOpen(network, edge.from(), edge.to())
            || (edge.bothWays() && isOpen(network, edge.to(), edge.from()));
  }

  /** Whether a direction of a point is closed in one network that is open in another. */
  public static boolean isClosedOnlyIn(Network network, Supplier<Network> other, Snap point) {
    EdgePoint edge = point.edge();
    if (edge == null) {
      return !network.isOpen(point.node()) && other.get().isOpen(point.node());
    }
    for (EdgePoint way : edge.directions()) {
      if (!isOpen(network, way.from(), way.to()) && isOpen(other.get(), way.from(), way.to())) {
        return true;
      }
    }
    return false;
  }

  /** The nodes that an agent at a point can reach first. */
  public static Seeds leaving(Network network, Snap point) {
    EdgePoint edge = point.edge();
    if (edge == null) {
      return Seeds.of(point.node());
    }
    var seeds = new Seeds.Builder();
    for (EdgePoint way : edge.directions()) {
      seeds.add(way.to(), ((ArcNetwork) network).share(way.from(), way.to(), 1 - way.fraction()));
    }
    return seeds.build();
  }

  /** The last nodes of a route that ends at one of some sorted nodes, or on an edge at a point. */
  public static Seeds entering(Network network, int[] nodes, List<Snap> points) {
    Seeds.Builder seeds = null;
    for (Snap point : points) {
      EdgePoint edge = point.edge();
      if (edge != null) {
        seeds = seeds == null ? new Seeds.Builder() : seeds;
        for (EdgePoint way : edge.directions()) {
          seeds.add(way.from(), ((ArcNetwork) network).share(way.from(), way.to(), way.fraction()));
        }
      }
    }
    if (seeds == null) {
      return Seeds.of(nodes);
    }
    for (int node : nodes) {
      seeds.add(node, 0);
    }
    return seeds.build();
  }

  private static boolean isOpen(Network network, int from, int to) {
    return ((ArcNetwork) network).share(from, to, 1) < Network.NO_WAY;
  }
}
