package dev.wayfield.tools.compare;

import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.search.algorithm.Algorithm;
import dev.wayfield.routing.search.algorithm.Searcher;
import dev.wayfield.routing.search.heuristic.Heuristic;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** An algorithm with a heuristic, as a request would name them. */
public record Candidate(Algorithm algorithm, Heuristic heuristic) {
  /** All candidates that apply to a map. A* with the zero heuristic is listed as Dijkstra. */
  static List<Candidate> allOn(Network network) {
    List<Candidate> all = new ArrayList<>();
    Stream.of(
            Algorithm.DFS,
            Algorithm.BFS,
            Algorithm.BIDIRECTIONAL_BFS,
            Algorithm.DIJKSTRA,
            Algorithm.GREEDY,
            Algorithm.ASTAR)
        .forEach(algorithm -> all.add(of(algorithm)));
    Stream.of(Heuristic.EUCLIDEAN, Heuristic.OCTILE, Heuristic.MANHATTAN, Heuristic.LANDMARKS)
        .forEach(heuristic -> all.add(new Candidate(Algorithm.ASTAR, heuristic)));
    if (referenceOn(network).algorithm != Algorithm.ASTAR) {
      all.add(referenceOn(network));
    }
    Stream.of(Algorithm.HUBS, Algorithm.HUMAN, Algorithm.TABLE)
        .forEach(algorithm -> all.add(of(algorithm)));
    return all;
  }

  /** The search that gives the cheapest cost on a map as it was defined. */
  static Candidate referenceOn(Network network) {
    if (network.layout() instanceof MeshLayout) {
      return of(Algorithm.POLYANYA);
    }
    boolean uniformGrid = network.layout() instanceof GridLayout && network.isUniform();
    return of(uniformGrid ? Algorithm.JPS : Algorithm.ASTAR);
  }

  private static Candidate of(Algorithm algorithm) {
    return new Candidate(algorithm, Heuristic.AUTO);
  }

  /** Such as {@code jps} or {@code astar/manhattan}. */
  public String label() {
    return algorithm.label() + (heuristic == Heuristic.AUTO ? "" : "/" + heuristic.label());
  }

  /** Whether its routes are sure to be the cheapest. */
  boolean isExactOn(Network network) {
    return network.layout() instanceof MeshLayout
        ? algorithm == Algorithm.POLYANYA
        : Searcher.isExact(algorithm, heuristic, network);
  }
}
