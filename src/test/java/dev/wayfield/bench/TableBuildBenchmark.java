package dev.wayfield.bench;

import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.table.DistanceTable;
import dev.wayfield.routing.table.TableBuilder;
import org.jgrapht.Graph;
import org.jgrapht.alg.interfaces.ShortestPathAlgorithm.SingleSourcePaths;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.DirectedWeightedPseudograph;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Every place's cost to one goal. Our side allocates a new table each time. */
public class TableBuildBenchmark {
  @State(Scope.Benchmark)
  public static class Ours {
    @Param("ROOMS")
    public String map;

    final TableBuilder builder = new TableBuilder();
    Network network;
    int[] goal;

    @Setup
    public void load() {
      BenchMap loaded = BenchMap.named(map);
      network = new LiveMap(loaded.layout).network();
      goal = new int[] {loaded.queries(1).get(0).to()};
    }

    DistanceTable build() {
      return new DistanceTable(network, goal, builder);
    }
  }

  @State(Scope.Benchmark)
  public static class Theirs {
    final Graph<Integer, DefaultWeightedEdge> reversed =
        new DirectedWeightedPseudograph<>(DefaultWeightedEdge.class);
    int goal;

    @Setup
    public void load(Ours ours) {
      Network network = ours.network;
      goal = ours.goal[0];
      Integer[] boxed = new Integer[network.nodeCount()];
      for (int node = 0; node < boxed.length; node++) {
        if (network.isOpen(node)) {
          boxed[node] = node;
          reversed.addVertex(boxed[node]);
        }
      }
      var arcs = new ArcBuffer();
      for (Integer node : reversed.vertexSet()) {
        network.arcsInto(node, arcs);
        for (int i = 0; i < arcs.count(); i++) {
          reversed.setEdgeWeight(
              reversed.addEdge(node, boxed[arcs.node(i)]), network.cost(arcs.weight(i)));
        }
      }
      DistanceTable table = ours.build();
      SingleSourcePaths<Integer, DefaultWeightedEdge> paths = build();
      for (Integer node : reversed.vertexSet()) {
        BenchFigures.requireSameCost(network.cost(table.weightFrom(node)), paths.getWeight(node));
      }
    }

    SingleSourcePaths<Integer, DefaultWeightedEdge> build() {
      return new DijkstraShortestPath<>(reversed).getPaths(goal);
    }
  }

  @Benchmark
  public Object wayfield(Ours ours) {
    return ours.build();
  }

  @Benchmark
  public Object peer(Theirs theirs) {
    return theirs.build();
  }
}
