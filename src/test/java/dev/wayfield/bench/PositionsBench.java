package dev.wayfield.bench;

import dev.wayfield.engine.handler.Answer;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.EndReason;
import dev.wayfield.events.internal.Ended;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.Network;
import dev.wayfield.tools.sim.PositionSensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;

/**
 * What a position on a trip costs the planner, by how it is reported. The same trips are driven
 * from node to node, and every way of reporting sends one position for each edge.
 */
final class PositionsBench {
  private static final int TRIPS = 60;
  private static final int ROUNDS = 40;
  private static final double TOLERANCE = 25;
  private static final double NOISE = 10;

  private final PlannerFixture harness;
  private final List<RouteRequest> requests = new ArrayList<>();
  private final List<List<Place>> paths = new ArrayList<>();
  private long tickets;
  private int newPaths;

  private PositionsBench(BenchMap map) {
    harness = new PlannerFixture(map, 0);
    for (BenchMap.Pair pair : map.queries(TRIPS)) {
      RouteRequest request =
          harness.request(0, pair).setFollow(true).setTolerance(TOLERANCE).build();
      requests.add(request);
      paths.add(harness.ask(0, request).get(0).fullPath().getPath());
      harness.apply(new Ended(0L, EndReason.CANCELLED, null, null));
    }
  }

  static void print(List<String> maps) {
    BenchFigures.table(
        "Positions",
        "map",
        "with a node, µs",
        "on an edge, µs",
        "ratio",
        "with noise, µs",
        "ratio",
        "new paths, %");
    for (String name : maps) {
      BenchMap map = BenchMap.named(name);
      Network network = new LiveMap(map.layout).network();
      var bench = new PositionsBench(map);
      List<List<List<Place>>> reports =
          List.of(
              bench.reports((from, to) -> Places.node(from.getNode())),
              bench.reports(midway(new PositionSensor(network, 0))),
              bench.reports(midway(new PositionSensor(network, NOISE))));
      double[] least = {Double.MAX_VALUE, Double.MAX_VALUE, Double.MAX_VALUE};
      // The ways take turns, so that the JIT compiles for all of them.
      for (int round = 0; round < ROUNDS; round++) {
        for (int way = 0; way < least.length; way++) {
          least[way] = Math.min(least[way], bench.microsEach(reports.get(way)));
        }
      }
      BenchFigures.row(
          name,
          "%.2f".formatted(least[0]),
          "%.2f".formatted(least[1]),
          "%.2f".formatted(least[1] / least[0]),
          "%.2f".formatted(least[2]),
          "%.2f".formatted(least[2] / least[0]),
          "%.2f"
              .formatted(
                  100.0
                      * bench.newPaths
                      / ROUNDS
                      / reports.get(2).stream().mapToInt(List::size).sum()));
    }
  }

  private static BinaryOperator<Place> midway(PositionSensor sensor) {
    var random = new Random(1);
    return (from, to) ->
        sensor.read(
            from, Places.at((from.getX() + to.getX()) / 2, (from.getY() + to.getY()) / 2), random);
  }

  private List<List<Place>> reports(BinaryOperator<Place> onEdge) {
    return paths.stream()
        .map(
            path ->
                IntStream.range(1, path.size())
                    .mapToObj(i -> onEdge.apply(path.get(i - 1), path.get(i)))
                    .toList())
        .toList();
  }

  private double microsEach(List<List<Place>> reports) {
    double micros = 0;
    for (int trip = 0; trip < requests.size(); trip++) {
      long ticket = ++tickets;
      List<Place> positions = reports.get(trip);
      harness.ask(ticket, requests.get(trip));
      micros += BenchFigures.processorMicros(() -> report(ticket, positions));
      harness.apply(new Ended(ticket, EndReason.CANCELLED, null, null));
    }
    return micros / reports.stream().mapToInt(List::size).sum();
  }

  private void report(long ticket, List<Place> positions) {
    for (Place at : positions) {
      for (Answer answer : harness.move(ticket, at)) {
        newPaths +=
            answer.fullPath() != null && answer.fullPath().getStatus() != Status.ARRIVED ? 1 : 0;
      }
    }
  }
}
