package dev.wayfield.bench;

import dev.wayfield.bench.BenchMap.Pair;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.Op;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.Network;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/**
 * A batch of queries with distinct goals. Ours go through the planner, which has no table budget,
 * and come back as whole FullPath events. The peer is gdx-ai on a grid and GraphHopper on a graph.
 */
public class QueryBenchmark {
  /** On a road graph, this many junctions get a slow zone before the queries. */
  private static final int SLOW_ZONES = 200;

  @State(Scope.Benchmark)
  public static class Ours {
    @Param("ROOMS")
    public String map;

    @Param("auto")
    public String algorithm;

    @Param("128")
    public int count;

    PlannerFixture harness;
    List<Pair> pairs;
    List<RouteRequest> requests;

    @Setup
    public void load() {
      BenchMap loaded = BenchMap.named(map);
      harness = new PlannerFixture(loaded, 0);
      pairs = loaded.queries(count);
      requests =
          pairs.stream()
              .map(
                  p ->
                      harness
                          .request(0, p)
                          .setAlgorithm(algorithm)
                          .setAnswer(AnswerKind.FULL_PATH)
                          .build())
              .toList();
      var random = new Random(2);
      for (int i = 0; i < SLOW_ZONES && !(loaded.layout instanceof GridLayout); i++) {
        var place = loaded.layout.place(random.nextInt(loaded.layout.nodeCount()));
        harness.edit(
            PlannerFixture.edit(Op.COST, "jam-" + i, 2 + random.nextInt(8), List.of(place)));
      }
    }

    FullPath answer(RouteRequest request) {
      return harness.ask(0, request).get(0).fullPath();
    }

    Network network() {
      return harness.planner.map(PlannerFixture.MAP).network();
    }

    ToDoubleFunction<Pair> checked(ToDoubleFunction<Pair> peer) {
      for (int i = 0; i < pairs.size(); i++) {
        BenchFigures.requireSameCost(
            answer(requests.get(i)).getCost(), peer.applyAsDouble(pairs.get(i)));
      }
      return peer;
    }
  }

  @State(Scope.Benchmark)
  public static class Theirs {
    ToDoubleFunction<Pair> search;

    @Setup
    public void load(Ours ours) {
      if (ours.network().layout() instanceof GridLayout) {
        var gdx = new GdxPeer(ours.network());
        search = ours.checked(pair -> gdx.search(pair.from(), pair.to()));
      } else {
        var hopper = new GraphHopperPeer(ours.network());
        search = ours.checked(pair -> hopper.search(pair.from(), pair.to()));
      }
    }
  }

  @Benchmark
  public void wayfield(Ours ours, Blackhole sink) {
    for (RouteRequest request : ours.requests) {
      sink.consume(ours.answer(request));
    }
  }

  @Benchmark
  public double peer(Ours ours, Theirs theirs) {
    return ours.pairs.stream().mapToDouble(theirs.search).sum();
  }
}
