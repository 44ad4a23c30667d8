package dev.wayfield.bench;

import com.graphhopper.routing.AStarBidirection;
import com.graphhopper.routing.Path;
import com.graphhopper.routing.ch.CHRoutingAlgorithmFactory;
import com.graphhopper.routing.ch.PrepareContractionHierarchies;
import com.graphhopper.routing.util.TraversalMode;
import com.graphhopper.routing.weighting.Weighting;
import com.graphhopper.storage.BaseGraph;
import com.graphhopper.storage.CHConfig;
import com.graphhopper.storage.RoutingCHGraphImpl;
import com.graphhopper.util.EdgeIteratorState;
import com.graphhopper.util.PMap;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.Arrays;

/**
 * GraphHopper on a road graph, through its low-level API. Each pair of neighbours is one of its
 * edges, and the weighting reads both directions' costs from an array, which live edits change.
 */
final class GraphHopperPeer implements Weighting {
  private final BaseGraph graph = new BaseGraph.Builder(4).create();
  private final double metresPerUnit;
  private final double leastCostPerMetre;

  /** By GraphHopper's edge key, which counts each direction. */
  private double[] costs = new double[1024];

  GraphHopperPeer(Network network) {
    GraphLayout layout = (GraphLayout) network.layout();
    // A graph on a plane is laid near the equator, a metre to the unit.
    metresPerUnit = layout.isGeographic() ? 1 : 111_195;
    leastCostPerMetre = network.leastCostPerLength() * 0.999;
    var arcs = new ArcBuffer();
    for (int node = 0; node < layout.nodeCount(); node++) {
      graph
          .getNodeAccess()
          .setNode(node, layout.y(node) / metresPerUnit, layout.x(node) / metresPerUnit);
    }
    for (int node = 0; node < layout.nodeCount(); node++) {
      var seen = new IntOpenHashSet();
      network.neighbours(node, arcs);
      for (int i = 0; i < arcs.count(); i++) {
        if (arcs.node(i) > node && seen.add(arcs.node(i))) {
          addEdge(network, node, arcs.node(i));
        }
      }
    }
  }

  private void addEdge(Network network, int one, int other) {
    int key =
        graph.edge(one, other).setDistance(network.layout().stepLength(one, other)).getEdgeKey();
    costs = key + 1 < costs.length ? costs : Arrays.copyOf(costs, 2 * costs.length);
    costs[key] = network.cost(network.weight(one, other));
    costs[key + 1] = network.cost(network.weight(other, one));
  }

  /** Bidirectional A* with no preparation, with the path's points. */
  double search(int from, int to) {
    return cost(new AStarBidirection(graph, this, TraversalMode.NODE_BASED).calcPath(from, to));
  }

  /** Prepares a contraction hierarchy, which no edit may follow. */
  CHRoutingAlgorithmFactory contract() {
    graph.freeze();
    var config = CHConfig.nodeBased("bench", this);
    var prepared = PrepareContractionHierarchies.fromGraph(graph, config).doWork();
    return new CHRoutingAlgorithmFactory(
        RoutingCHGraphImpl.fromGraph(graph, prepared.getCHStorage(), config));
  }

  static double search(CHRoutingAlgorithmFactory hierarchy, int from, int to) {
    return cost(hierarchy.createAlgo(new PMap()).calcPath(from, to));
  }

  private static double cost(Path path) {
    return path.calcPoints().isEmpty() ? Double.POSITIVE_INFINITY : path.getWeight();
  }

  @Override
  public double calcMinWeightPerDistance() {
    return leastCostPerMetre;
  }

  @Override
  public double calcEdgeWeight(EdgeIteratorState edge, boolean reverse) {
    return costs[reverse ? edge.getReverseEdgeKey() : edge.getEdgeKey()];
  }

  @Override
  public long calcEdgeMillis(EdgeIteratorState edge, boolean reverse) {
    return 0;
  }

  @Override
  public double calcTurnWeight(int inEdge, int viaNode, int outEdge) {
    return 0;
  }

  @Override
  public long calcTurnMillis(int inEdge, int viaNode, int outEdge) {
    return 0;
  }

  @Override
  public boolean hasTurnCosts() {
    return false;
  }

  @Override
  public String getName() {
    return "bench";
  }
}
