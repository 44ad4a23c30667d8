package dev.wayfield.routing.search.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.Edit;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.map.Link;
import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.Meshes;
import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.network.Network;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds a flood to the shortest routes to points all round each polygon. */
class MeshFloodTest {
  private static final int POINTS_PER_SIDE = 16;

  private DrawnMesh drawn;
  private Network network;
  private NavMesh mesh;

  /** In the last one, a route over a few points of each side misses a polygon. */
  static IntStream seeds() {
    return IntStream.concat(CutMeshTest.seeds(), IntStream.of(491));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aPolygonIsFoundAtTheCostOfEnteringItAndNoSooner(int seed) {
    draw(seed);
    List<Snap> starts = openPoints().limit(1 + seed % 2).toList();

    for (int polygon : openPoints().limit(6).map(Snap::node).toList()) {
      double cost =
          starts.stream().mapToDouble(start -> costOfEntering(polygon, start)).min().orElseThrow();
      // The best point of a side may lie between two of those that were tried.
      double less = Math.min(cost, 1e9) - longestSide(polygon) / POINTS_PER_SIDE / 2 - 1e-6;

      assertThat(flood(starts, Math.min(cost, 1e9) + 1e-6, Long.MAX_VALUE).get(polygon))
          .as("polygon %d at %s", polygon, cost)
          .isEqualTo(Double.isFinite(cost));
      assertThat(less > 0 && flood(starts, less, Long.MAX_VALUE).get(polygon))
          .as("polygon %d at %s", polygon, less)
          .isFalse();
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void whatTheExactSearchHasNoBudgetForIsStillFound(int seed) {
    draw(seed);
    List<Snap> starts = openPoints().limit(1).toList();

    assertThat(flood(starts, 1e9, 20)).isEqualTo(flood(starts, 1e9, Long.MAX_VALUE));
  }

  private void draw(int seed) {
    Random random = CutMeshTest.random(seed);
    drawn = CutMeshTest.drawn(random, false);
    look();
    List<Place> ends = openPoints().limit(2L * (seed % 3)).map(network.layout()::place).toList();
    for (int i = 1; i < ends.size(); i += 2) {
      Edit.Builder link = Edit.newBuilder().setOp(Op.LINK).setName("link" + i).setCost(0.5);
      drawn.map.edit(
          List.of(
              link.setFrom(ends.get(i - 1))
                  .setTo(ends.get(i))
                  .setOneWay(random.nextBoolean())
                  .build()),
          1);
    }
    look();
  }

  private void look() {
    network = drawn.map.network();
    mesh = new WeightedMesh(network).mesh();
  }

  private Stream<Snap> openPoints() {
    return Stream.generate(drawn::point)
        .limit(200)
        .map(
            point ->
                network.layout().locations().snap(Meshes.at(point.x(), point.y()), network::isOpen))
        .filter(point -> network.isOpen(point.node()));
  }

  private BitSet flood(List<Snap> starts, double maxCost, long maxExactSteps) {
    var flood = new MeshFlood(network, maxCost, maxExactSteps);
    starts.forEach(start -> flood.addStart(start, 0));
    while (flood.step()) {}
    return flood.polygons();
  }

  private double costOfEntering(int polygon, Snap start) {
    List<Snap> points = new ArrayList<>();
    for (int side = mesh.firstSide(polygon); side < mesh.firstSide(polygon + 1); side++) {
      for (int i = 0; i < POINTS_PER_SIDE; i++) {
        points.add(
            mesh.start(side).towards(mesh.end(side), (double) i / POINTS_PER_SIDE).in(polygon));
      }
    }
    Stream.concat(Stream.of(start), network.links().all().stream().map(Link::to))
        .filter(point -> point.node() == polygon)
        .forEach(points::add);
    return MeshRouter.shortest(network, start, points, Long.MAX_VALUE, unused -> {})
            instanceof MeshRouter.Reached reached
        ? reached.leg().cost(network, 0)
        : Double.POSITIVE_INFINITY;
  }

  private double longestSide(int polygon) {
    return IntStream.range(mesh.firstSide(polygon), mesh.firstSide(polygon + 1))
        .mapToDouble(side -> mesh.start(side).distanceTo(mesh.end(side)))
        .max()
        .orElseThrow();
  }
}
