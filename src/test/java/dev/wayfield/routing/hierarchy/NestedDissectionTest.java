package dev.wayfield.routing.hierarchy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.map.Adjacency;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.tools.sim.MapGenerator;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.jgrapht.alg.flow.EdmondsKarpMFImpl;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.SimpleDirectedGraph;
import org.junit.jupiter.api.Test;

class NestedDissectionTest {
  @Test
  void oneThatIsResumedAfterEachSliceGoesOnTheSame() {
    Adjacency town = town(70);
    NestedDissection steady = NestedDissection.start(town);
    int slices = 0;
    while (steady.cells().length > 0) {
      int[] before = steady.order().clone();
      NestedDissection resumed = NestedDissection.resume(town, before.clone(), steady.cells());

      long work = steady.advance(3000, (from, to) -> Arrays.fill(before, from, to, -1));

      assertThat(resumed.advance(3000, (from, to) -> {})).isEqualTo(work);
      assertThat(resumed.order()).isEqualTo(steady.order());
      assertThat(resumed.cells()).isEqualTo(steady.cells());
      assertThat(
              IntStream.range(0, before.length)
                  .filter(i -> before[i] >= 0 && before[i] != steady.order()[i]))
          .as("places that changed without notice")
          .isEmpty();
      slices++;
    }
    assertThat(slices).isGreaterThan(5);
    assertThat(IntStream.of(steady.order()).sorted().toArray())
        .isEqualTo(IntStream.range(0, town.nodeCount()).toArray());
  }

  @Test
  void aTownGetsAFractionOfTheShortcutsOfItsOwnOrder() {
    Adjacency town = town(70);
    int[] rowByRow = IntStream.range(0, town.nodeCount()).toArray();

    ContractionHierarchy dissected = ContractionHierarchy.of(town, finished(town).order());

    assertThat(dissected.edgeCount())
        .isLessThan(ContractionHierarchy.of(town, rowByRow).edgeCount() / 5);
    assertThat(ContractionHierarchy.ifWorthwhile(town, rowByRow, Long.MAX_VALUE)).isNull();
    assertThat(
            ContractionHierarchy.ifWorthwhile(town, finished(town).order(), dissected.edgeCount()))
        .isNotNull();
    assertThat(
            ContractionHierarchy.ifWorthwhile(
                town, finished(town).order(), dissected.edgeCount() - 1))
        .isNull();
  }

  @Test
  void aGraphWithNoSmallSeparatorIsGivenUpAtItsFirstCut() {
    NestedDissection dissection = NestedDissection.start(randomGraph(5000, 20_000, new Random(1)));

    for (int cell = 0; cell < 3; cell++) {
      dissection.advance(1, (from, to) -> {});
    }

    assertThat(dissection.hasFailed()).isTrue();
  }

  @Test
  void aHubComesLastAndTakesLinearWork() {
    int rim = 20_000;
    int[] tails = IntStream.range(0, 2 * rim).map(arc -> arc % rim).toArray();
    int[] heads =
        IntStream.range(0, 2 * rim).map(arc -> arc < rim ? (arc + 1) % rim : rim).toArray();
    NestedDissection wheel = NestedDissection.start(new Adjacency(rim + 1, tails, heads));

    assertThat(wheel.advance(Long.MAX_VALUE, (from, to) -> {})).isLessThan(200L * rim);

    assertThat(wheel.cells()).isEmpty();
    assertThat(ArrayUtils.indexOf(wheel.order(), rim)).isGreaterThan(rim - 3);
  }

  @Test
  void aCutIsAsSmallAsJGraphTsMaximumFlow() {
    for (int seed = 0; seed < 150; seed++) {
      var random = new Random(seed);
      int size = 10 + random.nextInt(60);
      Adjacency arcs = randomGraph(size, size + random.nextInt(size), random);
      var graph = UndirectedGraph.of(arcs);

      IntList cut =
          new VertexCutter(graph).cutAcross(IntStream.range(0, size).toArray(), size).vertices();

      assertThat(cut.size()).as("seed %d", seed).isEqualTo(flow(graph, List.of()));
      assertThat(flow(graph, cut)).as("seed %d", seed).isZero();
    }
  }

  /** From the first vertices to the last. Vertex v has the entrance 2v and the exit 2v + 1. */
  private static int flow(UndirectedGraph graph, List<Integer> removed) {
    var network = new SimpleDirectedGraph<Integer, DefaultEdge>(DefaultEdge.class);
    IntStream.range(-2, 2 * graph.size()).forEach(network::addVertex);
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      if (!removed.contains(vertex)) {
        network.addEdge(2 * vertex, 2 * vertex + 1);
      }
      for (int i = graph.first[vertex]; i < graph.first[vertex + 1]; i++) {
        network.addEdge(2 * vertex + 1, 2 * graph.neighbours[i]);
      }
    }
    for (int end = 0; end < VertexCutter.endSize(graph.size()); end++) {
      network.addEdge(-1, 2 * end);
      network.addEdge(2 * (graph.size() - end) - 1, -2);
    }
    return (int) Math.round(new EdmondsKarpMFImpl<>(network).calculateMaximumFlow(-1, -2));
  }

  private static NestedDissection finished(Adjacency graph) {
    NestedDissection dissection = NestedDissection.start(graph);
    dissection.advance(Long.MAX_VALUE, (from, to) -> {});
    return dissection;
  }

  private static Adjacency town(int side) {
    return GraphLayout.of(MapGenerator.TOWN.generate(side, side, 1).getGraph()).arcs();
  }

  private static Adjacency randomGraph(int size, int arcs, Random random) {
    return new Adjacency(
        size, random.ints(arcs, 0, size).toArray(), random.ints(arcs, 0, size).toArray());
  }
}
