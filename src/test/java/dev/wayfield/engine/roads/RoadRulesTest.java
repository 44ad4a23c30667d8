package dev.wayfield.engine.roads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.engine.LocalRun;
import dev.wayfield.engine.roads.RandomRoads.Step;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Area;
import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.EdgeSpeed;
import dev.wayfield.events.Edit;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Places;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Holds searches, tables, repairs and trips to a plain search, under U-turn rules, roads for
 * destinations, turns, links and speed feeds. {@code -Dseeds=N} runs more.
 */
class RoadRulesTest {
  private static final int SEEDS = Integer.getInteger("seeds", 60);
  private static final List<String> ALGORITHMS = List.of("auto", "astar", "dijkstra", "table");

  @Test
  void everyAnswerCostsWhatAPlainSearchFinds() {
    for (int seed = 0; seed < SEEDS; seed++) {
      new Run(seed).play();
    }
  }

  private static final class Run {
    private final int seed;
    private final Random random;
    private final RandomRoads roads;
    private final List<EventRecord> out = new ArrayList<>();
    private final List<EventRecord> restoredOut = new ArrayList<>();
    private final LocalRun planner = new LocalRun(out::add);
    private final LocalRun restored = new LocalRun(restoredOut::add);
    private final int goal;
    private final boolean fastest;
    private List<Integer> trail;
    private NextStep latest;

    Run(int seed) {
      this.seed = seed;
      random = new Random(31L * seed + 7);
      roads = new RandomRoads(random);
      goal = roads.anyNode();
      fastest = random.nextBoolean();
    }

    void play() {
      send(MapChange.newBuilder().setMap("m").setDefine(roads.definition()).build());
      for (int round = 0; round < 30; round++) {
        if (latest == null || latest.getStatus() == Status.ARRIVED) {
          trail = List.of(roads.anyNode());
          send(request("trip", trail.get(0)).setFollow(true).build());
        } else if (latest.getStatus() == Status.OK && random.nextBoolean()) {
          move();
        } else {
          send(MapChange.newBuilder().setMap("m").setEdits(List.of(edit())).build());
        }
        checkTrip();
        askOnce();
      }
    }

    private void move() {
      Place next = latest.getNext();
      int node = Integer.parseInt(next.getNode());
      trail = next.getLink() == null ? RandomRoads.then(trail, node) : List.of(node);
      send(AgentPosition.newBuilder().setAgent("trip").setMap("m").setAt(place(node)).build());
    }

    /**
     * A trip may differ from a new request in two ways. It keeps a route that turns round before a
     * closure when that is lifted. And it need not leave the roads for destinations that it has
     * entered.
     */
    private void checkTrip() {
      if (latest.getStatus() == Status.ARRIVED) {
        return;
      }
      double expected = roads.cheapest(trail, List.of(goal), fastest);
      boolean turnsRound =
          latest.getNext() != null
              && trail.size() > 1
              && latest.getNext().getNode().equals("" + trail.get(trail.size() - 2));
      double stayingIn = roads.cheapestStayingIn(trail, List.of(goal), fastest);
      boolean staysIn = latest.getCost() != null && Math.abs(latest.getCost() - stayingIn) < 1e-3;
      if (!staysIn && !(turnsRound && latest.getCost() < expected)) {
        check(latest, expected);
      }
    }

    private void askOnce() {
      int from = roads.anyNode();
      List<Integer> vias = random.nextInt(3) == 0 ? List.of(roads.anyNode()) : List.of();
      send(request("once", from).setVia(vias.stream().map(Run::place).toList()).build());
      List<Integer> stops = Stream.concat(vias.stream(), Stream.of(goal)).toList();
      check(stepOf("once").orElseThrow(), roads.cheapest(List.of(from), stops, fastest));
    }

    private void check(NextStep answer, double expected) {
      if (Double.isInfinite(expected)) {
        assertThat(answer.getStatus())
            .as("seed %d: %s", seed, answer)
            .isEqualTo(Status.UNREACHABLE);
      } else {
        assertThat(answer.getCost())
            .as("seed %d, trail %s: %s", seed, trail, answer)
            .isCloseTo(expected, within(1e-3));
      }
    }

    private Edit edit() {
      Step step = roads.anyStep();
      return switch (random.nextInt(5)) {
        case 0 -> {
          roads.closed.clear();
          roads.closed.add(step);
          var edge = new EdgeRef("" + step.from(), "" + step.to(), null);
          Area area = Area.newBuilder().setEdges(List.of(edge)).build();
          yield Edit.newBuilder().setOp(Op.BLOCK).setName("closure").setArea(area).build();
        }
        case 1 -> link();
        case 2 -> {
          String name = List.of("closure", "link", "feed0", "feed1").get(random.nextInt(4));
          roads.closed.removeIf(each -> name.equals("closure"));
          roads.links.keySet().removeIf(each -> name.equals("link"));
          roads.feeds.remove(name);
          yield Edit.newBuilder().setOp(Op.LIFT).setName(name).build();
        }
        default -> feed("feed" + random.nextInt(2));
      };
    }

    private Edit link() {
      int from = roads.anyNode();
      int to = (from + 1 + random.nextInt(roads.nodes.size() - 1)) % roads.nodes.size();
      double cost = 1 + random.nextInt(80);
      roads.links.clear();
      roads.links.put(new Step(from, to), cost);
      return Edit.newBuilder()
          .setOp(Op.LINK)
          .setName("link")
          .setFrom(place(from))
          .setTo(place(to))
          .setCost(cost)
          .setOneWay(true)
          .build();
    }

    private Edit feed(String name) {
      Map<Step, Double> feed = new HashMap<>();
      List<EdgeSpeed> speeds = new ArrayList<>();
      for (int i = 0; i < 8; i++) {
        Step step = roads.anyStep();
        double speed = 0.5 + 40 * Math.pow(random.nextDouble(), 3);
        feed.merge(step, speed, Math::min);
        speeds.add(new EdgeSpeed("" + step.from(), "" + step.to(), speed, null));
      }
      roads.feeds.put(name, feed);
      return Edit.newBuilder().setOp(Op.SPEED).setName(name).setSpeeds(speeds).build();
    }

    private RouteRequest.Builder request(String agent, int from) {
      String algorithm = ALGORITHMS.get(random.nextInt(ALGORITHMS.size()));
      return RouteRequest.newBuilder()
          .setAgent(agent)
          .setMap("m")
          .setFrom(place(from))
          .setTo(place(goal))
          .setFastest(fastest)
          .setAlgorithm(algorithm)
          .setHeuristic(algorithm.equals("astar") && random.nextBoolean() ? "landmarks" : "auto");
    }

    private void send(EventRecord event) {
      out.clear();
      restoredOut.clear();
      planner.accept(event);
      restored.accept(event);
      if (random.nextInt(4) == 0) {
        restored.restart();
      }
      assertThat(restoredOut).as("seed %d", seed).isEqualTo(out);
      assertThat(out).noneMatch(each -> each instanceof MapStatus status && !status.getAccepted());
      latest = stepOf("trip").orElse(latest);
    }

    private Optional<NextStep> stepOf(String agent) {
      return out.stream()
          .filter(NextStep.class::isInstance)
          .map(NextStep.class::cast)
          .filter(step -> step.getAgent().equals(agent))
          .reduce((earlier, later) -> later);
    }

    private static Place place(int node) {
      return Places.node(String.valueOf(node));
    }
  }
}
