package dev.wayfield.engine.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.LocalRun;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.Edit;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.map.TestMaps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/**
 * One seeded run of {@link Body bodies} on a changing map. It throws as soon as a promise is
 * broken.
 */
final class FleetRun {
  private static final long TICK_MS = 50;

  /** A robot with no radius still has a body, of this share of a cell. */
  private static final double LEAST_RADIUS = 0.2;

  private final Random random;
  private final Site site;
  private final Map<String, Body> bodies = new TreeMap<>();
  private final Map<String, List<Place>> grants = new HashMap<>();
  private final Set<String> idle = new TreeSet<>();
  private final List<String> outputs = new ArrayList<>();
  private final List<NextStep> answers = new ArrayList<>();
  private final UnaryOperator<NextStep> tamper;
  private final boolean restores;
  private final LocalRun service = new LocalRun(this::hear);
  private final List<Place> zone = new ArrayList<>();
  private long now = 1000;
  private int arrivals;
  private boolean checksGrants = true;

  /**
   * @param restores whether the service is restored from its stores now and then
   * @param tamper plants a fault in the service's answers
   */
  FleetRun(Site.Kind kind, long seed, boolean restores, UnaryOperator<NextStep> tamper) {
    random = new Random(new Random(seed).nextLong());
    site = Site.of(kind, random);
    this.restores = restores;
    this.tamper = tamper;
  }

  FleetRun checkingOnlyBodies() {
    checksGrants = false;
    return this;
  }

  List<String> outputs() {
    return outputs;
  }

  int arrivals() {
    return arrivals;
  }

  FleetRun run(int seconds) {
    send(site.change(), false);
    addZone();
    List<Place> starts = new ArrayList<>(site.places());
    starts.removeAll(zone);
    Collections.shuffle(starts, random);
    for (Place start : starts.subList(0, 3 + random.nextInt(starts.size() / 5))) {
      var body = new Body("r" + bodies.size(), pick(site.radii()), start, site, random);
      if (isClear(body, start)) {
        bodies.put(body.name, body);
      }
    }
    // Each says how large it is before any other moves.
    for (Body body : bodies.values()) {
      AgentPosition joining = body.position(now);
      joining.setHalted(true);
      send(joining, true);
      sendTrip(body);
    }

    for (long end = now + 1000L * seconds; now < end; ) {
      now += TICK_MS;
      service.sync(now);
      deliver(null, false);
      for (Body body : bodies.values()) {
        body.live(now, TICK_MS).forEach(position -> send(position, position.getHalted()));
      }
      checkBodies();
      disturb();
    }
    return this;
  }

  private void addZone() {
    if (site.noise() == 0 && random.nextBoolean()) {
      int first = random.nextInt(site.places().size() - 3);
      zone.addAll(site.places().subList(first, first + 3));
      edit(
          Edit.newBuilder()
              .setOp(Op.ZONE)
              .setName("zone")
              .setCapacity(1)
              .setArea(TestMaps.places(zone)));
    }
  }

  private void disturb() {
    Body body = pick(List.copyOf(bodies.values()));
    int choice = random.nextInt(600);
    if (choice < 3 || (idle.contains(body.name) && choice < 200)) {
      sendTrip(body);
    } else if (choice == 200) {
      send(RouteRequest.newBuilder().setAgent(body.name).setCancel(true).build(), false);
    } else if (choice < 200 || choice > 208) {
      return;
    } else if (choice == 201) {
      Place place = pick(site.places());
      if (isClear(body, place) && !zone.contains(place)) {
        body.carryTo(place, now).forEach(position -> send(position, true));
      }
    } else if (choice == 202) {
      // The map is removed for a moment, or just loaded again.
      if (zone.isEmpty() && random.nextBoolean()) {
        send(MapChange.newBuilder().setMap("m").setRemove(true).build(), true);
      }
      send(site.change(), true);
    } else {
      var edit =
          Edit.newBuilder()
              .setName("e" + choice)
              .setArea(TestMaps.places(List.of(pick(site.places()))));
      edit.setOp(pick(List.of(Op.BLOCK, Op.BLOCK, Op.ONE_WAY, Op.COST)))
          .setTtlMs(500 + random.nextInt(5000));
      edit.setFactor(edit.getOp() == Op.COST ? 4 : 1);
      edit(
          edit.setHeading(edit.getOp() == Op.ONE_WAY ? (Double) (90.0 * random.nextInt(4)) : null));
    }
  }

  private void edit(Edit.Builder edit) {
    send(MapChange.newBuilder().setMap("m").setEdits(List.of(edit.build())).build(), true);
  }

  private void sendTrip(Body body) {
    idle.remove(body.name);
    var trip =
        RouteRequest.newBuilder()
            .setAgent(body.name)
            .setMap("m")
            .setId("t" + now)
            .setFollow(true)
            .setAnswer(AnswerKind.NEXT_STEP)
            .setTo(pick(site.places()))
            .setRadius(body.radius)
            .setTolerance(site.tolerance())
            .setLookahead(site.step() < 1 ? 0.6 : pick(List.of(0.0, 2.0, 5.0)))
            .setTurnCost(random.nextInt(4) == 0 ? site.step() : 0);
    send(
        trip.setVia(random.nextInt(4) == 0 ? List.of(pick(site.places())) : List.of()).build(),
        false);
  }

  /** {@code mayCut} says whether the event may shorten grants. */
  private void send(EventRecord event, boolean mayCut) {
    service.accept(event);
    deliver(event instanceof AgentPosition position ? position.getAgent() : null, mayCut);
    if (restores && outputs.size() % 7 == 0) {
      service.restart();
    }
  }

  private void hear(EventRecord output) {
    outputs.add(output.toString());
    if (output instanceof NextStep step) {
      answers.add(tamper.apply(step));
    } else if (output instanceof MapStatus status) {
      assertThat(status.getAccepted()).as("%s", status).isTrue();
    } else {
      throw new AssertionError("unexpected " + output);
    }
  }

  private void deliver(String reporter, boolean mayCut) {
    // A member that has gone on along a grant that was since cut is outside its latest one.
    boolean strayed =
        answers.stream()
            .anyMatch(
                step ->
                    step.getAgent().equals(reporter)
                        && Body.indexOf(grants.getOrDefault(reporter, List.of()), step.getFrom())
                            < 0);
    for (NextStep step : answers) {
      assertThat(step.getGrant()).as("%s", step).isTrue();
      assertThat(step.getStatus())
          .as("%s", step)
          .isNotIn(Status.FAILED, Status.INVALID, Status.EXPIRED);
      arrivals += step.getStatus() == Status.ARRIVED ? 1 : 0;
      if (step.getStatus() == Status.ARRIVED
          || step.getStatus() == Status.UNREACHABLE
          || step.getStatus() == Status.CANCELLED) {
        idle.add(step.getAgent());
      } else if (step.getRequest() != null) {
        idle.remove(step.getAgent());
      }
      if (checksGrants) {
        checkGrant(step, mayCut || strayed, step.getAgent().equals(reporter));
      }
      bodies.get(step.getAgent()).post(step, now);
    }
    answers.clear();
    long inZone =
        grants.values().stream()
            .filter(grant -> grant.stream().anyMatch(place -> Body.indexOf(zone, place) >= 0))
            .count();
    assertThat(inZone).as("members granted places in the zone at %d", now).isLessThan(2);
  }

  private void checkGrant(NextStep step, boolean mayCut, boolean hasReported) {
    List<Place> grant = Body.stretchOf(step);
    for (int i = 0; i < grant.size(); i++) {
      assertThat(Body.indexOf(grant, grant.get(i)))
          .as("no place comes twice in %s", step)
          .isEqualTo(i);
    }
    List<Place> before = grants.put(step.getAgent(), grant);
    int come = before == null ? -1 : Body.indexOf(before, step.getFrom());
    if (mayCut) {
      return;
    }
    assertThat(come)
        .as("only a position moves a member: %s after %s", step, before)
        .isIn(0, hasReported ? come : 0);
    for (int i = come; i < before.size(); i++) {
      assertThat(Body.indexOf(grant, before.get(i)))
          .as("a grant only grows: %s after %s", step, before)
          .isEqualTo(i - come);
    }
  }

  private void checkBodies() {
    for (Body one : bodies.values()) {
      for (Body other : bodies.values()) {
        if (one.name.compareTo(other.name) < 0
            && Site.distance(one.where(), other.where()) < gap(one, other) - 1e-6) {
          throw new AssertionError(
              "collision at %d: %s at %s and %s at %s"
                  .formatted(now, one.name, one.where(), other.name, other.where()));
        }
      }
    }
  }

  /** Whether no other robot is, or may come, near a place. */
  private boolean isClear(Body body, Place place) {
    return bodies.values().stream()
        .filter(other -> !other.equals(body))
        .allMatch(
            other ->
                other
                    .stretches()
                    .flatMap(List::stream)
                    .allMatch(
                        held ->
                            Site.distance(held, place)
                                    > gap(body, other)
                                        + (site.step() == 1
                                            ? 0
                                            : 1.5 * site.step() + 4 * site.tolerance())
                                && (site.step() != 1 || Site.distance(held, place) > 1.1)));
  }

  private static double gap(Body one, Body other) {
    return one.radius == 0 || other.radius == 0 ? 2 * LEAST_RADIUS : one.radius + other.radius;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
