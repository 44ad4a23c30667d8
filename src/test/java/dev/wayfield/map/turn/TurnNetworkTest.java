package dev.wayfield.map.turn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.engine.trips.SearchTracer;
import dev.wayfield.events.Edge;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.Graph;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.Turn;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.BuildingModel;
import dev.wayfield.map.BuildingModel.Cell;
import dev.wayfield.map.Profile;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.routing.table.DistanceTable;
import dev.wayfield.routing.table.TableBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds tables and searches with turns against a plain search that carries the whole way along. */
class TurnNetworkTest {
  private static final long TIMES = Long.getLong("wayfield.seeds.times", 1);
  private static final double[] TURN_COSTS = {0.01, 0.3, 2, 7.77, 90, 1e5};
  private static final int LONGEST_SEQUENCE = 5;

  /** Where an agent is, how it came there, and how many of its stops it has made. */
  private record Way<T>(List<T> last, double heading, int stops) {
    T at() {
      return last.get(last.size() - 1);
    }
  }

  private record Reached<T>(Way<T> way, double cost) {}

  @Test
  void aBuildingsTablesStayRightAsItIsEdited() {
    var builder = new TableBuilder();
    for (long seed = 0; seed < 40 * TIMES; seed++) {
      var model = new BuildingModel(seed, seed % 8 == 0 ? 16 : 7);
      Random random = model.random();
      LiveMap map = TestMaps.live(model.definition());
      double turnCost = TURN_COSTS[random.nextInt(TURN_COSTS.length)];
      TurnNetwork states = TurnCosts.of(map.layout(), Profile.POINT, turnCost).on(map.network());
      Cell goal = model.anyCell();
      double endHeading = anyHeading(random);
      Seeds goals = states.entering(new int[] {map.layout().locate(model.place(goal))}, endHeading);
      var table = new DistanceTable(states, goals, builder);

      for (int round = 0; round < 8; round++) {
        map.edit(List.of(model.edit()), 1);
        table.catchUp();
        long[] plain = plainWeights(states, goals);
        assertThat(
                IntStream.range(0, states.stateCount())
                    .filter(state -> table.weightFrom(state) != plain[state]))
            .as("seed %s", seed)
            .isEmpty();

        Cell start = model.anyCell();
        if (model.isOpen(start)) {
          Cell stop = round % 2 == 0 ? start : model.anyCell();
          double startHeading = anyHeading(random);
          double expected =
              cheapest(
                  new Way<>(List.of(start), startHeading, 0),
                  way -> stepsIn(model, way, turnCost, stop),
                  way ->
                      way.stops == 1 && way.at().equals(goal)
                          ? turn(way.heading, endHeading, turnCost)
                          : Double.NaN);
          RouteRequest request =
              request(
                      facing(model.place(start), startHeading),
                      facing(model.place(goal), endHeading),
                      turnCost)
                  .setVia(List.of(model.place(stop)))
                  .setAlgorithm(round % 3 == 0 ? "dijkstra" : "auto")
                  .build();
          FullPath answer = SearchTracer.route(map, request, (layout, node) -> {});
          if (answer.getStatus() != Status.ARRIVED && model.isOpen(stop)) {
            assertThat(
                    answer.getStatus() == Status.OK ? answer.getCost() : Double.POSITIVE_INFINITY)
                .as("seed %s", seed)
                .isCloseTo(expected, within(1e-3));
          }
        }
      }
    }
  }

  /**
   * Bellman and Ford's algorithm, on the arcs that leave each state. Tables use those that enter.
   */
  private static long[] plainWeights(TurnNetwork states, Seeds goals) {
    long[] weights = new long[states.stateCount()];
    Arrays.setAll(weights, state -> states.isOpen(state) ? goals.weightOf(state) : Network.NO_WAY);
    var arcs = new ArcBuffer();
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int state = 0; state < weights.length; state++) {
        states.arcsFrom(state, arcs);
        for (int i = 0; i < arcs.count(); i++) {
          changed |= arcs.weight(i) + weights[arcs.node(i)] < weights[state];
          weights[state] = Math.min(weights[state], arcs.weight(i) + weights[arcs.node(i)]);
        }
      }
    }
    return weights;
  }

  private static List<Reached<Cell>> stepsIn(
      BuildingModel model, Way<Cell> way, double turnCost, Cell stop) {
    List<Reached<Cell>> steps = new ArrayList<>();
    if (way.at().equals(stop)) {
      steps.add(new Reached<>(new Way<>(way.last, way.heading, 1), 0));
    }
    for (BuildingModel.Arc arc : model.arcsFrom(way.at())) {
      double heading =
          arc.link() == null ? heading(model.place(way.at()), model.place(arc.to())) : Double.NaN;
      steps.add(
          new Reached<>(
              new Way<>(List.of(arc.to()), heading, way.stops),
              arc.cost() + turn(way.heading, heading, turnCost)));
    }
    return steps;
  }

  @Test
  void routesThroughStopsObeyOverlappingSequences() {
    int detours = 0;
    for (long seed = 0; seed < 150 * TIMES; seed++) {
      var random = new Random(new Random(seed).nextLong());
      Graph graph = anyGraph(random);
      LiveMap map = TestMaps.live(MapDefinition.newBuilder().setGraph(graph).build());
      TurnNetwork states = TurnCosts.of(map.layout(), Profile.POINT, 2).on(map.network());
      Seeds goals = states.turningInto(0, 1);
      var table = new DistanceTable(states, goals, new TableBuilder());
      assertThat(IntStream.range(0, states.stateCount()).mapToLong(table::weightFrom).toArray())
          .as("seed %s", seed)
          .isEqualTo(plainWeights(states, goals));

      for (int round = 0; round < 6; round++) {
        List<Node> places =
            random
                .ints(2 + random.nextInt(3), 0, graph.getNodes().size())
                .mapToObj(graph.getNodes()::get)
                .toList();
        List<Node> stops = places.subList(1, places.size() - 1);
        Node goal = places.get(places.size() - 1);
        double turnCost = random.nextBoolean() ? 0 : TURN_COSTS[random.nextInt(4)];
        double startHeading = anyHeading(random);
        double endHeading = anyHeading(random);
        RouteRequest request =
            request(
                    facing(Places.node(places.get(0).getId()), startHeading),
                    facing(Places.node(goal.getId()), endHeading),
                    turnCost)
                .setVia(stops.stream().map(stop -> Places.node(stop.getId())).toList())
                .build();

        FullPath answer = SearchTracer.route(map, request, (layout, node) -> {});
        double expected =
            cheapest(
                new Way<>(List.of(places.get(0)), startHeading, 0),
                way -> stepsIn(graph, way, turnCost, stops),
                way ->
                    way.stops == stops.size() && way.at().equals(goal)
                        ? turn(way.heading, endHeading, turnCost)
                        : Double.NaN);
        if (Double.isInfinite(expected)) {
          assertThat(answer.getStatus()).as("seed %s", seed).isEqualTo(Status.UNREACHABLE);
        } else if (answer.getStatus() != Status.ARRIVED) {
          assertThat(answer.getCost()).as("seed %s", seed).isCloseTo(expected, within(1e-3));
          detours +=
              stops.isEmpty() && Set.copyOf(answer.getPath()).size() < answer.getPath().size()
                  ? 1
                  : 0;
        }
      }
    }
    assertThat(detours).as("routes that pass a node twice").isPositive();
  }

  private static List<Reached<Node>> stepsIn(
      Graph graph, Way<Node> way, double turnCost, List<Node> stops) {
    List<Reached<Node>> steps = new ArrayList<>();
    if (way.stops < stops.size() && way.at().equals(stops.get(way.stops))) {
      steps.add(new Reached<>(new Way<>(way.last, way.heading, way.stops + 1), 0));
    }
    for (Edge edge : graph.getEdges()) {
      if (edge.getFrom().equals(way.at().getId())) {
        List<Node> last =
            new ArrayList<>(
                way.last.subList(way.last.size() == LONGEST_SEQUENCE ? 1 : 0, way.last.size()));
        last.add(graph.getNodes().get(Integer.parseInt(edge.getTo())));
        Node next = last.get(last.size() - 1);
        double heading =
            heading(
                Places.at(way.at().getX(), way.at().getY()), Places.at(next.getX(), next.getY()));
        String ids = " " + last.stream().map(Node::getId).collect(Collectors.joining(" "));
        double sequences =
            graph.getTurns().stream()
                .filter(turn -> ids.endsWith(" " + String.join(" ", turn.getNodes())))
                .mapToDouble(
                    turn -> turn.getCost() == null ? Double.POSITIVE_INFINITY : turn.getCost())
                .sum();
        steps.add(
            new Reached<>(
                new Way<>(last, heading, way.stops),
                edge.getCost() + sequences + turn(way.heading, heading, turnCost)));
      }
    }
    return steps;
  }

  /** A ring with some chords, and sequences that are walks on it. */
  private static Graph anyGraph(Random random) {
    int count = 4 + random.nextInt(5);
    List<Node> nodes = new ArrayList<>();
    List<Edge> edges = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      nodes.add(
          Node.newBuilder()
              .setId("" + i)
              .setX(10 * random.nextDouble())
              .setY(10 * random.nextDouble())
              .build());
      for (int to : new int[] {(i + 1) % count, (i + 1 + random.nextInt(count - 1)) % count}) {
        edges.add(Edges.of("" + i, "" + to, (double) random.nextInt(6), true, null));
      }
    }
    List<Turn> turns = new ArrayList<>();
    for (int left = random.nextInt(3 * count); left > 0; left--) {
      List<String> walk = new ArrayList<>(List.of("" + random.nextInt(count)));
      for (int length = 3 + random.nextInt(LONGEST_SEQUENCE - 2); walk.size() < length; ) {
        walk.add(
            edges.get(2 * Integer.parseInt(walk.get(walk.size() - 1)) + random.nextInt(2)).getTo());
      }
      turns.add(
          Turn.newBuilder()
              .setNodes(walk)
              .setCost(random.nextBoolean() ? null : 1.5 * random.nextInt(9))
              .build());
    }
    return Graph.newBuilder().setNodes(nodes).setEdges(edges).setTurns(turns).build();
  }

  /** {@code finish} gives what is left to pay if the route ends in a state; NaN if it cannot. */
  private static <T> double cheapest(
      Way<T> start, Function<Way<T>, List<Reached<T>>> steps, ToDoubleFunction<Way<T>> finish) {
    double best = Double.POSITIVE_INFINITY;
    Set<Way<T>> settled = new HashSet<>();
    var queue = new PriorityQueue<Reached<T>>(Comparator.comparingDouble(Reached::cost));
    queue.add(new Reached<>(start, 0));
    while (!queue.isEmpty() && queue.peek().cost < best) {
      Reached<T> reached = queue.remove();
      if (settled.add(reached.way)) {
        double whole = reached.cost + finish.applyAsDouble(reached.way);
        best = whole < best ? whole : best;
        steps
            .apply(reached.way)
            .forEach(step -> queue.add(new Reached<>(step.way, reached.cost + step.cost)));
      }
    }
    return best;
  }

  private static RouteRequest.Builder request(Place from, Place to, double turnCost) {
    return RouteRequest.newBuilder()
        .setAgent("a")
        .setMap("m")
        .setFrom(from)
        .setTo(to)
        .setTurnCost(turnCost);
  }

  private static Place facing(Place place, double heading) {
    place.setHeading(Double.isNaN(heading) ? null : heading);
    return place;
  }

  private static double anyHeading(Random random) {
    return random.nextBoolean() ? Double.NaN : 7.5 * random.nextInt(100) - 300;
  }

  private static double heading(Place from, Place to) {
    return Math.toDegrees(Math.atan2(to.getY() - from.getY(), to.getX() - from.getX()));
  }

  private static double turn(double from, double to, double turnCost) {
    return Double.isNaN(from + to)
        ? 0
        : turnCost * Math.abs(Math.IEEEremainder(to - from, 360)) / 90;
  }
}
