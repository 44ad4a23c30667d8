package dev.wayfield.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.map.Arcs;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LiveMap;
import dev.wayfield.map.Network;
import java.util.Random;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.GraphTests;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MapGeneratorTest {
  @ParameterizedTest
  @EnumSource(MapGenerator.class)
  void everyOpenPlaceReachesEveryOther(MapGenerator generator) {
    for (long seed = 0; seed < 25; seed++) {
      var random = new Random(seed);
      int width = seed == 0 ? 8 : 8 + random.nextInt(50);
      int height = seed == 0 ? 8 : 8 + random.nextInt(40);
      Network network = new LiveMap(Layout.of(generator.generate(width, height, seed))).network();
      assertThat(GraphTests.isStronglyConnected(graphOf(network))).as("seed %d", seed).isTrue();
    }
  }

  @ParameterizedTest
  @EnumSource(MapGenerator.class)
  void theSeedDecidesTheMap(MapGenerator generator) {
    var first = generator.generate(1);
    assertThat(first).isEqualTo(generator.generate(1)).isNotEqualTo(generator.generate(2));
  }

  @ParameterizedTest
  @EnumSource(MapGenerator.class)
  void refusesSizesOutOfRange(MapGenerator generator) {
    assertThatThrownBy(() -> generator.generate(7, 50, 1)).hasMessageContaining("from 8 to");
    assertThatThrownBy(() -> generator.generate(50, 5000, 1)).hasMessageContaining("from 8 to");
  }

  private static Graph<Integer, DefaultEdge> graphOf(Network network) {
    Graph<Integer, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
    IntStream.range(0, network.nodeCount()).filter(network::isOpen).forEach(graph::addVertex);
    var arcs = new Arcs();
    for (int node : graph.vertexSet()) {
      network.arcsFrom(node, arcs);
      for (int i = 0; i < arcs.count(); i++) {
        graph.addEdge(node, arcs.node(i));
      }
    }
    return graph;
  }
}
