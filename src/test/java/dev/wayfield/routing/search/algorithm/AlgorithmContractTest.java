package dev.wayfield.routing.search.algorithm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.engine.LocalRun;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.Edit;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapKind;
import dev.wayfield.map.PlainDijkstra;
import dev.wayfield.map.RandomMap;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.search.heuristic.Heuristic;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;

/**
 * What a request may expect of any algorithm, on any kind of map, as the planner answers it. The
 * maps have one-way edges and parts that are cut off, and are edited between requests.
 */
class AlgorithmContractTest {
  private static final GeometryFactory GEOMETRY = new GeometryFactory();
  private static final double HAIR = 1e-7;

  private final List<FullPath> answers = new ArrayList<>();
  private final Set<Status> seen = EnumSet.noneOf(Status.class);

  @ParameterizedTest
  @EnumSource
  void routesAreWalkablePricedRightFoundAndCheapestWhenExact(MapKind kind) {
    RandomMap.forSeeds(kind, 10, 45, this::checkThroughEdits);
    assertThat(seen).contains(Status.OK, Status.ARRIVED, Status.UNREACHABLE, Status.INVALID);
  }

  private void checkThroughEdits(RandomMap map) {
    var run =
        new LocalRun(
            event -> {
              if (event instanceof FullPath path) {
                answers.add(path);
              }
            });
    run.accept(MapChange.newBuilder().setMap("m").setDefine(map.definition()).build());
    for (int round = 0; round < 4; round++) {
      int[] ends = map.openNodes(2);
      if (ends.length == 2) {
        checkAll(run, map.network(), ends[0], round == 0 ? ends[0] : ends[1]);
      }
      List<Edit> edits = List.of(map.edit(), map.edit(), map.edit());
      run.accept(MapChange.newBuilder().setMap("m").setEdits(edits).build());
    }
  }

  private void checkAll(LocalRun run, Network network, int start, int goal) {
    double least = network.cost(PlainDijkstra.weightsTo(network, goal)[start]);
    Status status =
        start == goal ? Status.ARRIVED : Double.isFinite(least) ? Status.OK : Status.UNREACHABLE;
    List<FullPath> routes = new ArrayList<>();
    AlgorithmChoices.forEach(
        (algorithm, heuristic) -> {
          run.accept(request(network.layout(), start, goal, algorithm, heuristic));
          FullPath answer = answers.remove(0);
          seen.add(answer.getStatus());
          assertThat(answer.getStatus())
              .as(answer.getRequest())
              .isEqualTo(applies(algorithm, network) ? status : Status.INVALID);
          if (answer.getStatus() == Status.OK || answer.getStatus() == Status.ARRIVED) {
            if (routes.stream().noneMatch(earlier -> isSameRoute(earlier, answer))) {
              checkRoute(answer, network, start, goal);
            }
            routes.add(answer);
          }
        });
    // On a mesh the dual graph does not give the cheapest line, so compare with those found.
    double optimum =
        network.layout() instanceof MeshLayout
            ? routes.stream().mapToDouble(FullPath::getCost).min().orElse(least)
            : least;
    for (FullPath route : routes.stream().filter(FullPath::getExact).toList()) {
      assertThat(route.getCost()).as(route.getRequest()).isCloseTo(optimum, within(1e-6 * optimum));
    }
  }

  private static boolean isSameRoute(FullPath one, FullPath other) {
    return one.getCost().equals(other.getCost()) && one.getPath().equals(other.getPath());
  }

  private static boolean applies(Algorithm algorithm, Network network) {
    return switch (algorithm) {
      case JPS -> network.layout() instanceof GridLayout && network.isUniform();
      case POLYANYA -> network.layout() instanceof MeshLayout && network.isUniform();
      default -> true;
    };
  }

  private static void checkRoute(FullPath route, Network network, int start, int goal) {
    Layout layout = network.layout();
    List<Place> path = route.getPath();
    assertThat(path).as(route.getRequest()).startsWith(layout.place(start));
    assertThat(path).as(route.getRequest()).endsWith(layout.place(goal));
    if (!(layout instanceof MeshLayout mesh)) {
      int[] nodes = path.stream().mapToInt(layout::locate).toArray();
      assertThat(route.getCost())
          .as(route.getRequest())
          .isEqualTo(network.cost(network.weight(nodes, 0)));
    } else if (path.size() > 1) {
      checkLine(route, mesh, network);
    }
  }

  /** A stretch along a side may be priced as either polygon, so the cost has two bounds. */
  private static void checkLine(FullPath route, MeshLayout mesh, Network network) {
    Geometry line = GEOMETRY.createLineString(coordinates(route.getPath()));
    Geometry outside = line;
    double atLeast = 0;
    double atMost = 0;
    for (int node = 0; node < mesh.nodeCount(); node++) {
      Geometry polygon =
          GEOMETRY.createMultiPointFromCoords(coordinates(mesh.corners(node))).convexHull();
      if (network.isOpen(node) && polygon.isWithinDistance(line, HAIR)) {
        Geometry grown = polygon.buffer(HAIR, 1);
        outside = outside.difference(grown);
        atLeast +=
            line.intersection(polygon.buffer(-HAIR)).getLength() * network.factor(node) / 100;
        atMost += line.intersection(grown).getLength() * network.factor(node) / 100;
      }
    }
    assertThat(outside.getLength()).as(route.getRequest()).isLessThan(HAIR);
    assertThat(route.getCost()).as(route.getRequest()).isBetween(atLeast - HAIR, atMost + HAIR);
  }

  private static Coordinate[] coordinates(List<Place> places) {
    return places.stream().map(p -> new Coordinate(p.getX(), p.getY())).toArray(Coordinate[]::new);
  }

  private static RouteRequest request(
      Layout layout, int start, int goal, Algorithm algorithm, Heuristic heuristic) {
    return RouteRequest.newBuilder()
        .setAgent("agent")
        .setMap("m")
        .setId(algorithm.label() + " with " + heuristic.label())
        .setFrom(layout.place(start))
        .setTo(layout.place(goal))
        .setAnswer(AnswerKind.FULL_PATH)
        .setAlgorithm(algorithm.label())
        .setHeuristic(heuristic.label())
        .build();
  }
}
