package dev.wayfield.map;

import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.DirectedWeightedPseudograph;

/** A network's open nodes and their arcs, for JGraphT's algorithms to check ours against. */
public final class AsJGraphT {
  private AsJGraphT() {}

  public static Graph<Integer, DefaultWeightedEdge> of(Network network) {
    var graph =
        new DirectedWeightedPseudograph<Integer, DefaultWeightedEdge>(DefaultWeightedEdge.class);
    IntStream.range(0, network.nodeCount()).filter(network::isOpen).forEach(graph::addVertex);
    var arcs = new ArcBuffer();
    for (int node : graph.vertexSet()) {
      network.arcsFrom(node, arcs);
      for (int i = 0; i < arcs.count(); i++) {
        Graphs.addEdge(graph, node, arcs.node(i), (double) arcs.weight(i));
      }
    }
    return graph;
  }
}
