package dev.wayfield.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.events.internal.Places;
import dev.wayfield.formats.source.MapFormat;
import dev.wayfield.formats.source.ReadOptions;
import dev.wayfield.formats.source.ReadOptions.UpAxis;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeshFilesTest extends MapFileFixture {
  @Test
  void readsAPolygonWithHolesAsAWalkableOutline() {
    MapFile map = sample("hall.geojson", new ReadOptions().maxPolygonSize(2.0));
    var walkable = map.definition().getWalkable();
    assertThat(walkable.getOutline()).hasSize(4);
    assertThat(walkable.getHoles()).hasSize(1);
    assertThat(walkable.getMaxPolygonSize()).isEqualTo(2);
    assertThat(area(map)).isCloseTo(61, within(1e-9));
  }

  @Test
  void joinsPolygonsThatMeetAndKeepsIslandsApart() {
    MapFile map =
        read(
            """
        {"type": "MultiPolygon", "coordinates": [
          [[[0, 0], [4, 0], [4, 4], [0, 4]]], [[[3, 1], [6, 1], [6, 2], [3, 2]]],
          [[[6, 0], [7, 0], [7, 4], [6, 4]]], [[[7, 4], [9, 4], [9, 6], [7, 6]]]]}""");
    assertThat(area(map)).isCloseTo(16 + 2 + 4 + 4, within(1e-9));
    assertThat(components(map)).as("the last touches only at a corner").isEqualTo(2);
  }

  @Test
  void allowsAHoleAlongTheOutline() {
    MapFile map =
        read(
            text("hall.geojson")
                .replace(
                    "[[4, 2], [6, 2], [6, 4], [4, 4], [4, 2]]",
                    "[[4, 0], [6, 0], [6, 6.5], [4, 6.5]]"));
    assertThat(area(map)).isCloseTo(52, within(1e-9));
    assertThat(components(map)).isEqualTo(2);
  }

  @Test
  void namesWhereAnOutlineCrossesItself() {
    assertThat(refusal(text("hall.geojson").replace("[10, 6.5], [0, 6.5]", "[0, 6], [10, 6]")))
        .startsWith("f:1: geometry.coordinates is not a valid polygon: the outline crosses")
        .containsPattern("5, ?3");
  }

  @Test
  void asksWhichToReadOfLinesAndPolygons() {
    String both = "[" + text("hall.geojson") + "," + text("streets.geojson") + "]";
    assertThat(refusal(both)).contains("both lines and polygons");
    assertThat(read(both, new ReadOptions().format(MapFormat.GEOJSON_POLYGONS)).notes())
        .contains("ignored lines: 2");
  }

  @Test
  void readsAnObjWithYUpAndDropsItsWalls() {
    MapFile map = sample("ramp.obj");
    var mesh = map.definition().getMesh();
    assertThat(mesh.getVertices().get(5)).isEqualTo(Places.of(4.5, 2.0, 1.0, null));
    assertThat(mesh.getPolygons()).containsExactly(List.of(0, 1, 2, 3), List.of(1, 4, 5, 2));
    assertThat(map.notes()).contains("ignored faces that stand upright or have no area: 1");
    assertThat(components(map)).isEqualTo(1);
  }

  @Test
  void findsZUpAndCutsAConcaveFace() {
    String ell =
        "v 0 0 5\nv 2 0 5\nv 2 1 5\nv 1 1 5\nv 1 2 5\nv 0 2 5\nf 1 2 3 \\\n 4 5 6 # floor\n";
    assertThat(area(read(ell))).isCloseTo(3, within(1e-9));
    assertThat(components(read(ell))).isEqualTo(1);
    assertThat(refusal(write("f", ell), new ReadOptions().up(UpAxis.Y)))
        .contains("no face covers any ground");
  }

  @Test
  void readsBothVersionsOfPolyanyaMeshes() {
    MapFile third = sample("square.mesh");
    MapFile second =
        read(
            "mesh 2 5 2 0 0 2 0 1 2.5 0 1 0 2.5 2 2 0 1 0 2 1 1 4 1 0\n3 0 1 2 1 -1 -1\n3 0 2 3 -1 0 -1\n");
    assertThat(third.definition().getMesh().getPolygons())
        .containsExactly(List.of(0, 1, 2), List.of(0, 2, 3));
    assertThat(second.definition()).isEqualTo(third.definition());
    assertThat(components(third)).isEqualTo(1);
  }

  @Test
  void keepsASideShutThatThePolyanyaFileBars() {
    MapFile map =
        read(text("square.mesh").replace("3 2 0 -3", "3 -2 0 -3").replace("0 1 0", "0 -1 0"));
    assertThat(components(map)).isEqualTo(2);
    assertThat(area(map)).isCloseTo(5, within(1e-3));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      v 0 0 0/v 1 0 0/v 0 0 1/f 1 2 4           | f:4: the face names vertex '4'
      v 0 0 0/v 1 0 0/v 0 0 1/f 0 1 2           | f:4: the face names vertex '0'
      v 0 0 0/v 1 nan 0                         | f:2: y is 'nan', which is not a number
      v 0 0 0/v 3 0 1/v 3 0 0/v 0 0 2/f 1 2 3 4 | f:5: the face crosses itself
      mesh/3/2000000000 1                       | f:3: 2,000,000,000 vertices are over the limit
      mesh/4/3 1                                | f:2: the version is 4
      mesh/3/3 1/0 0/1 0                        | f:5: the file ends before a vertex's x
      mesh/3/3 1/0 0/1 0/0 1/1 3 0 1 2 0 0 0    | f:7: the face names vertex 0; it must be 1 to 3
      """)
  void namesThePlaceAndTheCause(String lines, String message) {
    assertThat(refusal(lines.replace('/', '\n'))).startsWith(message);
  }

  @Test
  void dropsAWarpedWallThatCrossesItself() {
    MapFile map = MapFiles.read(caseFile("bowtie.obj"));
    assertThat(area(map)).isEqualTo(4);
    assertThat(map.notes())
        .contains("ignored faces that stand nearly upright and cross themselves: 1");
  }
}
