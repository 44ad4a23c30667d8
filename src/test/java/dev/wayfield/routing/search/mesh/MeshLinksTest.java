package dev.wayfield.routing.search.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.events.Edit;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.Op;
import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.Meshes;
import dev.wayfield.map.network.Network;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds routes over links against Floyd and Warshall's algorithm on a visibility graph's lengths.
 */
class MeshLinksTest {
  private static final double ERROR = 20 * VisibilityGraph.ERROR;

  static IntStream seeds() {
    return CutMeshTest.seeds();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyAlgorithmTakesTheLinksThatPay(int seed) {
    Random random = CutMeshTest.random(seed);
    DrawnMesh mesh = CutMeshTest.drawn(random, false);
    Network ground = mesh.map.network();
    var layout = (MeshLayout) ground.layout();
    var reference = new VisibilityGraph(layout, mesh.open(null));
    List<Snap> points =
        IntStream.range(0, 200)
            .mapToObj(unused -> mesh.point())
            .map(point -> layout.locations().snap(Meshes.at(point.x(), point.y()), ground::isOpen))
            .filter(point -> ground.isOpen(point.node()))
            .limit(seed % 8 == 0 ? 24 : 8)
            .toList();
    double[][] costs =
        points.stream()
            .map(from -> points.stream().mapToDouble(to -> reference.length(from, to)).toArray())
            .toArray(double[][]::new);
    var run = new MeshRun(mesh);
    for (int i = 0; i < points.size() * points.size() / 10; i++) {
      int from = random.nextInt(points.size());
      int to = (from + 1 + random.nextInt(points.size() - 1)) % points.size();
      double cost = random.nextInt(8) * 0.5;
      boolean oneWay = random.nextBoolean();
      run.edit(
          Edit.newBuilder()
              .setOp(Op.LINK)
              .setName("link" + i)
              .setFrom(layout.place(points.get(from)))
              .setTo(layout.place(points.get(to)))
              .setCost(cost)
              .setOneWay(oneWay));
      costs[from][to] = Math.min(costs[from][to], cost);
      costs[to][from] = oneWay ? costs[to][from] : Math.min(costs[to][from], cost);
    }
    relaxAll(costs);
    for (int i = 0; i < 8 && !points.isEmpty(); i++) {
      int from = random.nextInt(points.size());
      int to = random.nextInt(points.size());
      for (String algorithm : List.of("polyanya", "table", "astar")) {
        FullPath answer =
            run.route(layout.place(points.get(from)), layout.place(points.get(to)), algorithm);
        double cost = answer.getCost() == null ? Double.POSITIVE_INFINITY : answer.getCost();
        assertThat(cost)
            .as("%s: %s", algorithm, answer)
            .isCloseTo(
                costs[from][to],
                within(answer.getExact() ? ERROR : ERROR + 0.1 * Math.min(1e9, costs[from][to])));
        assertThat(run.length(answer.getPath()))
            .isCloseTo(Double.isFinite(cost) ? cost : 0, within(1e-6));
      }
    }
  }

  private static void relaxAll(double[][] costs) {
    for (int via = 0; via < costs.length; via++) {
      for (double[] row : costs) {
        for (int to = 0; to < costs.length; to++) {
          row[to] = Math.min(row[to], row[via] + costs[via][to]);
        }
      }
    }
  }
}
