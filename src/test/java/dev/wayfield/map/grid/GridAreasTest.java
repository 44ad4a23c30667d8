package dev.wayfield.map.grid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.Area;
import dev.wayfield.events.Frame;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Moves;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Profile;
import dev.wayfield.map.Shapes;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.edit.Layouts;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Polygon;

class GridAreasTest {
  private static final int SIDE = 12;

  @Test
  void aPolygonTakesTheCellsWhoseInsideItOverlapsAccordingToJts() {
    GridLayout grid = grid(null);
    int simple = 0;
    for (int seed = 0; seed < 600; seed++) {
      // Corners on half cells give many edges that only touch a cell.
      var random = new Random(seed);
      List<Place> corners =
          Stream.generate(() -> at(random.nextInt(32) / 2.0 - 2, random.nextInt(32) / 2.0 - 2))
              .limit(3 + seed % 4)
              .toList();
      Polygon polygon;
      try {
        polygon = Shapes.polygon(corners);
      } catch (MapException crossesItself) {
        continue;
      }
      simple++;
      int[] overlapped =
          IntStream.range(0, SIDE * SIDE)
              .filter(i -> polygon.relate(square(i % SIDE, i / SIDE), "T********"))
              .map(i -> grid.node(i % SIDE, i / SIDE))
              .toArray();
      assertThat(
              grid.areas()
                  .select(
                      new Area(List.of(), null, corners, List.of(), null, null), Op.BLOCK, true))
          .as("seed " + seed)
          .isEqualTo(overlapped);
    }
    assertThat(simple).isGreaterThan(200);
  }

  @Test
  void decimalWorldCoordinatesLandInTheCellThatTheyName() {
    GridLayout grid = grid(new Frame(-7.1, 0.0, 0.1, 0.0));
    int cell = grid.locate(at(-6.8, 0.3));
    assertThat(List.of(grid.column(cell), grid.row(cell))).containsExactly(3, SIDE - 4);
    assertThat(grid.place(cell)).isEqualTo(at(-6.75, 0.35));
    assertThat(grid.areas().select(TestMaps.box(-6.7, 0.4, -6.8, 0.3), Op.BLOCK, true))
        .containsExactly(cell);
  }

  @Test
  void aHugeBoxIsClippedAndOneBesideTheMapTakesNothing() {
    GridLayout grid = grid(null);
    assertThat(grid.areas().select(TestMaps.box(-1e99, -1e99, 1e99, 1e99), Op.BLOCK, true))
        .hasSize(SIDE * SIDE);
    assertThat(grid.areas().select(TestMaps.box(SIDE, 0, 1e12, 3), Op.BLOCK, true)).isEmpty();
  }

  @Test
  void radiiThatFitTheSameCellsShareAProfile() {
    GridLayout grid = grid(null);
    assertThat(Stream.of(0.0, 0.2, 0.5).map(grid::profile)).containsOnly(Profile.POINT);
    assertThat(Stream.of(0.51, 0.7).map(grid::profile).distinct())
        .hasSize(1)
        .doesNotContain(Profile.POINT);
    assertThat(Stream.of(0.71, 1.0, 1.5).map(grid::profile).distinct()).hasSize(1);
    assertThat(Stream.of(0.7, 0.71, 1.51).map(grid::profile)).doesNotHaveDuplicates();
  }

  private static GridLayout grid(Frame frame) {
    MapDefinition open = TestMaps.grid(Moves.OCTILE, Collections.nCopies(SIDE, ".".repeat(SIDE)));
    open.getGrid().setFrame(frame);
    return (GridLayout) Layouts.of(open);
  }

  private static Geometry square(int x, int y) {
    return Shapes.geometry(new Envelope(x, x + 1, y, y + 1));
  }

  private static Place at(double x, double y) {
    return Places.at(x, y);
  }
}
