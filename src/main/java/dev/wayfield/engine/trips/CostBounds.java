package dev.wayfield.engine.trips;

import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.network.Links;
import dev.wayfield.map.network.LiveGridNetwork;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.UniformCells;
import dev.wayfield.routing.path.Route;
import dev.wayfield.routing.search.WeightEstimator;
import dev.wayfield.routing.search.grid.JumpPointLandmarks;
import dev.wayfield.routing.search.heuristic.LinkHeuristic;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Lower bounds on what a route like a given one can cost between two nodes. They take no search.
 */
final class CostBounds {
  private final Network network;
  private final Layout layout;
  private final Links links;
  private final boolean listsEveryNode;
  private final @Nullable JumpPointLandmarks landmarks;

  CostBounds(LiveMap map, Network network, Route route) {
    this.network = network;
    layout = map.layout();
    links = map.links();
    listsEveryNode = route.listsEveryNode();
    landmarks =
        network instanceof LiveGridNetwork grid && UniformCells.serves(grid)
            ? JumpPointLandmarks.of(grid)
            : null;
  }

  /** To each node from the nearest of some starts. */
  IntToDoubleFunction from(Seeds starts) {
    return takesLinks()
        ? costOf(LinkHeuristic.straightFrom(starts.states(), network))
        : node -> least(starts, start -> between(start, node));
  }

  /** From each node to the nearest of some goals. */
  IntToDoubleFunction to(Seeds goals) {
    return takesLinks()
        ? costOf(LinkHeuristic.straightTo(goals.states(), network))
        : node -> least(goals, goal -> between(node, goal));
  }

  /** The weights of a mesh's links are no lower bounds. */
  private boolean takesLinks() {
    return !network.links().isEmpty() && !(layout instanceof MeshLayout);
  }

  private IntToDoubleFunction costOf(WeightEstimator bound) {
    double slack = listsEveryNode ? 0 : 2 * layout.nodeSpan() * network.leastCostPerLength();
    return node -> Math.max(0, network.cost(bound.from(node)) - slack);
  }

  private double least(Seeds ends, IntToDoubleFunction costOfEnd) {
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < ends.count(); i++) {
      least =
          Math.min(least, network.cost(ends.weight(i)) + costOfEnd.applyAsDouble(ends.state(i)));
    }
    return least;
  }

  private double between(int from, int to) {
    if (listsEveryNode) {
      return network.cost(Math.max(network.lowerBound(from, to), roundWalls(from, to)));
    }
    double overLinks =
        links.leastOver(
            entrance -> straight(from, entrance.node()), exit -> straight(exit.node(), to));
    return Math.min(straight(from, to), overLinks);
  }

  private long roundWalls(int from, int to) {
    return landmarks == null ? 0 : (long) landmarks.lowerBound(from, to) * network.cheapestFactor();
  }

  private double straight(int from, int to) {
    return Math.max(0, layout.straightLine(from, to) - 2 * layout.nodeSpan())
        * network.leastCostPerLength();
  }
}
