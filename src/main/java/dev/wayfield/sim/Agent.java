package dev.wayfield.sim;

import dev.wayfield.client.WayfieldClient;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One simulated agent. It moves only where the answer to its latest position says. */
final class Agent {
  /** How long it waits for a closed way to open before it takes another errand. */
  private static final long PATIENCE_MS = 12_000;

  /** What all the agents of a run share. */
  record World(
      WayfieldClient client,
      String map,
      OpenPlaces places,
      Gait gait,
      Errands errands,
      Tally tally) {}

  private record Heard(NextStep step, long timeMs) {}

  private final World world;
  private final String name;
  private final Random random;
  private final long stepMs;
  private final Deque<Place> stepsUnderWay = new ArrayDeque<>();
  private Place at;
  private long positionTime;
  private long dueMs;
  private int errandCount;
  private boolean movedOnTrip;

  /** The trip's latest answer. Each trip has its own, since a replaced one's answers may trail. */
  private @Nullable AtomicReference<Heard> trip;

  Agent(World world, String name, long seed, long stepMs, long nowMs) {
    this.world = world;
    this.name = name;
    this.stepMs = stepMs;
    random = new Random(seed);
    at = world.places().any(random);
    // Agents that all stepped at once would come to the service in bursts.
    dueMs = nowMs + (long) (random.nextDouble() * stepMs);
  }

  void act(long nowMs) {
    if (nowMs < dueMs) {
      return;
    }
    Heard latest = trip == null ? null : trip.get();
    if (trip == null) {
      moveTo(at, nowMs);
      startErrand();
    } else if (!stepsUnderWay.isEmpty()) {
      moveTo(stepsUnderWay.remove(), nowMs);
    } else if (latest != null && isCurrent(latest.step())) {
      obey(latest, nowMs);
    }
  }

  private boolean isCurrent(NextStep step) {
    return !movedOnTrip
        || step.getStatus() == Status.CANCELLED
        || Objects.equals(step.getPositionTime(), positionTime);
  }

  private void obey(Heard latest, long nowMs) {
    NextStep step = latest.step();
    switch (step.getStatus()) {
      case OK -> {
        if (step.getNext() != null) {
          stepsUnderWay.addAll(world.gait().steps(at, step.getNext()));
          moveTo(stepsUnderWay.remove(), nowMs);
        }
      }
      case ARRIVED -> {
        world.tally().arrived();
        if (world.errands().isChaser(name)) {
          moveTo(world.places().any(random), nowMs);
        } else {
          startErrand();
          dueMs = nowMs + stepMs;
        }
      }
      case OFF_MAP, BLOCKED_START -> {
        // Someone built a wall on it, or replaced the map.
        at = world.places().any(random);
        trip = null;
        dueMs = nowMs + stepMs;
      }
      case CANCELLED, EXPIRED -> trip = null;
      default -> {
        if (nowMs - latest.timeMs() > PATIENCE_MS) {
          startErrand();
        }
      }
    }
  }

  private void moveTo(Place place, long nowMs) {
    at = place;
    positionTime = Math.max(nowMs, positionTime + 1);
    dueMs = nowMs + stepMs;
    movedOnTrip = true;
    world.client().sendPosition(new AgentPosition(name, world.map(), at, positionTime, false));
  }

  private void startErrand() {
    // With 'from', it does not matter whether the request overtakes the last position.
    RouteRequest request =
        world.errands().errand(name, errandCount++, random).setMap(world.map()).setFrom(at).build();
    movedOnTrip = false;
    var inbox = new AtomicReference<Heard>();
    world.client().follow(request, step -> inbox.set(hear(step)));
    trip = inbox;
  }

  private Heard hear(NextStep step) {
    long nowMs = System.currentTimeMillis();
    world.tally().heard(step, nowMs);
    return new Heard(step, nowMs);
  }

  /** Ends its trip, and has the service forget it. */
  void leave(long nowMs) {
    long time = Math.max(nowMs, positionTime + 1);
    world.client().sendPosition(new AgentPosition(name, null, null, time, true));
  }
}
