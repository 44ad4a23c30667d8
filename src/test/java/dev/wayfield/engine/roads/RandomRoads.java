package dev.wayfield.engine.roads;

import dev.wayfield.events.Edge;
import dev.wayfield.events.Graph;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.ProfileFilter;
import dev.wayfield.events.Turn;
import dev.wayfield.formats.source.Definitions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A small random road network under every rule at once, with a plain search that knows only the
 * rules as the manual states them. Its state is the last nodes of the way, and how far the leg is.
 */
final class RandomRoads {
  record Step(int from, int to) {}

  private record Road(double speed, boolean destinationOnly) {}

  /** {@code stage} is 0 before the first through road, 1 on them, and 2 after the last. */
  private record State(List<Integer> trail, int stage, int leg, boolean startsLeg) {
    int node() {
      return trail.get(trail.size() - 1);
    }

    int previous() {
      return trail.size() > 1 ? trail.get(trail.size() - 2) : -1;
    }
  }

  private static final double TOP_SPEED = 10;
  private static final double NONE = Double.POSITIVE_INFINITY;

  final List<Node> nodes = new ArrayList<>();
  final Set<Step> closed = new HashSet<>();
  final Map<String, Map<Step, Double>> feeds = new HashMap<>();
  final Map<Step, Double> links = new HashMap<>();
  private final Map<Step, Road> roads = new LinkedHashMap<>();
  private final Map<List<Integer>, Double> turns = new LinkedHashMap<>();
  private final Random random;
  private final boolean limitsUTurns;

  /**
   * With roads for destinations, the others join up by themselves and no turn is forbidden, so that
   * no street is enclosed.
   */
  RandomRoads(Random random) {
    this.random = random;
    limitsUTurns = random.nextInt(5) > 0;
    boolean hasDestinations = random.nextBoolean();
    int junctions = 3 + random.nextInt(5);
    for (int i = 0; i < junctions; i++) {
      addNode();
    }
    for (int i = 1; i < junctions; i++) {
      addRoad(random.nextInt(i), i, false, false);
    }
    for (int i = 0; i < junctions; i++) {
      addRoad(i, random.nextInt(junctions), random.nextInt(3) == 0, false);
    }
    for (int i = 0; hasDestinations && i < 5; i++) {
      int from = random.nextInt(nodes.size());
      addRoad(from, random.nextInt(4) == 0 ? addNode() : random.nextInt(nodes.size()), false, true);
    }
    for (int i = random.nextInt(8); i > 0; i--) {
      addTurn(hasDestinations || random.nextInt(4) == 0 ? 1 + random.nextInt(90) : NONE);
    }
  }

  private int addNode() {
    String id = String.valueOf(nodes.size());
    nodes.add(new Node(id, 100 * random.nextDouble(), 100 * random.nextDouble(), null));
    return nodes.size() - 1;
  }

  private void addRoad(int from, int to, boolean oneWay, boolean destinationOnly) {
    boolean needsBends = from == to || after(from).contains(to) || after(to).contains(from);
    int at = from;
    for (int bends = needsBends ? 2 : random.nextInt(3); bends >= 0; bends--) {
      int next = bends == 0 ? to : addNode();
      var road = new Road(roads.isEmpty() ? TOP_SPEED : 2 + random.nextInt(9), destinationOnly);
      roads.put(new Step(at, next), road);
      if (!oneWay) {
        roads.put(new Step(next, at), road);
      }
      at = next;
    }
  }

  private void addTurn(double cost) {
    List<Integer> walk = new ArrayList<>(List.of(anyNode()));
    for (int left = 2 + random.nextInt(2); left > 0; left--) {
      List<Integer> onward = after(walk.get(walk.size() - 1));
      walk.add(onward.get(random.nextInt(onward.size())));
    }
    turns.put(walk, cost);
  }

  int anyNode() {
    return random.nextInt(nodes.size());
  }

  Step anyStep() {
    return List.copyOf(roads.keySet()).get(random.nextInt(roads.size()));
  }

  MapDefinition definition() {
    List<Edge> edges = new ArrayList<>();
    roads.forEach(
        (step, road) ->
            edges.add(
                Edge.newBuilder()
                    .setFrom("" + step.from)
                    .setTo("" + step.to)
                    .setOneWay(true)
                    .setSpeed(road.speed)
                    .setDestinationOnly(road.destinationOnly)
                    .build()));
    List<Turn> listed = new ArrayList<>();
    turns.forEach(
        (walk, cost) ->
            listed.add(
                Turn.newBuilder()
                    .setNodes(walk.stream().map(String::valueOf).toList())
                    .setCost(cost == NONE ? null : cost)
                    .build()));
    ProfileFilter uTurns = limitsUTurns ? ProfileFilter.newBuilder().build() : null;
    return Definitions.of(new Graph(nodes, edges, false, listed, uTurns));
  }

  /** The least cost or seconds through some stops, for an agent that came along a trail. */
  double cheapest(List<Integer> trail, List<Integer> stops, boolean fastest) {
    return cheapest(setOff(trail, 0), stops, fastest);
  }

  /** The same for an agent that keeps to the roads for destinations, if it is on them. */
  double cheapestStayingIn(List<Integer> trail, List<Integer> stops, boolean fastest) {
    State start = setOff(trail, 0);
    boolean isIn = start.stage == 0 && start.previous() >= 0;
    return cheapest(isIn ? new State(trail, 2, 0, true) : start, stops, fastest);
  }

  private double cheapest(State start, List<Integer> stops, boolean fastest) {
    Set<State> settled = new HashSet<>();
    var queue = new PriorityQueue<Map.Entry<State, Double>>(Map.Entry.comparingByValue());
    queue.add(Map.entry(start, 0.0));
    while (!queue.isEmpty()) {
      State state = queue.peek().getKey();
      double cost = queue.remove().getValue();
      int node = state.node();
      if (cost == NONE || !settled.add(state)) {
        continue;
      }
      if (node == stops.get(state.leg) && !(state.stage == 2 && isOnThroughRoad(node))) {
        if (state.leg == stops.size() - 1) {
          return fastest ? cost / TOP_SPEED : cost;
        }
        queue.add(Map.entry(setOff(state.trail, state.leg + 1), cost));
      }
      for (int next : after(node)) {
        boolean local = roads.get(new Step(node, next)).destinationOnly;
        if ((local || state.stage < 2) && (next != state.previous() || mayTurnRound(state))) {
          List<Integer> longer = then(state.trail, next);
          var reached = new State(longer, local ? (state.stage == 0 ? 0 : 2) : 1, state.leg, false);
          queue.add(Map.entry(reached, cost + step(node, next, fastest) + turn(longer)));
        }
      }
      links.forEach(
          (link, price) -> {
            if (link.from == node) {
              queue.add(Map.entry(setOff(List.of(link.to), state.leg), cost + price));
            }
          });
    }
    return NONE;
  }

  /** The last four nodes are all that a turn here looks at. */
  static List<Integer> then(List<Integer> trail, int next) {
    List<Integer> longer =
        new ArrayList<>(trail.subList(Math.max(0, trail.size() - 3), trail.size()));
    longer.add(next);
    return longer;
  }

  private State setOff(List<Integer> trail, int leg) {
    var start = new State(trail, 1, leg, true);
    boolean isLocal =
        start.previous() < 0
            ? !isOnThroughRoad(start.node())
            : roads.get(new Step(start.previous(), start.node())).destinationOnly;
    return new State(trail, isLocal ? 0 : 1, leg, true);
  }

  private boolean isOnThroughRoad(int node) {
    return after(node).stream().anyMatch(next -> !roads.get(new Step(node, next)).destinationOnly);
  }

  private boolean mayTurnRound(State state) {
    int from = state.previous();
    int at = state.node();
    for (int steps = 0;
        state.startsLeg && steps < nodes.size() && onlyWayOn(from, at) >= 0;
        steps++) {
      int next = onlyWayOn(from, at);
      if (closed.contains(new Step(at, next))) {
        return true;
      }
      from = at;
      at = next;
    }
    return onlyWayOn(state.previous(), state.node()) < 0;
  }

  /** -1 where the agent may turn round. */
  private int onlyWayOn(int from, int at) {
    Set<Integer> others = new HashSet<>(after(at));
    roads.keySet().stream().filter(step -> step.to == at).forEach(step -> others.add(step.from));
    others.remove(from);
    int next = limitsUTurns && others.size() == 1 ? others.iterator().next() : -1;
    Road onward = roads.get(new Step(at, next));
    return onward != null
            && turn(List.of(from, at, next)) < NONE
            && onward.destinationOnly == roads.get(new Step(from, at)).destinationOnly
        ? next
        : -1;
  }

  private double step(int from, int to, boolean fastest) {
    var step = new Step(from, to);
    double speed =
        feeds.values().stream()
            .filter(feed -> feed.containsKey(step))
            .mapToDouble(feed -> feed.get(step))
            .min()
            .orElse(roads.get(step).speed);
    double length =
        Math.hypot(
            nodes.get(from).getX() - nodes.get(to).getX(),
            nodes.get(from).getY() - nodes.get(to).getY());
    double rounded = Math.rint(length * 1000) / 1000;
    return closed.contains(step) ? NONE : rounded * (fastest ? TOP_SPEED / speed : 1);
  }

  private double turn(List<Integer> trail) {
    return IntStream.range(0, trail.size())
        .mapToDouble(first -> turns.getOrDefault(trail.subList(first, trail.size()), 0.0))
        .sum();
  }

  private List<Integer> after(int node) {
    return roads.keySet().stream().filter(step -> step.from == node).map(Step::to).toList();
  }
}
