package dev.wayfield.map.mesh;

import static dev.wayfield.map.mesh.Meshes.at;
import static dev.wayfield.map.mesh.Meshes.rectangle;
import static dev.wayfield.map.mesh.Meshes.ring;
import static dev.wayfield.map.mesh.Meshes.shape;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.events.Place;
import dev.wayfield.events.Walkable;
import dev.wayfield.map.MapException;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.util.PolygonExtracter;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

class TessellatorTest {
  private static final int SEEDS = Integer.getInteger("seeds", 100);
  private static final List<Place> ROOM = rectangle(0, 0, 10, 10);

  @Test
  void coversExactlyTheWalkableAreaWithConvexPolygons() {
    // In the last two, several slanted holes almost share a side.
    for (int seed :
        IntStream.concat(IntStream.range(0, SEEDS), IntStream.of(1901, 7464)).toArray()) {
      Walkable walkable = RandomMeshes.walkable(new Random(seed * 7919L));
      Geometry expected = shape(walkable.getOutline());
      for (List<Place> hole : walkable.getHoles()) {
        Geometry rest = OverlayNGRobust.overlay(expected, shape(hole), OverlayNG.DIFFERENCE);
        expected = Meshes.JTS.buildGeometry(PolygonExtracter.getPolygons(rest));
      }
      var layout = new MeshLayout(NavMesh.of(walkable));

      double summedArea = 0;
      for (int polygon = 0; polygon < layout.nodeCount(); polygon++) {
        Geometry piece = shape(layout.corners(polygon));
        summedArea += piece.getArea();
        assertThat(piece.convexHull().getArea())
            .as("seed %d", seed)
            .isCloseTo(piece.getArea(), within(1e-4));
        if (walkable.getMaxPolygonSize() > 0) {
          assertThat(piece.getEnvelopeInternal().maxExtent())
              .as("seed %d", seed)
              .isLessThan(walkable.getMaxPolygonSize() + 1e-4);
        }
      }
      // The same ground, and no more area than it has: so nothing is covered twice.
      Geometry covered = Meshes.union(layout, polygon -> true);
      assertThat(OverlayNGRobust.overlay(covered, expected, OverlayNG.SYMDIFFERENCE).getArea())
          .as("seed %d", seed)
          .isLessThan(1e-4);
      assertThat(summedArea).as("seed %d", seed).isCloseTo(expected.getArea(), within(1e-4));
      assertThat(wallLength(layout.mesh()))
          .as("seed %d leaves a wall inside the area", seed)
          .isLessThan(expected.getLength() + 1e-3);
    }
  }

  private static double wallLength(NavMesh mesh) {
    return IntStream.range(0, mesh.sideCount())
        .filter(side -> mesh.twin(side) == NavMesh.NONE)
        .mapToDouble(side -> mesh.start(side).distanceTo(mesh.end(side)))
        .sum();
  }

  @Test
  void mergesAConvexOutlineIntoOnePolygon() {
    var hexagon = ring(0, 0, 2, -1, 4, 0, 4, 2, 2, 3, 0, 2, 0, 0);
    assertThat(NavMesh.of(new Walkable(hexagon, List.of(), 0.0)).polygonCount()).isEqualTo(1);
  }

  @Test
  void cutsOpenFloorIntoAPlainGrid() {
    assertThat(NavMesh.of(new Walkable(rectangle(0, 0, 0.9, 0.6), List.of(), 0.1)).polygonCount())
        .isEqualTo(54);
  }

  @Test
  void leavesNoSeamInAnAreaWithHundredsOfHoles() {
    var pillars =
        IntStream.range(0, 441)
            .mapToObj(
                i -> {
                  int x = 3 * (i % 21);
                  int y = 3 * (i / 21);
                  return rectangle(x + 1, y + 1, x + 2, y + 2);
                })
            .toList();
    NavMesh mesh = NavMesh.of(new Walkable(rectangle(0, 0, 63, 63), pillars, 0.0));
    assertThat(IntStream.range(0, mesh.polygonCount()).mapToDouble(mesh::area).sum())
        .isCloseTo(63 * 63 - 441, within(1e-9));
    assertThat(wallLength(mesh)).isCloseTo(4 * 63 + 4 * 441, within(1e-9));
  }

  @Test
  void leavesNoGapBetweenAHoleAndASlantedWall() {
    var outline = ring(0, 0, 3, 1, 3, 4, 0, 3);
    var barrier = ring(1, 0.3333334, 2, 0.6666667, 2, 3.6666666, 1, 3.3333333);
    NavMesh mesh = NavMesh.of(new Walkable(outline, List.of(barrier), 0.0));
    assertThat(mesh.polygonCount()).isEqualTo(2);
    assertThat(mesh.sideBetween(0, 1)).isEqualTo(NavMesh.NONE);
  }

  @Test
  void namesWhereARingCrossesItself() {
    var bowTie = ring(1, 1, 3, 3, 3, 1, 1, 3);
    assertRefused(
        new Walkable(bowTie, List.of(), 0.0), "the outline crosses or touches itself at (2, 2)");
    assertRefused(
        new Walkable(ROOM, List.of(rectangle(5, 5, 6, 6), bowTie), 0.0),
        "hole 1 crosses or touches itself at (2, 2)");
  }

  @Test
  void namesWhereAHoleStrays() {
    assertRefused(
        new Walkable(ROOM, List.of(rectangle(20, 20, 21, 21)), 0.0),
        "hole 0 is outside the outline at (20, 20)");
    assertRefused(
        new Walkable(ROOM, List.of(rectangle(9, 4, 11, 5)), 0.0),
        "hole 0 is outside the outline at (11, 4)");
    var horseshoe = ring(0, 0, 9, 0, 9, 9, 6, 9, 6, 3, 3, 3, 3, 9, 0, 9);
    assertRefused(
        new Walkable(horseshoe, List.of(rectangle(1, 5, 8, 6)), 0.0),
        "hole 0 is outside the outline at (4.");
  }

  @Test
  void refusesWhatLeavesNothingToWalkOn() {
    assertRefused(
        new Walkable(List.of(), List.of(), 0.0), "the outline needs 3 or more different corners");
    assertRefused(
        new Walkable(ring(0, 0, 1, 1, 0, 0), List.of(), 0.0), "needs 3 or more different corners");
    assertRefused(new Walkable(ROOM, List.of(ROOM), 0.0), "the holes cover the whole outline");
    assertRefused(
        new Walkable(ring(0, 0, 1, 0, 1, Double.NaN), List.of(), 0.0), "corner 2 of the outline");
  }

  @Test
  void refusesWhatIsPastALimit() {
    assertRefused(
        new Walkable(ROOM, List.of(), 0.001), "100,000,000 squares, but the limit is 250,000");
    assertRefused(new Walkable(ROOM, List.of(), -1.0), "must be 0 or a positive number");
    assertRefused(
        new Walkable(Collections.nCopies(50_001, at(0, 0)), List.of(), 0.0),
        "50,001 corners, but the limit is 50,000");
  }

  private static void assertRefused(Walkable walkable, String reason) {
    assertThatThrownBy(() -> NavMesh.of(walkable))
        .isInstanceOf(MapException.class)
        .hasMessageContaining(reason);
  }
}
