package dev.wayfield.search.mesh;

import static dev.wayfield.map.TestMaps.box;
import static dev.wayfield.map.TestMaps.cost;
import static dev.wayfield.map.mesh.Meshes.at;
import static dev.wayfield.map.mesh.Meshes.rectangle;
import static dev.wayfield.map.mesh.Meshes.squares;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.events.Place;
import dev.wayfield.map.LiveMap;
import dev.wayfield.map.Spot;
import dev.wayfield.map.mesh.Meshes;
import dev.wayfield.search.mesh.MeshRoutes.OverBudget;
import dev.wayfield.search.mesh.MeshRoutes.Shortest;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MeshRoutesTest {
  @Test
  void goesRoundAPinchPoint() {
    var routing = new Routing(new LiveMap(squares("...", ".#.", "#..")));
    MeshCourse course = routing.shortest(routing.spot(at(0.5, 1.5)), routing.spot(at(1.5, 2.5)));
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
      Spot from = map.layout().locations().snapToNode(0, turn.apply(at(0.5, 0.5)));
      Spot to = map.layout().locations().snapToNode(3, turn.apply(at(1.5, 1.5)));
      assertThat(Routing.taut(map.network(), new int[] {0, 1, 2, 3}, from, to).length(0))
          .as("turned by %d degrees", degrees)
          .isCloseTo(Math.sqrt(2), within(1e-9));
    }
  }

  @Test
  void picksTheGoalThatIsNearestByRoute() {
    var routing = new Routing(new LiveMap(squares(".#.", ".#.", "...")));
    Spot byRoute = routing.spot(at(0.5, 2.9));
    var goals = List.of(routing.spot(at(2.1, 0.5)), byRoute);
    var found =
        (Shortest)
            MeshRoutes.shortest(
                routing.network, routing.spot(at(0.9, 0.5)), goals, 1000, polygon -> {});
    assertThat(found.course().last()).isEqualTo(byRoute);
  }

  @Test
  void countsItsWorkAndStopsAtTheLimit() {
    var routing = new Routing(new LiveMap(squares(".#...#.", ".#.#.#.", "...#...")));
    Spot from = routing.spot(at(0.5, 0.5));
    var goals = List.of(routing.spot(at(6.5, 0.5)));
    List<Integer> expanded = new ArrayList<>();
    long work =
        MeshRoutes.shortest(routing.network, from, goals, Long.MAX_VALUE, expanded::add).work();
    var stopped = MeshRoutes.shortest(routing.network, from, goals, work / 2, polygon -> {});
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
    var routing = new Routing(map);
    MeshCourse course = routing.along(routing.spot(at(1, 4)), routing.spot(at(19, 4)));
    assertThat(course.cost(routing.network, 0)).isCloseTo(18 + 2 * Math.sqrt(99), within(1e-6));
  }

  private static List<Place> places(LiveMap map, Place from, Place to) {
    var routing = new Routing(map);
    return routing.places(routing.spot(from), routing.along(routing.spot(from), routing.spot(to)));
  }
}
