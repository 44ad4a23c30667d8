package dev.wayfield.tools.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.routing.search.algorithm.Algorithm;
import dev.wayfield.routing.search.heuristic.Heuristic;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecommendationTest {
  private static final Score ASTAR = score(Algorithm.ASTAR, 1, 1000, 0);

  @Test
  void namesTheQuickestExactSearchANearEnoughOneAndWhenATablePays() {
    List<Score> scores =
        List.of(
            score(Algorithm.DIJKSTRA, 1, 4000, 0),
            ASTAR,
            score(Algorithm.GREEDY, 1.2, 20, 0),
            score(Algorithm.HUMAN, 1.02, 50, 300),
            score(Algorithm.TABLE, 1, 10, 4));

    assertThat(new Recommendation(scores).sentences())
        .containsExactly(
            "For the cheapest route, astar is quickest here: 1 ms a query.",
            "If a route may be dearer, human takes 50 us, after 300 ms of set-up: 2.0% dearer on"
                + " average, 4.0% at worst.",
            "A table pays against astar once 5 agents share its goal: 4 ms to build, then 10 us a"
                + " route.");
  }

  @Test
  void saysSoWhenNothingBeatsTheSearch() {
    Score table = score(Algorithm.TABLE, 1, 1000, 4);
    var advice = new Recommendation(List.of(ASTAR, score(Algorithm.HUMAN, 1.02, 900, 300), table));

    assertThat(advice.breakEvenAgents(table)).isEmpty();
    assertThat(advice.sentences().get(1)).startsWith("No search that comes within 5%");
    assertThat(advice.sentences().get(2)).startsWith("A table does not pay");
  }

  private static Score score(Algorithm algorithm, double ratio, double micros, double setUpMillis) {
    var candidate = new Candidate(algorithm, Heuristic.AUTO);
    return new Score(
        candidate, ratio == 1, 9, 9, 9, ratio, 2 * ratio - 1, 0, micros, 0, 0, setUpMillis, 0);
  }
}
