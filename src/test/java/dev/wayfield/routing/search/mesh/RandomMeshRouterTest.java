package dev.wayfield.routing.search.mesh;

import static dev.wayfield.map.mesh.Meshes.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.events.Place;
import dev.wayfield.map.Snap;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.Meshes;
import dev.wayfield.map.mesh.Point2;
import dev.wayfield.map.mesh.RandomMeshes;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineSegment;

/** Routes on seeded meshes with closures, between centres, vertices and points on sides. */
class RandomMeshRouterTest {
  private static final int SEEDS = Integer.getInteger("seeds", 30);
  private static final int QUERIES = 10;

  @Test
  void polyanyaIsAsShortAsAVisibilityGraphAndNoRouteIsShorter() {
    for (int seed = 0; seed < SEEDS; seed++) {
      var random = new Random(seed * 7919L);
      LiveMap map = withClosures(random);
      var layout = (MeshLayout) map.layout();
      var routing = new MeshRouterFixture(map);
      var reference = new VisibilityGraph(layout, routing.network::isOpen);
      var open = new OpenGround(layout, routing.network::isOpen);
      for (int query = 0; query < QUERIES; query++) {
        Snap from = openSpot(random, map);
        Snap to = openSpot(random, map);
        String label = "seed " + seed + " from " + from + " to " + to;
        double expected = reference.length(from, to);
        MeshLeg shortest = routing.shortest(from, to);
        MeshLeg along = routing.along(from, to);
        if (Double.isInfinite(expected)) {
          assertThat(new MeshLeg[] {shortest, along}).as(label).containsOnlyNulls();
          continue;
        }
        assertThat(shortest.length(0)).as(label).isCloseTo(expected, within(VisibilityGraph.ERROR));
        assertThat(along.length(0)).as(label).isGreaterThan(shortest.length(0) - 1e-7);
        if (routing.places(from, shortest).size() == 2) {
          assertThat(routing.places(from, along)).as("%s is in plain sight", label).hasSize(2);
        }
        for (MeshLeg course : List.of(shortest, along)) {
          List<Place> places = routing.places(from, course);
          assertThat(open.straying(places)).as(label).isLessThan(1e-7);
          assertThat(course.cost(routing.network, 0))
              .as(label)
              .isCloseTo(MeshRouterFixture.line(places).getLength(), within(1e-6));
          assertTurnsOnlyAtWalls(places, open.walls(), label);
        }
      }
    }
  }

  @Test
  void polyanyaEndsAndFindsOneLengthBothWays() {
    for (int seed = 0; seed < 6 * SEEDS; seed++) {
      var random = new Random(seed * 7919L);
      LiveMap map = withClosures(random);
      var routing = new MeshRouterFixture(map);
      for (int query = 0; query < 3 * QUERIES; query++) {
        Snap from = openSpot(random, map);
        Snap to = openSpot(random, map);
        String label = "seed " + seed + " from " + from + " to " + to;
        MeshLeg there = routing.shortest(from, to);
        MeshLeg back = routing.shortest(to, from);
        assertThat(there == null).as(label).isEqualTo(back == null);
        if (there != null) {
          assertThat(there.length(0)).as(label).isCloseTo(back.length(0), within(1e-7));
        }
      }
    }
  }

  @Test
  void oneSearchToManyGoalsFindsTheLengthOfEachRoute() {
    int givenUp = 0;
    for (int seed = 0; seed < 4 * SEEDS; seed++) {
      var random = new Random(seed * 7919L);
      LiveMap map = withClosures(random);
      var routing = new MeshRouterFixture(map);
      Snap from = openSpot(random, map);
      List<Snap> goals = Stream.generate(() -> openSpot(random, map)).limit(3 * QUERIES).toList();
      double[] costs =
          MeshRouter.costsFrom(
                  routing.network, from, goals, Double.POSITIVE_INFINITY, Long.MAX_VALUE)
              .costs();
      double[] hurried =
          MeshRouter.costsFrom(routing.network, from, goals, Double.POSITIVE_INFINITY, 100).costs();

      for (int i = 0; i < goals.size(); i++) {
        String label = "seed " + seed + " from " + from + " to " + goals.get(i);
        MeshLeg route = routing.shortest(from, goals.get(i));
        assertThat(costs[i])
            .as(label)
            .isCloseTo(route == null ? Double.POSITIVE_INFINITY : route.length(0), within(1e-7));
        if (Double.isNaN(hurried[i])) {
          givenUp++;
        } else {
          assertThat(hurried[i]).as(label).isCloseTo(costs[i], within(1e-7));
        }
      }
    }
    assertThat(givenUp).isPositive();
  }

  private static void assertTurnsOnlyAtWalls(List<Place> places, Geometry walls, String label) {
    for (int i = 1; i + 1 < places.size(); i++) {
      Geometry corner = MeshRouterFixture.line(List.of(places.get(i)));
      assertThat(walls.distance(corner)).as(label).isLessThan(1e-6);
      assertThat(
              MeshRouterFixture.line(List.of(places.get(i - 1), places.get(i + 1)))
                  .distance(corner))
          .as(label)
          .isGreaterThan(1e-9);
    }
  }

  @Test
  void aWeightedRouteCostsWhatItCrossesAndNoMoreThanItsCorridor() {
    for (int seed = 0; seed < SEEDS; seed++) {
      var random = new Random(seed * 7919L);
      LiveMap map = withFactors(random);
      var routing = new MeshRouterFixture(map);
      for (int query = 0; query < QUERIES; query++) {
        Snap from = openSpot(random, map);
        Snap to = openSpot(random, map);
        MeshLeg course = routing.along(from, to);
        if (course != null) {
          String label = "seed " + seed + " from " + from + " to " + to;
          double cost = course.cost(routing.network, 0);
          MeshLeg taut =
              MeshRouterFixture.taut(routing.network, routing.dualPath(from, to), from, to);
          assertThat(cost).as(label).isLessThan(taut.cost(routing.network, 0) + 1e-6);
          assertThat(cost)
              .as(label)
              .isCloseTo(priceByClipping(map, routing.places(from, course)), within(1e-3));
        }
      }
    }
  }

  @Test
  void weightedRoutesComeCloseToADenseGraphOfPointsOnTheSides() {
    var ratios = new DoubleSummaryStatistics();
    for (int seed = 0; seed < SEEDS; seed++) {
      var random = new Random(seed * 7919L);
      LiveMap map = withFactors(random);
      var routing = new MeshRouterFixture(map);
      var reference = new DenseGraph(map);
      for (int query = 0; query < QUERIES; query++) {
        Snap from = openSpot(random, map);
        Snap to = openSpot(random, map);
        MeshLeg course = routing.along(from, to);
        if (course != null && course.length(0) > 0) {
          ratios.accept(course.cost(routing.network, 0) / reference.cost(from, to));
        }
      }
    }
    assertThat(ratios.getAverage()).isBetween(0.97, 1.01);
  }

  /** Cuts each segment wherever it meets any side, and prices each piece at its middle. */
  private static double priceByClipping(LiveMap map, List<Place> places) {
    var layout = (MeshLayout) map.layout();
    List<Geometry> shapes =
        IntStream.range(0, layout.nodeCount())
            .<Geometry>mapToObj(p -> Meshes.shape(layout.corners(p)))
            .toList();
    double cost = 0;
    for (int i = 1; i < places.size(); i++) {
      var ends = Meshes.coordinates(places.subList(i - 1, i + 1));
      var segment = new LineSegment(ends[0], ends[1]);
      var cuts = new TreeSet<>(List.of(0.0, 1.0));
      for (Geometry shape : shapes) {
        Coordinate[] rim = shape.getCoordinates();
        for (int k = 1; k < rim.length; k++) {
          Coordinate crossing = segment.intersection(new LineSegment(rim[k - 1], rim[k]));
          if (crossing != null) {
            cuts.add(segment.segmentFraction(crossing));
          }
          if (segment.distance(rim[k]) < 1e-7) {
            cuts.add(segment.segmentFraction(rim[k]));
          }
        }
      }
      for (double cut : cuts.tailSet(0.0, false)) {
        Geometry middle = Meshes.JTS.createPoint(segment.pointAlong((cuts.lower(cut) + cut) / 2));
        int factor =
            IntStream.range(0, shapes.size())
                .filter(p -> !map.isClosed(p) && shapes.get(p).isWithinDistance(middle, 1e-8))
                .map(map::factor)
                .min()
                .orElseThrow();
        cost += (cut - cuts.lower(cut)) * segment.getLength() * factor / 100;
      }
    }
    return cost;
  }

  private static LiveMap withFactors(Random random) {
    LiveMap map = withClosures(random);
    for (int polygon = 0; polygon < map.layout().nodeCount(); polygon++) {
      double factor = new double[] {1, 1, 1, 1, 0.5, 3, 20}[random.nextInt(7)];
      TestMaps.cost(map, Meshes.places(map.layout().place(polygon)), factor);
    }
    return map;
  }

  private static LiveMap withClosures(Random random) {
    var map = new LiveMap(RandomMeshes.mesh(random));
    double share = random.nextDouble(0.35);
    for (int polygon = 1; polygon < map.layout().nodeCount(); polygon++) {
      if (random.nextDouble() < share) {
        TestMaps.block(map, Meshes.places(map.layout().place(polygon)));
      }
    }
    return map;
  }

  /** Slivers are skipped, since the reference shrinks the area and would lose an end in one. */
  private static Snap openSpot(Random random, LiveMap map) {
    var layout = (MeshLayout) map.layout();
    int polygon =
        random
            .ints(0, layout.nodeCount())
            .filter(
                p ->
                    !map.isClosed(p)
                        && layout.mesh().area(p)
                            > 0.05 * Meshes.shape(layout.corners(p)).getLength())
            .limit(1)
            .sum();
    List<Point2> corners = layout.mesh().corners(polygon);
    int first = random.nextInt(corners.size());
    Point2 onRim =
        corners
            .get(first)
            .towards(corners.get((first + 1) % corners.size()), random.nextInt(2) / 2.0);
    double inwards = new double[] {0, 1, random.nextDouble()}[random.nextInt(3)];
    Point2 point = onRim.towards(layout.mesh().centre(polygon), inwards);
    return layout.locations().snapToNode(polygon, at(point.x(), point.y()));
  }
}
