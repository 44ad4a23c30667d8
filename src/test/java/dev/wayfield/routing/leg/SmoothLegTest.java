package dev.wayfield.routing.leg;

import static dev.wayfield.map.TestMaps.cell;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.map.Snap;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.GridNetwork;
import org.junit.jupiter.api.Test;

/** Where turns count, a search that is not exact can give a path with loops. */
class SmoothLegTest {
  private final LiveMap map = TestMaps.drawn("...", "...");
  private final GridNetwork network = (GridNetwork) map.network();
  private final int start = cell(map, 0, 0);

  @Test
  void aPathThatEndsWhereItBeganHasOneCorner() {
    int[] loop = {start, cell(map, 1, 0), cell(map, 1, 1), start};

    assertThat(SmoothLeg.of(network, loop, 0).nodes()).containsExactly(start);
  }

  @Test
  void anAgentIsAtTheVisitOfACornerThatItHasReached() {
    int[] corners = {start, cell(map, 2, 0), cell(map, 2, 1), start, cell(map, 0, 1)};
    var leg = new SmoothLeg(network.layout(), corners, 0);
    Snap atStart = network.layout().centre(start);

    assertThat(leg.offsetOf(atStart, 0)).isZero();
    assertThat(leg.offsetOf(atStart, 2)).isEqualTo(3);
  }
}
