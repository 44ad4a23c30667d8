package dev.wayfield.bench;

import dev.wayfield.bench.BenchMap.Pair;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.Area;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.routing.leg.NodeLeg;
import dev.wayfield.routing.search.SearchQuery;
import dev.wayfield.routing.search.SearchResult;
import dev.wayfield.routing.search.algorithm.Algorithm;
import dev.wayfield.routing.search.algorithm.Searcher;
import dev.wayfield.routing.search.heuristic.Heuristic;
import dev.wayfield.tools.sim.MapGenerator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * What the request options cost those who use none. Plain queries are timed three ways: by the bare
 * search with its places listed, which knows of no option; through the planner; and through it
 * again once each option has been used and trips with them are open.
 */
final class OptionsBench {
  private static final int ROUNDS = 300;

  private final BenchMap map = BenchMap.generated(MapGenerator.ROOMS, 512);
  private final List<Pair> pairs = map.queries(128);
  private final PlannerFixture harness = new PlannerFixture(map, 0);
  private long tickets;

  static void print() {
    var bench = new OptionsBench();
    BenchFigures.table("Request options", "queries", "µs each");
    BenchFigures.row("bare search", bench.bareSearch());
    BenchFigures.row("no option", bench.timed((request, pair) -> {}));
    bench.useEachOption();
    BenchFigures.row("no option, beside trips that use them", bench.timed((request, pair) -> {}));
  }

  private void useEachOption() {
    List<BiConsumer<RouteRequest.Builder, Pair>> options =
        List.of(
            (request, pair) -> request.setRadius(0.6).setSnap(3),
            (request, pair) -> request.setSmooth(true).setLookahead(10).setArriveWithin(2),
            (request, pair) ->
                request.setPartial(true).setVia(List.of(map.layout.place(pairs.get(0).to()))),
            (request, pair) ->
                request.setAvoid(
                    new Area(
                        List.of(map.layout.place(pairs.get(0).from())),
                        null,
                        List.of(),
                        List.of(),
                        null,
                        null)));
    for (var option : options) {
      for (RouteRequest request : requests(option.andThen((trip, pair) -> trip.setFollow(true)))) {
        harness.ask(++tickets, request);
      }
    }
  }

  private double bareSearch() {
    var searcher = new Searcher();
    var network = new LiveMap(map.layout).network();
    return least(
        () -> {
          for (Pair pair : pairs) {
            var query = new SearchQuery(network, pair.from(), pair.to());
            int[] path =
                ((SearchResult.Found) searcher.find(Algorithm.AUTO, Heuristic.AUTO, query)).path();
            new NodeLeg(map.layout, path)
                .addPlaces(0, Double.POSITIVE_INFINITY, new ArrayList<>(path.length));
          }
        });
  }

  private double timed(BiConsumer<RouteRequest.Builder, Pair> option) {
    List<RouteRequest> requests = requests(option);
    return least(() -> requests.forEach(request -> harness.ask(0, request)));
  }

  private List<RouteRequest> requests(BiConsumer<RouteRequest.Builder, Pair> option) {
    List<RouteRequest> requests = new ArrayList<>();
    for (Pair pair : pairs) {
      RouteRequest.Builder request = harness.request(0, pair).setAnswer(AnswerKind.FULL_PATH);
      option.accept(request, pair);
      requests.add(request.build());
    }
    return requests;
  }

  private double least(Runnable batch) {
    return IntStream.range(0, ROUNDS)
            .mapToDouble(round -> BenchFigures.micros(batch))
            .min()
            .orElseThrow()
        / pairs.size();
  }
}
