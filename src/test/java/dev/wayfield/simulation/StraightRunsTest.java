package dev.wayfield.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.Moves;
import dev.wayfield.events.Place;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Among equally cheap routes, the planner takes one with long straight runs. */
class StraightRunsTest {
  @ParameterizedTest
  @ValueSource(strings = {"auto", "table", "astar", "jps", "dijkstra"})
  void aRouteAcrossOpenFloorIsNoStaircase(String algorithm) {
    for (long seed = 0; seed < 12; seed++) {
      var choices = new SeededRandom(seed);
      int width = choices.between(8, 80);
      int height = choices.between(8, 40);
      String ground = algorithm.equals("jps") ? "." : choices.oneOf(".", "3");
      Moves moves = List.of(Moves.OCTILE, Moves.CUT_CORNERS, Moves.FOUR).get((int) (seed % 3));
      var service = new LocalService();
      service.send(
          EventBuilders.define(
              "m", EventBuilders.grid(moves, Collections.nCopies(height, ground.repeat(width)))));
      Supplier<Place> anywhere =
          () -> EventBuilders.at(choices.below(width), choices.below(height));
      for (int query = 0; query < 10; query++) {
        ObservedAnswer reply =
            service.ask(
                EventBuilders.request("a", "m")
                    .setFrom(anywhere.get())
                    .setTo(anywhere.get())
                    .setAlgorithm(algorithm));
        List<Place> path = reply.path().getPath();

        assertThat(path).as("seed %d: %s", seed, reply).isNotEmpty();
        assertThat(turns(path))
            .as("turns, seed %d, %s: %s", seed, moves, path)
            .isLessThanOrEqualTo(2);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"OCTILE", "CUT_CORNERS", "FOUR"})
  void norIsTheWayOfAnAgentThatAsksAgainAtEveryCell(Moves moves) {
    for (String algorithm : List.of("table", "astar")) {
      var service = new LocalService();
      service.send(
          EventBuilders.define(
              "m", EventBuilders.grid(moves, Collections.nCopies(20, ".".repeat(40)))));
      List<Place> walked = new ArrayList<>();
      for (Place at = EventBuilders.at(1, 17); at != null; ) {
        walked.add(at);
        at =
            service
                .ask(
                    EventBuilders.request("a", "m")
                        .setFrom(at)
                        .setTo(EventBuilders.at(37, 2))
                        .setAlgorithm(algorithm))
                .step()
                .getNext();
      }

      assertThat(walked).endsWith(EventBuilders.at(37, 2));
      assertThat(turns(walked)).as("turns of %s: %s", algorithm, walked).isLessThanOrEqualTo(2);
    }
  }

  private static long turns(List<Place> path) {
    return IntStream.range(2, path.size())
        .filter(
            i ->
                path.get(i).getX() + path.get(i - 2).getX() != 2 * path.get(i - 1).getX()
                    || path.get(i).getY() + path.get(i - 2).getY() != 2 * path.get(i - 1).getY())
        .count();
  }
}
