package dev.wayfield.simulation;

import static dev.wayfield.simulation.Invariant.COST_IS_TRUE;
import static dev.wayfield.simulation.Invariant.GOOD_PATH_IS_KEPT;
import static dev.wayfield.simulation.Invariant.NO_MISSING_PUSH;
import static dev.wayfield.simulation.Invariant.NO_NEEDLESS_PUSH;
import static dev.wayfield.simulation.Invariant.PATH_IS_WALKABLE;
import static dev.wayfield.simulation.Invariant.STATUS_IS_RIGHT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.Edit;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.simulation.Invariant.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Promises 2 to 4 on meshes. The mesh is a floor of square tiles, so the reference for a grid with
 * no diagonals knows every status, and any line is easy to price.
 */
class MeshTripsTest {
  private static final int SEEDS = Integer.getInteger("wayfield.mesh.seeds", 40);

  private final List<EventRecord> events = new ArrayList<>();
  private LocalService service;
  private ReferenceMaps expectedMaps;
  private RouteRequest trip;
  private ObservedAnswer last;
  private Place here;
  private List<Place> rest;
  private int pushes;

  @Test
  void aTripHearsOfWhatAffectsItAndOfNothingElse() {
    for (long seed = 0; seed < SEEDS; seed++) {
      try {
        run(new SeededRandom(seed));
      } catch (Violation violation) {
        throw violation.about(
            "seed %d, answered %s after%n%s%n".formatted(seed, last, CheckedRun.lines(events)));
      }
    }

    assertThat(pushes).isGreaterThan(SEEDS);
  }

  private void run(SeededRandom choices) {
    var changes = new RandomChanges(choices, "m", new RandomMaps(choices, RandomMaps.Kind.TILES));
    service =
        new LocalService(
            EventBuilders.settings(choices.oneOf(0L, 1L << 28), choices.oneOf(1L, 10_000_000L)));
    expectedMaps = new ReferenceMaps();
    events.clear();
    last = null;
    send(changes.definition());
    for (int step = 0; step < 40; step++) {
      var places = changes.style().places(expectedMaps.map("m"));
      if (last == null
          || last.status() == Status.ARRIVED
          || choices.chance(last.hasRoute() ? 0.02 : 0.4)) {
        start(places, choices.oneOf("auto", "auto", "table", "astar", "dijkstra", "bfs"));
      } else if (last.hasRoute() && rest.size() > 1 && isOpen(here) && choices.chance(0.4)) {
        advance(choices.oneOf(1.0, choices.real(0.1, 0.9)));
      } else {
        change(onWholeTiles(changes.edit(places, rest)));
      }
    }
  }

  /** A shape would cut the tiles, so the edit names those that it overlaps. */
  private Edit onWholeTiles(Edit edit) {
    ReferenceLayout tiles = expectedMaps.map("m").layout;
    if (edit.getArea() != null) {
      Place[] taken =
          tiles.region(edit.getArea()).places().stream()
              .mapToObj(tiles::place)
              .toArray(Place[]::new);
      edit.setArea(
          taken.length == 0 ? EventBuilders.places(tiles.place(0)) : EventBuilders.places(taken));
    }
    return edit;
  }

  private void start(RandomPlaces places, String algorithm) {
    here = places.roughly(places.forAgent(0));
    trip =
        EventBuilders.request("a", "m")
            .setFrom(here)
            .setTo(places.roughly(places.forAgent(0)))
            .setFollow(true)
            .setAlgorithm(algorithm)
            .build();
    hear(send(trip));
  }

  private void advance(double share) {
    here = share == 1 ? rest.get(1) : Points.between(here, rest.get(1), share);
    rest = new ArrayList<>(rest.subList(share == 1 ? 1 : 0, rest.size()));
    rest.set(0, here);
    ObservedAnswer reply = send(EventBuilders.position("a", "m", here));
    NO_MISSING_PUSH.require(reply != null, "a position gets a next step");
    GOOD_PATH_IS_KEPT.require(
        rest.size() == 1
            ? reply.status() == Status.ARRIVED
            : reply.path() == null && rest.get(1).equals(reply.step().getNext()),
        "%s does not keep to %s",
        reply,
        rest);
    hear(reply);
  }

  private void change(Edit edit) {
    Walk before = last.hasRoute() ? tiles().walk(rest) : Walk.failed("there was no route");
    ObservedAnswer reply = send(EventBuilders.change("m", edit));
    if (reply == null) {
      try {
        check(last.status(), last.cost());
      } catch (Violation violation) {
        throw NO_MISSING_PUSH.broken(violation.getMessage());
      }
      return;
    }
    pushes++;
    if (reply.status() == last.status()) {
      Walk after = last.hasRoute() ? tiles().walk(rest) : before;
      boolean unchanged =
          Costs.same(before.leastCost(), after.mostCost())
              && Costs.same(before.mostCost(), after.leastCost());
      boolean beaten =
          !trip.getAlgorithm().equals("bfs")
              && reply.hasRoute()
              && reply.cost() < after.mostCost() * (1 - 1e-12);
      NO_NEEDLESS_PUSH.require(
          reply.hasRoute() && (!unchanged || beaten), "%s replaces %s", reply, rest);
    }
    hear(reply);
  }

  private void hear(ObservedAnswer reply) {
    last = reply;
    if (reply.path() != null) {
      rest = reply.path().getPath();
    }
    check(reply.status(), reply.cost());
  }

  private void check(Status status, Double cost) {
    Set<Status> statuses = statuses();
    STATUS_IS_RIGHT.require(statuses.contains(status), "%s is not among %s", status, statuses);
    if (status == Status.OK) {
      PATH_IS_WALKABLE.require(
          Points.distance(rest.get(0), here)
                  + Points.distance(rest.get(rest.size() - 1), trip.getTo())
              < 1e-9,
          "%s does not lead from the agent to its goal",
          rest);
      Walk walk =
          (isOpen(here) ? tiles() : new ReferenceMesh(tiles().network().withoutClosures))
              .walk(rest);
      PATH_IS_WALKABLE.require(walk.isOpen(), "%s, in %s", walk.fault(), rest);
      COST_IS_TRUE.require(!isOpen(here) || walk.canCost(cost), "%s is %s", rest, walk);
    }
  }

  /** A point on a rim belongs to any of its tiles, and to an open one if there is one. */
  private Set<Status> statuses() {
    ReferenceNetwork network = tiles().network();
    Set<Integer> starts = tiles().tilesAt(here);
    if (isOpen(here)) {
      starts.removeIf(tile -> !network.isOpen(tile));
    }
    Status atGoal = here.equals(trip.getTo()) ? Status.ARRIVED : Status.OK;
    return (starts.isEmpty() ? Stream.of(here) : starts.stream().map(network.layout::place))
        .map(
            start ->
                new RequestSnapshot(
                    trip, network.map, EventBuilders.position("a", "m", start), null))
        .flatMap(query -> Reference.outcomes(query).stream())
        .map(outcome -> outcome.status() == Status.ARRIVED ? atGoal : outcome.status())
        .collect(Collectors.toSet());
  }

  private boolean isOpen(Place point) {
    return tiles().isOpen(point);
  }

  private ReferenceMesh tiles() {
    return new ReferenceMesh(expectedMaps.map("m").network());
  }

  /** Sends an event, and gives the last answer to it, or null. */
  private ObservedAnswer send(EventRecord event) {
    if (event instanceof MapChange change) {
      expectedMaps.apply(change, 0);
    }
    events.add(MeshesFromGrids.translate(event));
    return service.replies(events.get(events.size() - 1)).stream()
        .reduce((one, next) -> next)
        .orElse(null);
  }
}
