package dev.wayfield.tools.sim;

import dev.wayfield.events.EdgeSpeed;
import dev.wayfield.map.Speeds;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.network.ArcNetwork;
import dev.wayfield.map.network.Network;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes up the updates of a traffic feed: a few jams, each slowest at its centre. */
final class TrafficFeed {
  private static final int JAMS = 4;
  private static final double SLOWEST_SHARE = 0.15;

  /** How far a jam reaches, as a share of the way between two places. */
  private static final double REACH = 0.4;

  private final ArcNetwork network;
  private final GraphLayout graph;
  private final OpenPlaces places;

  private TrafficFeed(ArcNetwork network, GraphLayout graph, OpenPlaces places) {
    this.network = network;
    this.graph = graph;
    this.places = places;
  }

  /** Null unless it is a graph with coordinates, and every edge that the agents use has a speed. */
  static @Nullable TrafficFeed on(Network network, OpenPlaces places) {
    if (network instanceof ArcNetwork arcs
        && network.layout() instanceof GraphLayout graph
        && graph.isPlaced()
        && graph.highestSpeedLimit() != Speeds.UNKNOWN
        && usableArcs(arcs).allMatch(arc -> Double.isFinite(graph.speedLimit(arc)))) {
      return new TrafficFeed(arcs, graph, places);
    }
    return null;
  }

  List<EdgeSpeed> update(Random random) {
    int[] centres = IntStream.generate(() -> places.anyNode(random)).limit(JAMS).toArray();
    double reach =
        REACH
            * Arrays.stream(centres)
                .mapToDouble(centre -> graph.straightLine(centre, places.anyNode(random)))
                .average()
                .orElseThrow();
    List<EdgeSpeed> speeds = new ArrayList<>();
    for (int arc : usableArcs(network).toArray()) {
      int tail = graph.arcs().tail(arc);
      double distance =
          Arrays.stream(centres)
              .mapToDouble(centre -> graph.straightLine(centre, tail))
              .min()
              .orElseThrow();
      if (distance < reach) {
        double share = SLOWEST_SHARE + (1 - SLOWEST_SHARE) * distance / reach;
        speeds.add(
            new EdgeSpeed(
                graph.id(tail),
                graph.id(graph.arcs().head(arc)),
                share * graph.speedLimit(arc),
                null));
      }
    }
    return speeds;
  }

  private static IntStream usableArcs(ArcNetwork network) {
    return IntStream.range(0, network.arcIdCount()).filter(network::mayUse);
  }
}
