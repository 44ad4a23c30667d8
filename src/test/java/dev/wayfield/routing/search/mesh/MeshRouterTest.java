package dev.wayfield.routing.search.mesh;

import static dev.wayfield.map.TestMaps.box;
import static dev.wayfield.map.TestMaps.cost;
import static dev.wayfield.map.mesh.Meshes.at;
import static dev.wayfield.map.mesh.Meshes.rectangle;
import static dev.wayfield.map.mesh.Meshes.squares;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.events.Place;
import dev.wayfield.map.Snap;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.mesh.Meshes;
import dev.wayfield.routing.search.mesh.MeshRouter.OverBudget;
import dev.wayfield.routing.search.mesh.MeshRouter.Reached;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MeshRouterTest {
  @Test
  void goesRoundAPinchPoint() {
    var routing = new MeshRouterFixture(new LiveMap(squares("...", ".#.", "#..")));
    MeshLeg course = routing.shortest(routing.snap(at(0.5, 1.5)), routing.snap(at(1.5, 2.5)));
    assertThat(course.length(0)).isCloseTo(2 + Math.sqrt(2), within(1e-12));
  }

  @Test
  void stopsAtAGoalOnASideThatItRunsAlong() {
    for (int degrees = 0; degrees < 360; degrees++) {
      double cos = StrictMath.cos(Math.toRadians(degrees));
      double sin = StrictMath.sin(Math.toRadians(degrees));
      UnaryOperator<Place> turn =
          p -> at(p.getX() * cos - p.getY() * sin, p.getX() * sin + p.getY() * cos);
      var polygons =
          Stream.of(
                  rectangle(0, 0, 1, 1),
                  rectangle(1, 0, 2, 1),
                  Meshes.ring(1, 1, 2, 1, 2, 2),
                  Meshes.ring(1, 1, 2, 2, 1, 2))
              .map(corners -> corners.stream().map(turn).toList());
      var map = new LiveMap(Meshes.layout(polygons.toList()));
      Snap from = map.layout().locations().snapToNode(0, turn.apply(at(0.5, 0.5)));
      Snap to = map.layout().locations().snapToNode(3, turn.apply(at(1.5, 1.5)));
      assertThat(MeshRouterFixture.taut(map.network(), new int[] {0, 1, 2, 3}, from, to).length(0))
          .as("turned by %d degrees", degrees)
          .isCloseTo(Math.sqrt(2), within(1e-9));
    }
  }

  @Test
  void picksTheGoalThatIsNearestByRoute() {
    var routing = new MeshRouterFixture(new LiveMap(squares(".#.", ".#.", "...")));
    Snap byRoute = routing.snap(at(0.5, 2.9));
    var goals = List.of(routing.snap(at(2.1, 0.5)), byRoute);
    var found =
        (Reached)
            MeshRouter.shortest(
                routing.network, routing.snap(at(0.9, 0.5)), goals, 1000, polygon -> {});
    assertThat(found.leg().last()).isEqualTo(byRoute);
  }

  @Test
  void countsItsWorkAndStopsAtTheLimit() {
    var routing = new MeshRouterFixture(new LiveMap(squares(".#...#.", ".#.#.#.", "...#...")));
    Snap from = routing.snap(at(0.5, 0.5));
    var goals = List.of(routing.snap(at(6.5, 0.5)));
    List<Integer> expanded = new ArrayList<>();
    long work =
        MeshRouter.shortest(routing.network, from, goals, Long.MAX_VALUE, expanded::add).work();
    var stopped = MeshRouter.shortest(routing.network, from, goals, work / 2, polygon -> {});
    assertThat(expanded).startsWith(from.node());
    assertThat(stopped).isInstanceOf(OverBudget.class);
    assertThat(stopped.work()).isBetween(work / 2, work - 1);
  }

  @Test
  void skirtsASlowZoneThatTheStraightLineCrosses() {
    var map = new LiveMap(squares("...", "...", "..."));
    cost(map, box(1, 1, 2, 2), 10);
    assertThat(places(map, at(0.5, 1.4), at(2.5, 1.4)))
        .containsExactly(at(0.5, 1.4), at(1, 1), at(2, 1), at(2.5, 1.4));
  }

  @Test
  void crossesASlowStripSquarely() {
    var map =
        new LiveMap(
            Meshes.layout(
                List.of(rectangle(0, 0, 1, 9), rectangle(1, 0, 2, 9), rectangle(2, 0, 3, 9))));
    cost(map, box(1, 0, 2, 9), 100);
    List<Place> places = places(map, at(0, 0), at(3, 9));
    assertThat(places).hasSize(4);
    assertThat(places.get(2).getY() - places.get(1).getY()).isBetween(0.0, 0.02);

    cost(map, box(1, 0, 2, 9), 1.01);
    assertThat(places(map, at(0, 0), at(3, 9))).as("a bend would save too little").hasSize(2);
  }

  @Test
  void leavesASlowPolygonToRunAlongItsEdge() {
    var map = new LiveMap(Meshes.layout(List.of(rectangle(0, 0, 20, 5), rectangle(0, 5, 20, 6))));
    cost(map, box(0, 0, 20, 5), 10);
    var routing = new MeshRouterFixture(map);
    MeshLeg course = routing.along(routing.snap(at(1, 4)), routing.snap(at(19, 4)));
    assertThat(course.cost(routing.network, 0)).isCloseTo(18 + 2 * Math.sqrt(99), within(1e-6));
  }

  private static List<Place> places(LiveMap map, Place from, Place to) {
    var routing = new MeshRouterFixture(map);
    return routing.places(routing.snap(from), routing.along(routing.snap(from), routing.snap(to)));
  }
}
