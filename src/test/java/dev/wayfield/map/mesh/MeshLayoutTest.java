package dev.wayfield.map.mesh;

import static dev.wayfield.map.TestMaps.box;
import static dev.wayfield.map.mesh.Meshes.at;
import static dev.wayfield.map.mesh.Meshes.ramp;
import static dev.wayfield.map.mesh.Meshes.rectangle;
import static dev.wayfield.map.mesh.Meshes.ring;
import static dev.wayfield.map.mesh.Meshes.shape;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.events.Area;
import dev.wayfield.events.Op;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Snap;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.Network;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MeshLayoutTest {
  private final MeshLayout nine = Meshes.squares("...", "...", "...");

  @Test
  void findsPointsOnSidesAndVerticesAndAHairOutside() {
    assertThat(nine.locate(at(1.5, 1.5))).isEqualTo(4);
    assertThat(nine.locate(at(3, 3))).isEqualTo(8);
    assertThat(nine.locate(at(1.0000001, 0.5))).isEqualTo(1);
    assertThat(nine.locations().snap(at(-1e-7, 0.5), polygon -> true))
        .isEqualTo(new Snap(0, 0, 0.5));
    assertThat(nine.locate(at(-1e-5, 0.5))).isEqualTo(Layout.OFF_MAP);
    assertThat(nine.locate(Places.node("4"))).isEqualTo(Layout.OFF_MAP);
  }

  @Test
  void countsABorderAsInTheOpenPolygon() {
    assertThat(nine.locations().snap(at(1, 1), polygon -> polygon == 4))
        .isEqualTo(new Snap(4, 1, 1));
    assertThat(nine.locations().snap(at(0.5, 0.5), polygon -> polygon == 4).node()).isEqualTo(0);
  }

  @Test
  void picksTheFloorByHeightEvenIfItIsClosed() {
    var floors =
        Meshes.layout(
            List.of(ramp(0, 0, 6, 4, 4, 6), ramp(0, 0, 0, 4, 4, 0), ramp(0, 0, 1, 4, 4, 5)));
    assertThat(floors.locate(at(1, 1))).isEqualTo(1);
    assertThat(floors.locate(at(1, 1, 4.5))).isEqualTo(0);
    assertThat(floors.locate(at(3, 1, 4.5))).isEqualTo(2);
    assertThat(floors.locations().snap(at(1, 1, 6), polygon -> polygon != 0).node()).isEqualTo(0);
    assertThat(floors.place(new Snap(2, 3, 0))).isEqualTo(at(3, 0, 4));
    assertThat(floors.locations().nearest(at(5, 1, 6), 1.2, polygon -> true).nodes())
        .containsExactly(0);
  }

  @Test
  void aBoxTakesOnlyWhatItsInsideOverlaps() {
    assertThat(taken(nine, box(1, 1, 2, 2))).containsExactly(4);
    assertThat(taken(nine, box(2.0000000001, 2, 0.9999999999, 1))).containsExactly(4);
    assertThat(taken(nine, box(0.9, 0.1, 1.1, 0.2))).containsExactly(0, 1);
    assertThat(taken(nine, box(0.2, 0.2, 0.2, 0.2))).containsExactly(0);
    assertThat(taken(nine, box(-1e99, 0.1, 1e99, 0.1))).containsExactly(0, 1, 2);
    assertThat(taken(nine, box(3, 0, 4, 3))).isEmpty();
    assertThat(taken(nine, box(7, 7, 8, 8))).isEmpty();
  }

  @Test
  void aPolygonTakesWhatJtsSaysThatItOverlaps() {
    for (int seed = 0; seed < 60; seed++) {
      var random = new Random(seed * 7919L);
      MeshLayout layout = RandomMeshes.mesh(random);
      int middle = random.nextInt(layout.nodeCount());
      double x = layout.x(middle) + random.nextDouble();
      double y = layout.y(middle) + random.nextDouble();
      var arrow = ring(x, y, x + 3, y - 2, x - 1, y, x + 3, y + 2.5);
      int[] overlapped =
          IntStream.range(0, layout.nodeCount())
              .filter(polygon -> shape(layout.corners(polygon)).relate(shape(arrow), "T********"))
              .toArray();
      assertThat(taken(layout, Area.newBuilder().setPolygon(arrow).build()))
          .as("seed %d", seed)
          .isEqualTo(overlapped);
    }
  }

  @Test
  void snapsToTheNearestPointNotTheNearestCentre() {
    var layout = Meshes.layout(List.of(rectangle(0, 0, 100, 1), rectangle(0, 3, 1, 4)));
    assertThat(layout.locations().nearest(at(0.5, 1.5), 5, polygon -> true).nodes())
        .containsExactly(0);
    assertThat(layout.locations().snapToNode(0, at(0.5, 1.5))).isEqualTo(new Snap(0, 0.5, 1));
    assertThat(layout.locations().nearest(at(0.5, 1.5), 0.4, polygon -> true).nodes()).isEmpty();
  }

  @Test
  void weighsEachPartOfAnArcByItsOwnPolygon() {
    var map = new LiveMap(Meshes.layout(List.of(rectangle(0, 0, 2, 1), rectangle(2, 0, 8, 1))));
    TestMaps.cost(map, box(0, 0, 2, 1), 10);
    Network network = map.network();
    assertThat(network.cost(network.weight(0, 1))).isCloseTo(1 * 10 + 3, within(1e-3));
    assertThat(network.weight(1, 0)).isEqualTo(network.weight(0, 1));
  }

  private static int[] taken(MeshLayout layout, Area area) {
    return layout.areas().select(area, Op.BLOCK, true);
  }
}
