package dev.wayfield.engine;

import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Places;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongBiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jgrapht.Graphs;
import org.jgrapht.alg.interfaces.ShortestPathAlgorithm.SingleSourcePaths;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.DirectedWeightedPseudograph;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random histories on a graph with speed limits, held against JGraphT on real numbers. */
class FastestRoutesTest {
  /** Large enough for searches to use landmarks. */
  private static final int SIDE = 17;

  private static final List<String> PROFILES = List.of("slow", "brisk", "free");
  private static final List<Double> LIMITS = List.of(0.7, 3.0, 3.0, 11.0);

  /** How the edges' own costs relate to their lengths. */
  enum Costs {
    NONE,
    ALL_HIGHER,
    ANY
  }

  @ParameterizedTest
  @EnumSource(Costs.class)
  void everyTripKnowsItsBestRouteAndHearsOnlyOfWhatChangesIt(Costs costs) {
    for (int seed = 0; seed < 2; seed++) {
      var history = new History(costs, seed);
      for (int step = 0; step < 30; step++) {
        history.step();
      }
    }
  }

  @Test
  void agentsOfOneSpeedShareATable() {
    var run = new LocalRun(event -> {});
    run.accept(
        change(
            """
            'map':'m','define':{'graph':{'nodes':[{'id':'a'},{'id':'b'},{'id':'c'}],'edges':[
            {'from':'a','to':'b','cost':1,'speed':5},{'from':'b','to':'c','cost':1,'speed':9}]}},
            'profiles':[{'name':'1','speed':1},{'name':'5','speed':5},{'name':'9','speed':9},
            {'name':'also-9','speed':9},{'name':'20','speed':20}]"""));
    ToLongBiFunction<String, Boolean> tablesAfter =
        (profile, fastest) -> {
          run.accept(
              request(
                  "'agent':'a','map':'m','from':{'node':'a'},'to':{'node':'c'},'algorithm':'table','profile':'%s','fastest':%b",
                  profile, fastest));
          return run.planner().stats().tableBuilds();
        };

    assertThat(tablesAfter.applyAsLong("20", false)).isOne();
    assertThat(tablesAfter.applyAsLong("5", false)).isOne();
    assertThat(tablesAfter.applyAsLong("5", true)).isEqualTo(2);
    assertThat(tablesAfter.applyAsLong("9", true)).isEqualTo(3);
    assertThat(tablesAfter.applyAsLong("also-9", true)).isEqualTo(3);
    assertThat(tablesAfter.applyAsLong("20", true)).as("a feed may let it pass 9").isEqualTo(4);
  }

  @Test
  void aQuickWayFarOffIsFoundWhenItOpensThoughEdgesCostFarMoreThanTheirLength() {
    List<EventRecord> out = new ArrayList<>();
    var run = new LocalRun(out::add);
    // These put the quick way in another region than the route, so only the ellipse can find it.
    String spareNodes =
        IntStream.range(0, 64)
            .mapToObj("{'id':'%d','x':0,'y':0}"::formatted)
            .collect(Collectors.joining(","));
    run.accept(
        change(
            """
            'map':'m','define':{'graph':{'nodes':[{'id':'a','x':0,'y':0},{'id':'c','x':10,'y':0},%s,
            {'id':'p','x':0,'y':30},{'id':'b','x':5,'y':30},{'id':'q','x':10,'y':30}],'edges':[
            {'from':'a','to':'c','cost':1000,'speed':1},{'from':'a','to':'p','cost':3000,'speed':10},
            {'from':'p','to':'b','cost':500,'speed':10},{'from':'b','to':'q','cost':500,'speed':10},
            {'from':'q','to':'c','cost':3000,'speed':10}]}},
            'edits':[{'op':'BLOCK','name':'works','area':{'places':[{'node':'b'}]}}]""",
            spareNodes));
    run.accept(
        request(
            "'agent':'a','map':'m','from':{'node':'a'},'to':{'node':'c'},'fastest':true,'follow':true,'algorithm':'astar'"));

    run.accept(change("'map':'m','edits':[{'op':'LIFT','name':'works'}]"));

    assertThat(out)
        .filteredOn(FullPath.class::isInstance)
        .extracting("cost")
        .containsExactly(10.0, 7.0);
  }

  private record Road(int from, int to, double length, double cost, double limit) {}

  private record Zone(Set<Integer> nodes, double factor) {}

  private static final class History {
    final String name;
    final Random random;
    final List<EventRecord> out = new ArrayList<>();
    final List<EventRecord> restoredOut = new ArrayList<>();
    final LocalRun run = new LocalRun(out::add);
    final LocalRun restored = new LocalRun(restoredOut::add);
    final List<Road> roads = new ArrayList<>();
    final Map<Integer, List<Road>> leaving = new HashMap<>();
    final Map<List<Object>, SingleSourcePaths<Integer, DefaultWeightedEdge>> solved =
        new HashMap<>();
    final Map<String, Double> speeds = new HashMap<>(Map.of("slow", 1.3, "brisk", 7.0));
    final Map<String, Zone> zones = new TreeMap<>();
    final Map<String, RouteRequest> trips = new TreeMap<>();
    final Map<String, List<Integer>> paths = new HashMap<>();
    final Map<String, NextStep> lastTold = new HashMap<>();

    History(Costs costs, int seed) {
      name = costs + ", seed " + seed;
      random = new Random(seed);
      define(costs);
      List<Integer> goals = List.of(node(), node());
      for (int i = 0; i < 24; i++) {
        RouteRequest trip =
            request(
                "'agent':'t%d','map':'m','from':{'node':'%d'},'to':{'node':'%d'},'follow':true,'profile':'%s','fastest':%b,%s",
                i,
                node(),
                pick(goals),
                pick(PROFILES),
                i % 4 > 0,
                pick(
                    List.of(
                        "'algorithm':'auto'",
                        "'algorithm':'table'",
                        "'algorithm':'astar'",
                        "'heuristic':'euclidean'")));
        trips.put(trip.getAgent(), trip);
        send(trip);
      }
    }

    void define(Costs costs) {
      var nodes = new StringJoiner(",");
      var edges = new StringJoiner(",");
      for (int from = 0; from < SIDE * SIDE; from++) {
        nodes.add(
            "{'id':'%d','x':%d,'y':%d}".formatted(from, 3 * (from % SIDE), 4 * (from / SIDE)));
        for (int to : List.of(from + 1, from + SIDE, from + pick(List.of(1, SIDE + 1)))) {
          if (to >= SIDE * SIDE || to % SIDE < from % SIDE) {
            continue;
          }
          double length = Math.hypot(3 * (to % SIDE - from % SIDE), 4 * (to / SIDE - from / SIDE));
          double cost =
              switch (costs) {
                case NONE -> length;
                case ALL_HIGHER -> length * (5 + random.nextInt(3));
                case ANY -> random.nextInt(12);
              };
          double limit = pick(LIMITS);
          roads.add(new Road(from, to, length, cost, limit));
          roads.add(new Road(to, from, length, cost, limit));
          edges.add(
              "{'from':'%d','to':'%d','cost':%s,'speed':%s}".formatted(from, to, cost, limit));
        }
      }
      leaving.putAll(roads.stream().collect(Collectors.groupingBy(Road::from)));
      send(
          change(
              "'map':'m','define':{'graph':{'nodes':[%s],'edges':[%s]}},'profiles':[%s]",
              nodes,
              edges,
              "{'name':'slow','speed':1.3},{'name':'brisk','speed':7},{'name':'free'}"));
    }

    void step() {
      solved.clear();
      Map<String, NextStep> before = new HashMap<>(lastTold);
      Map<String, List<Integer>> pathsBefore = new HashMap<>(paths);
      for (NextStep pushed : send(nextChange())) {
        RouteRequest trip = trips.get(pushed.getAgent());
        Double cost = before.get(trip.getAgent()).getCost();
        double oldPathNow = sum(trip, pathsBefore.get(trip.getAgent()), road -> weight(trip, road));
        assertThat(!Objects.equals(cost, pushed.getCost()) || Math.abs(oldPathNow - cost) > 1e-6)
            .as("%s: %s is news", name, pushed)
            .isTrue();
      }
      List.copyOf(trips.values()).forEach(this::checkAndMove);
    }

    MapChange nextChange() {
      String zone = "z" + random.nextInt(4);
      int kind = random.nextInt(10);
      if (kind == 0) {
        speeds.put("brisk", pick(List.of(0.5, 2.0, 7.0, 30.0)));
        return change("'map':'m','profiles':[{'name':'brisk','speed':%s}]", speeds.get("brisk"));
      }
      if (kind < 4) {
        zones.remove(zone);
        return change("'map':'m','edits':[{'op':'LIFT','name':'%s'}]", zone);
      }
      // Zones share no node, so that no product of factors is rounded.
      int first =
          SIDE * (4 * (zone.charAt(1) - '0') + random.nextInt(4)) + random.nextInt(SIDE / 2);
      Set<Integer> nodes =
          new TreeSet<>(
              IntStream.range(first, first + 1 + random.nextInt(SIDE / 2)).boxed().toList());
      double factor = pick(List.of(0.25, 3.0, 50.0));
      zones.put(zone, new Zone(nodes, factor));
      return change(
          "'map':'m','edits':[{'op':'COST','name':'%s','factor':%s,'area':{'places':[%s]}}]",
          zone,
          factor,
          nodes.stream().map("{'node':'%d'}"::formatted).collect(Collectors.joining(",")));
    }

    void checkAndMove(RouteRequest trip) {
      NextStep told = lastTold.get(trip.getAgent());
      if (told.getStatus() == Status.ARRIVED) {
        trips.remove(trip.getAgent());
        return;
      }
      List<Integer> path = paths.get(trip.getAgent());
      assertClose(told.getCost(), leastWeight(trip, path.get(0)), told);
      assertClose(told.getCost(), sum(trip, path, road -> weight(trip, road)), told);
      assertThat(told.getExact()).as("%s: %s", name, told).isTrue();
      if (random.nextInt(4) == 0) {
        paths.put(trip.getAgent(), path.subList(1, path.size()));
        send(
            AgentPosition.newBuilder()
                .setAgent(trip.getAgent())
                .setMap("m")
                .setAt(Places.node(path.get(1).toString()))
                .build());
      }
    }

    List<NextStep> send(EventRecord event) {
      out.clear();
      restoredOut.clear();
      run.accept(event);
      restored.accept(event);
      if (event instanceof MapChange) {
        restored.restart();
      }
      assertThat(restoredOut).as("%s, restored", name).isEqualTo(out);

      for (EventRecord answer : out) {
        if (answer instanceof FullPath sent) {
          paths.put(
              sent.getAgent(),
              sent.getPath().stream().map(place -> Integer.valueOf(place.getNode())).toList());
        }
      }
      List<NextStep> steps =
          out.stream().filter(NextStep.class::isInstance).map(NextStep.class::cast).toList();
      for (NextStep step : steps) {
        RouteRequest trip = trips.get(step.getAgent());
        List<Integer> path = paths.get(step.getAgent());
        assertClose(step.getLength(), sum(trip, path, Road::length), step);
        assertClose(step.getSeconds(), sum(trip, path, road -> seconds(trip, road)), step);
        lastTold.put(step.getAgent(), step);
      }
      return steps;
    }

    void assertClose(double told, double expected, NextStep answer) {
      assertThat(told)
          .as("%s: %s", name, answer)
          .isCloseTo(expected, within(1e-5 * (1 + expected)));
    }

    double leastWeight(RouteRequest trip, int from) {
      List<Object> key = List.of(trip.getTo(), trip.getFastest() ? trip.getProfile() : "");
      return solved.computeIfAbsent(key, unused -> backwardsFromGoal(trip)).getWeight(from);
    }

    SingleSourcePaths<Integer, DefaultWeightedEdge> backwardsFromGoal(RouteRequest trip) {
      var graph =
          new DirectedWeightedPseudograph<Integer, DefaultWeightedEdge>(DefaultWeightedEdge.class);
      roads.forEach(
          road -> Graphs.addEdgeWithVertices(graph, road.to, road.from, weight(trip, road)));
      return new DijkstraShortestPath<>(graph).getPaths(Integer.valueOf(trip.getTo().getNode()));
    }

    /** Of parallel roads, an agent takes the lightest, and then the quickest. */
    double sum(RouteRequest trip, List<Integer> path, ToDoubleFunction<Road> value) {
      return IntStream.range(1, path.size())
          .mapToObj(
              i ->
                  leaving.get(path.get(i - 1)).stream()
                      .filter(road -> road.to == path.get(i))
                      .min(
                          Comparator.<Road>comparingDouble(road -> weight(trip, road))
                              .thenComparingDouble(road -> seconds(trip, road)))
                      .orElseThrow())
          .mapToDouble(value)
          .sum();
    }

    double weight(RouteRequest trip, Road road) {
      return trip.getFastest() ? seconds(trip, road) : road.cost * factor(road);
    }

    double seconds(RouteRequest trip, Road road) {
      return road.length
          * factor(road)
          / Math.min(road.limit, speeds.getOrDefault(trip.getProfile(), road.limit));
    }

    double factor(Road road) {
      return zones.values().stream()
          .filter(zone -> zone.nodes.contains(road.to))
          .mapToDouble(Zone::factor)
          .findAny()
          .orElse(1);
    }

    int node() {
      return random.nextInt(SIDE * SIDE);
    }

    <T> T pick(List<T> choices) {
      return choices.get(random.nextInt(choices.size()));
    }
  }
}
