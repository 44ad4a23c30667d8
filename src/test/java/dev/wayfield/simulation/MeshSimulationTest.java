package dev.wayfield.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.Area;
import dev.wayfield.events.Box;
import dev.wayfield.events.Edit;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.Walkable;
import dev.wayfield.map.mesh.Meshes;
import dev.wayfield.simulation.Invariant.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Noisy agents of several kinds in a room with pillars, under closures, slow zones, one-way areas
 * and links that cut its mesh anywhere.
 */
class MeshSimulationTest {
  private static final int FIRST_SEED = Integer.getInteger("wayfield.mesh.seed", 0);
  private static final int SEEDS = Integer.getInteger("wayfield.mesh.seeds", 20);
  private static final int EVENTS = 60;
  private static final double SIDE = 12;
  private static final List<String> OVERLAYS = List.of("crate", "door", "spill", "works");
  private static final Map<String, ReferenceAgent> AGENTS =
      Map.of(
          "walker", new ReferenceAgent("walker", 0, 0, 2, false),
          "cart", new ReferenceAgent("cart", 0.3, 0, 0.5, false));

  private final List<EventRecord> events = new ArrayList<>();
  private final Map<String, Edit> overlays = new TreeMap<>();
  private SeededRandom choices;
  private LocalService service;
  private Walkable room;
  private List<Op> ops;
  private RouteRequest trip;
  private MeshTripChecker checker;
  private ReferenceGround ground;
  private ObservedAnswer answer;
  private int pathsKept;
  private int pushes;

  @Test
  void everyAnswerKeepsTheContract() {
    for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      try {
        run(seed);
      } catch (Violation violation) {
        throw violation.about(
            "seed %d, answered %s after%n%s%n".formatted(seed, answer, CheckedRun.lines(events)));
      }
    }

    assertThat(pathsKept).isGreaterThan(SEEDS);
    assertThat(pushes).isGreaterThan(SEEDS / 2);
  }

  private void run(int seed) {
    choices = new SeededRandom(seed);
    service =
        new LocalService(
            EventBuilders.settings(choices.oneOf(0L, 1L << 28), choices.oneOf(1L, 10_000_000L)));
    events.clear();
    overlays.clear();
    ops =
        Stream.concat(
                Stream.of(Op.BLOCK, Op.BLOCK, Op.LIFT),
                Stream.of(Op.COST, Op.ONE_WAY, Op.LINK).filter(op -> choices.chance(0.4)))
            .toList();
    defineRoom();
    startTrip();
    while (events.size() < EVENTS) {
      if (checker.status() == Status.ARRIVED
          || choices.chance(checker.rest().isEmpty() ? 0.4 : 0.02)) {
        startTrip();
      } else if (choices.chance(0.3)) {
        change();
      } else {
        move();
      }
    }
  }

  private void defineRoom() {
    List<List<Place>> pillars =
        choices.several(
            0,
            5,
            () ->
                Points.corners(
                    box(
                        EventBuilders.at(choices.real(2, SIDE - 2), choices.real(2, SIDE - 2)),
                        1.9)));
    room = new Walkable(Meshes.rectangle(0, 0, SIDE, SIDE), pillars, choices.oneOf(0.0, 0.0, 3.0));
    MapChange change =
        EventBuilders.define("m", MapDefinition.newBuilder().setWalkable(room).build());
    change.setProfiles(
        Stream.of("cart", "walker")
            .map(AGENTS::get)
            .map(
                agent ->
                    AgentProfile.newBuilder()
                        .setName(agent.profile())
                        .setRadius(agent.radius())
                        .setSpeed(agent.speed())
                        .build())
            .toList());
    send(change);
  }

  private void startTrip() {
    trip =
        EventBuilders.request("a", "m")
            .setFollow(true)
            .setProfile(choices.oneOf("walker", "cart"))
            .setFastest(choices.chance(0.2))
            .setFrom(anywhere())
            .setTo(anywhere())
            .setAlgorithm(choices.oneOf("auto", "auto", "auto", "table", "astar", "bfs"))
            .setTolerance(choices.oneOf(0.1, 0.4, 1.0))
            .setSnap(choices.oneOf(0.0, 0.0, 0.8))
            .setArriveWithin(choices.oneOf(0.0, 0.0, 0.5))
            .build();
    ground = ground();
    checker = new MeshTripChecker(trip, send(trip), ground);
  }

  /** Mostly a noisy step along the path. */
  private void move() {
    List<Place> rest = checker.rest();
    Place truth = anywhere();
    if (rest.size() > 1 && choices.chance(0.95)) {
      double share = choices.real(0, 2) / Points.distance(rest.get(0), rest.get(1));
      truth =
          share >= 1 || rest.get(1).getLink() != null
              ? rest.get(1)
              : Points.between(rest.get(0), rest.get(1), share);
    }
    Place fix =
        Points.toward(
            truth,
            choices.real(0, 360),
            choices.oneOf(0.0, 0.5, 0.9, 0.9, 1.5) * choices.real(0, 1) * trip.getTolerance());
    checker.checkPosition(fix, send(EventBuilders.position("a", "m", fix)), ground);
    pathsKept += answer.path() == null ? 1 : 0;
  }

  private void change() {
    List<Place> rest = checker.rest();
    Place centre =
        rest.size() > 1 && choices.chance(0.5)
            ? Points.between(rest.get(0), choices.pick(rest), choices.real(0, 1))
            : anywhere();
    Edit edit = edit(choices.pick(ops), centre);
    overlays.put(edit.getName(), edit);
    ReferenceGround before = ground;
    ground = ground();
    checker.checkChange(send(EventBuilders.change("m", edit)), before, ground);
    pushes += answer == null ? 0 : 1;
  }

  private Edit edit(Op op, Place centre) {
    Edit.Builder edit = Edit.newBuilder().setOp(op).setName(choices.pick(OVERLAYS));
    if (op == Op.LIFT) {
      return edit.build();
    }
    edit.setOnly(choices.chance(0.2) ? List.of(choices.oneOf("walker", "cart")) : List.of());
    if (op == Op.LINK) {
      return edit.setFrom(onTheFloor())
          .setTo(onTheFloor())
          .setCost(choices.oneOf(0.0, 1.0, 4.0))
          .setOneWay(choices.chance(0.3))
          .build();
    }
    return edit.setArea(Area.newBuilder().setBox(box(centre, choices.oneOf(1.0, 2.0, 6.0))).build())
        .setFactor(op == Op.COST ? choices.oneOf(2.0, 3.0, 9.0) : 1)
        .setHeading(op == Op.ONE_WAY ? choices.oneOf(0.0, 90.0, choices.real(0, 360)) : null)
        .build();
  }

  /** A block, or a thin wall. */
  private Box box(Place centre, double reach) {
    double wide = choices.chance(0.3) ? 0.03 : choices.real(0.1, reach);
    double deep = wide > 0.03 && choices.chance(0.3) ? 0.03 : choices.real(0.1, reach);
    return new Box(
        centre.getX() - wide, centre.getY() - deep, centre.getX() + wide, centre.getY() + deep);
  }

  private Place anywhere() {
    return EventBuilders.at(choices.real(0, SIDE), choices.real(0, SIDE));
  }

  private Place onTheFloor() {
    var floor = new ReferenceGround(room, List.of(), ReferenceAgent.PLAIN);
    return Stream.generate(this::anywhere).filter(floor::canStandAt).findFirst().orElseThrow();
  }

  private ReferenceGround ground() {
    ReferenceAgent kind = AGENTS.get(trip.getProfile());
    return new ReferenceGround(
        room,
        overlays.values(),
        new ReferenceAgent(kind.profile(), kind.radius(), 0, kind.speed(), trip.getFastest()));
  }

  /**
   * Sends an event, at times to a service that was just restored. Gives its last answer, or null.
   */
  private ObservedAnswer send(EventRecord event) {
    events.add(event);
    if (choices.chance(0.1)) {
      service.run.restart();
    }
    List<EventRecord> outputs = service.send(event);
    Invariant.CHANGES_APPLY_WHOLE.require(
        outputs.stream()
            .noneMatch(output -> output instanceof MapStatus status && !status.getAccepted()),
        "%s",
        outputs);
    answer = ObservedAnswer.among(outputs).stream().reduce((one, next) -> next).orElse(null);
    return answer;
  }
}
