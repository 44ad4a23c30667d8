package dev.wayfield.routing.search.mesh;

import static dev.wayfield.map.TestMaps.block;
import static dev.wayfield.map.TestMaps.cost;
import static dev.wayfield.map.mesh.Meshes.at;
import static dev.wayfield.map.mesh.Meshes.places;
import static dev.wayfield.map.mesh.Meshes.ramp;
import static dev.wayfield.map.mesh.Meshes.squares;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.events.Place;
import dev.wayfield.map.Snap;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.Meshes;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MeshLegTest {
  private LiveMap map = new LiveMap(squares("..#..", "..#..", "....."));

  @Test
  void leadsFromCornerToCorner() {
    MeshLeg course = route(at(0.5, 0), at(4.5, 0));
    assertThat(course.length(0)).isCloseTo(6, within(1e-12));
    assertThat(course.offsetOf(snap(at(1.25, 1)))).isCloseTo(1.25, within(1e-12));
    assertThat(ahead(course, at(1.25, 1), 0)).containsExactly(at(2, 2));
    assertThat(ahead(course, at(2, 2), 0)).containsExactly(at(3, 2));
    assertThat(ahead(course, at(2 - 1e-7, 2 - 1e-7), 0)).containsExactly(at(3, 2));
    assertThat(ahead(course, at(2, 2), 1)).containsExactly(at(3, 2));
    assertThat(ahead(course, at(2, 2), 1.1)).containsExactly(at(3, 2), at(4.5, 0));
    assertThat(ahead(course, at(4.5, 0), 9)).isEmpty();
    assertThat(course.offsetOf(snap(at(1.25, 1.01)))).isNaN();
  }

  @Test
  void pricesOnlyTheRestAtTodaysFactors() {
    MeshLeg course = route(at(0.5, 2.5), at(4.5, 2.5));
    cost(map, places(at(2.5, 2.5)), 3);
    block(map, places(at(0.5, 2.5)));
    assertThat(course.cost(map.network(), 0)).isInfinite();
    assertThat(course.cost(map.network(), 0.5)).isCloseTo(5.5, within(1e-12));
    assertThat(course.cost(map.network(), 2)).isCloseTo(3, within(1e-12));
    block(map, places(at(4.5, 2.5)));
    assertThat(course.cost(map.network(), course.end())).isInfinite();
  }

  @Test
  void passesAVertexOnEitherHandButNotThroughAPinch() {
    for (List<Place> closures :
        List.of(List.of(at(1.5, 0.5), at(0.5, 1.5)), List.of(at(0.5, 1.5), at(1.5, 0.5)))) {
      map = new LiveMap(squares("..", ".."));
      MeshLeg course = route(at(0.5, 0.5), at(1.5, 1.5));
      block(map, places(closures.get(0)));
      assertThat(course.cost(map.network(), 0)).isCloseTo(Math.sqrt(2), within(1e-12));
      block(map, places(closures.get(1)));
      assertThat(course.cost(map.network(), 0)).isInfinite();
    }
  }

  @Test
  void crossesAFanOfThinPolygonsAHairFromTheirCommonVertex() {
    List<List<Place>> fan = new ArrayList<>();
    fan.add(Meshes.ring(0, 0, -1, 10, -10, 0));
    for (int i = -5; i < 5; i++) {
      fan.add(Meshes.ring(0, 0, i / 5.0, 10, (i + 1) / 5.0, 10));
    }
    fan.add(Meshes.ring(0, 0, 1, 10, 10, 0));
    map = new LiveMap(Meshes.layout(fan));
    double hair = 30 * ((MeshLayout) map.layout()).mesh().epsilon();
    assertThat(route(at(-5, hair), at(5, hair)).cost(map.network(), 0)).isCloseTo(10, within(1e-6));
  }

  @Test
  void usesEitherPolygonAlongASharedSide() {
    for (double y : new double[] {0.5, 1.5}) {
      map = new LiveMap(squares("...", "..."));
      MeshLeg course = route(at(0, 1), at(3, 1));
      block(map, places(at(1.5, y)));
      cost(map, places(at(0.5, y)), 0.5);
      assertThat(course.cost(map.network(), 0)).isCloseTo(2.5, within(1e-12));
      block(map, places(at(2.5, 2 - y)));
      assertThat(course.cost(map.network(), 0)).as("a pinch at (2, 1)").isInfinite();
    }
  }

  @Test
  void tellsTheFloorsApartWhereItPassesOverItself() {
    map =
        new LiveMap(
            Meshes.layout(
                List.of(
                    ramp(0, 0, 0, 1, 2, 0),
                    ramp(1, 1, 0, 4, 2, 3),
                    ramp(4, 0, 3, 5, 2, 3),
                    ramp(0, 0, 3, 4, 1, 3))));
    MeshLeg course = route(at(0, 1, 0), at(0, 1, 3));
    assertThat(ahead(course, at(0.5, 1, 0), 99))
        .containsExactly(at(1, 1, 0), at(4, 1, 3), at(0, 1, 3));
    assertThat(course.offsetOf(snap(at(0.5, 1, 0)))).isCloseTo(0.5, within(1e-12));
    assertThat(course.offsetOf(snap(at(0.5, 1, 3)))).isCloseTo(7.5, within(1e-12));
  }

  @Test
  void comesBackFromItsNumbers() {
    MeshLeg course = route(at(0.5, 0), at(4.5, 0));
    MeshLeg restored = MeshLeg.restore((MeshLayout) map.layout(), course.nodes(), course.numbers());
    assertThat(restored.cost(map.network(), 1)).isEqualTo(course.cost(map.network(), 1));
    assertThat(ahead(restored, at(0.5, 0), 99)).containsExactly(at(2, 2), at(3, 2), at(4.5, 0));
  }

  private MeshLeg route(Place from, Place to) {
    return new MeshRouterFixture(map).shortest(snap(from), snap(to));
  }

  private Snap snap(Place place) {
    return map.layout().locations().snap(place, map.network()::isOpen);
  }

  private List<Place> ahead(MeshLeg course, Place agent, double length) {
    List<Place> places = new ArrayList<>();
    course.addPlaces(course.offsetOf(snap(agent)), length, places);
    return places;
  }
}
