package dev.wayfield.bench;

import dev.wayfield.map.Headings;
import dev.wayfield.map.Profile;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.map.turn.TurnCosts;
import dev.wayfield.map.turn.TurnNetwork;
import dev.wayfield.routing.search.SearchQuery;
import dev.wayfield.routing.search.algorithm.Algorithm;
import dev.wayfield.routing.search.algorithm.Searcher;
import dev.wayfield.routing.search.heuristic.Heuristic;
import dev.wayfield.routing.table.DistanceTable;
import dev.wayfield.routing.table.TableBuilder;
import java.util.Arrays;
import java.util.List;

/** What turn costs add to a table and to a query, on grids whose cells have several costs. */
final class TurnsBench {
  private static final int ROUNDS = 6;

  private TurnsBench() {}

  static void print(List<String> maps) {
    BenchFigures.table(
        "Turn costs",
        "map",
        "turnCost",
        "plain table, ms",
        "with turns, ms",
        "time ×",
        "memory ×",
        "query ×");
    for (String name : maps) {
      for (double turnCost : new double[] {1, 20}) {
        measure(name, turnCost);
      }
    }
  }

  private static void measure(String name, double turnCost) {
    BenchMap map = BenchMap.named(name);
    Network network = new LiveMap(map.layout).network();
    TurnNetwork states = TurnCosts.of(map.layout, Profile.POINT, turnCost).on(network);
    var pairs = map.queries(4);
    int[] goal = {pairs.get(0).to()};
    var builder = new TableBuilder();
    var plain = new DistanceTable(network, goal, builder);
    var turning = new DistanceTable(states, states.entering(goal, Headings.ANY), builder);
    var searcher = new Searcher();

    double[] least = {Double.MAX_VALUE, Double.MAX_VALUE, Double.MAX_VALUE, Double.MAX_VALUE};
    List<Runnable> runs =
        List.of(
            plain::rebuild,
            turning::rebuild,
            () ->
                pairs.forEach(
                    pair ->
                        searcher.find(
                            Algorithm.AUTO,
                            Heuristic.AUTO,
                            new SearchQuery(network, pair.from(), pair.to()))),
            () ->
                pairs.forEach(
                    pair ->
                        searcher.find(
                            Algorithm.AUTO,
                            Heuristic.AUTO,
                            new SearchQuery(
                                states,
                                states.leaving(map.layout.centre(pair.from()), Approach.UNKNOWN),
                                states.entering(new int[] {pair.to()}, Headings.ANY),
                                node -> {}))));
    for (int round = 0; round < ROUNDS; round++) {
      Arrays.setAll(least, i -> Math.min(least[i], BenchFigures.micros(runs.get(i))));
    }
    BenchFigures.row(
        name,
        turnCost,
        least[0] / 1000,
        least[1] / 1000,
        least[1] / least[0],
        (double) turning.bytes() / (double) plain.bytes(),
        least[3] / least[2]);
  }
}
