package dev.wayfield.tools.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.Edit;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Moves;
import dev.wayfield.events.Op;
import dev.wayfield.map.edit.Layouts;
import dev.wayfield.map.edit.LiveMap;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ClosureSiteTest {
  @ParameterizedTest
  @EnumSource(MapGenerator.class)
  void everySiteIsOneThatTheMapCanClose(MapGenerator generator) {
    var map = new LiveMap(Layouts.of(generator.generate(40, 24, 1)));
    var original = new LiveMap(map.layout()).network();
    var places = new OpenPlaces(original, new Random(1));
    for (long seed = 1; seed <= 50; seed++) {
      ClosureSite site = ClosureSite.choose(original, places, new Random(seed));
      map.edit(
          List.of(Edit.newBuilder().setOp(Op.BLOCK).setArea(site.area()).setName("site").build()),
          seed);
      assertThat(map.named().get("site").elements()).as("seed %d", seed).isNotEmpty();
    }
  }

  @Test
  void anAisleIsClosedFromWallToWallAndAnIslandIsLeftAlone() {
    var rows = List.of("..@@@@@@@@", "@@@@@@@@@@", "..........", "..........", "@@@@@@@@@@");
    var grid = new Grid(rows, Moves.OCTILE, List.of(), null);
    var network =
        new LiveMap(Layouts.of(MapDefinition.newBuilder().setGrid(grid).build())).network();
    for (long seed = 0; seed < 50; seed++) {
      var random = new Random(seed);
      var box =
          ClosureSite.choose(network, new OpenPlaces(network, random), random).area().getBox();
      assertThat(List.of(box.getY0(), box.getY1())).as("seed %d", seed).containsExactly(2.0, 3.0);
    }
  }
}
