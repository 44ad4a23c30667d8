package dev.wayfield.search;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.wayfield.map.Arcs;
import dev.wayfield.map.MapKind;
import dev.wayfield.map.Network;
import dev.wayfield.map.PlainDijkstra;
import dev.wayfield.map.RandomMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.Pseudograph;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ComponentsTest {
  @ParameterizedTest
  @EnumSource
  void agreeWithJGraphTThroughEdits(MapKind kind) {
    RandomMap.forSeeds(
        kind,
        12,
        14,
        map -> {
          for (int round = 0; round < 15; round++) {
            Components components = Components.of(map.network());
            List<Set<Integer>> expected = connectedSets(map.network());
            assertEquals(expected.size(), components.count());
            for (Set<Integer> set : expected) {
              int member = set.iterator().next();
              for (int node = 0; node < map.network().nodeCount(); node++) {
                assertEquals(set.contains(node), components.areJoined(member, node));
              }
            }
            IntStream.rangeClosed(0, map.random().nextInt(3)).forEach(unused -> map.edit());
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void reachNeverDeniesARouteThatExists(MapKind kind) {
    RandomMap.forSeeds(
        kind,
        20,
        14,
        map -> {
          map.edit();
          for (Network network : List.of(map.network(), map.map().avoiding(map.anyArea(), 0))) {
            int goal = map.anyNode();
            long[] weights = PlainDijkstra.weightsTo(network, goal);
            for (int start : IntStream.of(map.openNodes(8)).filter(network::isOpen).toArray()) {
              boolean reachable = weights[start] < Network.NO_WAY;
              assertEquals(reachable, Reach.from(network, start).test(goal));
              if (reachable || Reach.isKnown(network)) {
                assertEquals(!reachable, Reach.isCutOff(network, start, new int[] {goal}));
              }
            }
          }
        });
  }

  private static List<Set<Integer>> connectedSets(Network network) {
    var graph = new Pseudograph<Integer, DefaultEdge>(DefaultEdge.class);
    IntStream.range(0, network.nodeCount()).filter(network::isOpen).forEach(graph::addVertex);
    var arcs = new Arcs();
    for (int node : graph.vertexSet()) {
      network.arcsFrom(node, arcs);
      for (int i = 0; i < arcs.count(); i++) {
        graph.addEdge(node, arcs.node(i));
      }
    }
    return new ConnectivityInspector<>(graph).connectedSets();
  }
}
