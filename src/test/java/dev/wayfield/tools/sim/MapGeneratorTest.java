package dev.wayfield.tools.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.events.Edit;
import dev.wayfield.map.AsJGraphT;
import dev.wayfield.map.edit.Layouts;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.Network;
import java.util.List;
import java.util.Random;
import org.jgrapht.GraphTests;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MapGeneratorTest {
  @ParameterizedTest
  @EnumSource(value = MapGenerator.class, names = "BUILDING", mode = EnumSource.Mode.EXCLUDE)
  void everyOpenPlaceReachesEveryOther(MapGenerator generator) {
    for (long seed = 0; seed < 25; seed++) {
      var random = new Random(seed);
      int width = seed == 0 ? 8 : 8 + random.nextInt(50);
      int height = seed == 0 ? 8 : 8 + random.nextInt(40);
      Network network = new LiveMap(Layouts.of(generator.generate(width, height, seed))).network();
      assertThat(GraphTests.isStronglyConnected(AsJGraphT.of(network)))
          .as("seed %d", seed)
          .isTrue();
    }
  }

  @Test
  void aBuildingsElevatorAloneJoinsItsFloors() {
    for (long seed = 0; seed < 10; seed++) {
      var map =
          new LiveMap(Layouts.of(MapGenerator.BUILDING.generate(8 + 5 * (int) seed, 30, seed)));
      assertThat(GraphTests.isStronglyConnected(AsJGraphT.of(map.network()))).isFalse();
      List<Edit> links = new Building(map.network(), "", new Random(seed)).links();
      map.edit(links.stream().filter(link -> link.getOnly().isEmpty()).toList(), 1);
      assertThat(GraphTests.isStronglyConnected(AsJGraphT.of(map.network())))
          .as("seed %d", seed)
          .isTrue();
    }
  }

  @ParameterizedTest
  @EnumSource(MapGenerator.class)
  void theSeedDecidesTheMap(MapGenerator generator) {
    var first = generator.generate(1);
    assertThat(first).isEqualTo(generator.generate(1)).isNotEqualTo(generator.generate(2));
  }

  @ParameterizedTest
  @EnumSource(MapGenerator.class)
  void refusesSizesOutOfRange(MapGenerator generator) {
    assertThatThrownBy(() -> generator.generate(7, 50, 1)).hasMessageContaining("from 8 to");
    assertThatThrownBy(() -> generator.generate(50, 5000, 1)).hasMessageContaining("from 8 to");
  }
}
