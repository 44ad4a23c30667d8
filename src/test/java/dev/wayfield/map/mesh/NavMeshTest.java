package dev.wayfield.map.mesh;

import static dev.wayfield.map.mesh.Meshes.at;
import static dev.wayfield.map.mesh.Meshes.ramp;
import static dev.wayfield.map.mesh.Meshes.rectangle;
import static dev.wayfield.map.mesh.Meshes.ring;
import static dev.wayfield.map.mesh.Meshes.soup;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.events.Mesh;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.MapException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NavMeshTest {
  private static final List<Place> SQUARE = rectangle(0, 0, 1, 1);

  @Test
  void weldsWithinAMillionthOfItsSizeAndNoFurther() {
    for (double size : new double[] {1e-3, 1, 1e6}) {
      var left = rectangle(0, 0, size / 2, size);
      assertThat(neighbours(0, List.of(left, rectangle(size * 0.5000009, 0, size, size))))
          .containsExactly(1);
      assertThat(neighbours(0, List.of(left, rectangle(size * 0.5000011, 0, size, size))))
          .isEmpty();
    }
  }

  @Test
  void ignoresVerticesThatNoPolygonUses() {
    Mesh mesh = soup(List.of(SQUARE, rectangle(1.1, 0, 2, 1)));
    mesh.getVertices().add(at(1e9, 1e9));
    assertThat(NavMesh.of(mesh).sideBetween(0, 1)).isEqualTo(NavMesh.NONE);
  }

  @Test
  void keepsFloorsApartThatMeetOnlyOnTheGroundPlane() {
    assertThat(neighbours(0, List.of(SQUARE, ramp(1, 0, 3, 2, 1, 3), ramp(-1, 0, 3, 0, 1, 0))))
        .containsExactly(2);
  }

  @Test
  void joinsEdgesThatOverlapInPart() {
    NavMesh mesh = NavMesh.of(soup(List.of(rectangle(0, 0, 1, 3), rectangle(1, 2, 2, 5))));
    int side = mesh.sideBetween(0, 1);
    assertThat(List.of(mesh.start(side), mesh.end(side)))
        .containsExactly(new Point2(1, 2), new Point2(1, 3));
  }

  @Test
  void joinsNothingThroughAPoint() {
    var cornerToCorner = rectangle(1, 1, 2, 2);
    var cornerToSide = ring(0.5, 0, 0, -1, 1, -1);
    assertThat(neighbours(0, List.of(SQUARE, cornerToCorner, cornerToSide))).isEmpty();
  }

  @Test
  void sharesOneSideAcrossCollinearCorners() {
    var left = ring(0, 0, 1, 0, 1, 0.3, 1, 0.6, 1, 1, 0, 1);
    var right = ring(1, 0, 1, 0.5, 1, 1, 2, 1, 2, 0);
    assertThat(neighbours(0, List.of(left, right))).containsExactly(1);
  }

  @Test
  void givesAnEdgeInTheFloorToTheRampThatRisesFromIt() {
    var floorUnderRamp = rectangle(1, 0, 2, 1);
    assertThat(neighbours(0, List.of(SQUARE, floorUnderRamp, ramp(1, 0, 0, 2, 1, 1))))
        .containsExactly(2);
  }

  @Test
  void dropsRepeatedFacesAndSliversThatWeldingCloses() {
    var backFace = ring(0, 0, 0, 1, 1, 1, 1, 0, 0, 0);
    var sliver = rectangle(1, 0, 1.0000001, 1);
    var polygons = List.of(SQUARE, backFace, sliver, rectangle(1.0000001, 0, 2, 1));
    assertThat(NavMesh.of(soup(polygons)).polygonCount()).isEqualTo(2);
    assertThat(neighbours(0, polygons)).containsExactly(1);
  }

  @Test
  void putsACentreAtTheCentreOfGravityHoweverTheCornersCrowd() {
    NavMesh mesh = NavMesh.of(soup(List.of(ring(0, 0, 1, 0, 2, 0, 3, 0, 6, 0, 0, 3))));
    assertThat(mesh.centre(0)).isEqualTo(new Point2(2, 1));
  }

  @Test
  void findsHeightsOnASlope() {
    NavMesh mesh = NavMesh.of(soup(List.of(ramp(0, 0, 1, 4, 2, 3))));
    assertThat(mesh.heightAt(0, new Point2(1, 0.3))).isCloseTo(1.5, within(1e-12));
    assertThat(mesh.heightAt(0, new Point2(3, 0))).isEqualTo(2.5);
  }

  @Test
  void namesThePolygonThatItRefuses() {
    assertRefused(ring(0, 0, 4, 0, 4, 4, 2, 1, 0, 4), "polygon 1 is not convex at (2, 1)");
    assertRefused(ring(0, 0, 4, 4, 4, 0, 0, 1), "polygon 1 is not convex");
    assertRefused(ring(0, 10, 6, -8, -10, 3, 10, 3, -6, -8), "polygon 1");
    assertRefused(ring(0, 0, 2, 0, 0, 2, 0, 0, 2, 0, 0, 2), "polygon 1");
    assertRefused(ring(2, 2, 3, 3, 4, 4), "polygon 1, at (2, 2), has no area");
    assertRefused(List.of(at(0, 0, 0), at(1, 0, 0), at(1, 0, 2)), "stands upright");
    assertRefused(ring(0, 0, 1, 1), "polygon 1 has 2 corners");
    assertRefused(ring(0, 0, 1, 0, 1, Double.POSITIVE_INFINITY), "vertex 6 has a coordinate");
    assertRefused(List.of(at(0, 0), at(1, 0), Places.node("a")), "vertex 6 needs both x and y");
  }

  @Test
  void refusesADentThatIsSpreadOverManyCorners() {
    // Each corner is almost in line with its two neighbours.
    var arch = new ArrayList<>(ring(1, 1, 0, 1));
    IntStream.rangeClosed(0, 1000)
        .forEach(i -> arch.add(at(i / 1e3, 0.1 * i / 1e3 * (1 - i / 1e3))));
    assertRefused(arch, "polygon 1 is not convex");
  }

  @Test
  void refusesBadIndexesAndSizes() {
    assertRefused(
        new Mesh(SQUARE, List.of(List.of(0, 1, 4))),
        "polygon 0 names vertex 4, but the mesh has 4");
    assertRefused(new Mesh(SQUARE, List.of(List.of(0, 1, -1))), "names vertex -1");
    assertRefused(new Mesh(SQUARE, List.of()), "the mesh has no polygons");
    assertRefused(
        new Mesh(SQUARE, Collections.nCopies(500_001, List.of(0, 1, 2))), "the limit is 500,000");
  }

  private static int[] neighbours(int polygon, List<List<Place>> polygons) {
    NavMesh mesh = NavMesh.of(soup(polygons));
    return IntStream.range(mesh.firstSide(polygon), mesh.firstSide(polygon + 1))
        .map(mesh::neighbour)
        .filter(neighbour -> neighbour != NavMesh.NONE)
        .toArray();
  }

  private static void assertRefused(List<Place> second, String reason) {
    assertRefused(soup(List.of(SQUARE, second)), reason);
  }

  private static void assertRefused(Mesh mesh, String reason) {
    assertThatThrownBy(() -> NavMesh.of(mesh))
        .isInstanceOf(MapException.class)
        .hasMessageContaining(reason);
  }
}
