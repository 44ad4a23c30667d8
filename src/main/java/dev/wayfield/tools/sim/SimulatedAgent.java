package dev.wayfield.tools.sim;

import dev.wayfield.client.WayfieldClient;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Positions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One simulated agent. It moves only where the answer to its latest position says. */
final class SimulatedAgent implements Actor {
  /** How long it waits for a closed way to open before it starts another trip. */
  static final long MAX_BLOCKED_MS = 12_000;

  private static final Set<Status> MAY_BE_NOISE =
      EnumSet.of(Status.OFF_MAP, Status.BLOCKED_START, Status.UNREACHABLE);

  /** How many noisy positions in a row may get no route before it believes the answer. */
  private static final int MAX_RETRIES = 5;

  /** What all the agents of a run share. */
  record World(
      WayfieldClient client,
      String map,
      OpenPlaces places,
      MovementModel motion,
      PositionSensor sensor,
      RequestGenerator trips,
      AnswerCounter stats,
      CollisionCounter collisions) {}

  private record Received(NextStep step, long timeMs) {}

  private final World context;
  private final String name;
  private final @Nullable String profile;
  private final Random random;
  private final Random noise;
  private final long stepMs;
  private final Deque<Place> pendingSteps = new ArrayDeque<>();
  private Place at;
  private long positionTime;
  private long dueMs;
  private int tripCount;
  private int retries;
  private boolean movedOnTrip;

  /**
   * The current trip's latest answer. Each trip has its own holder, because answers to a replaced
   * trip may arrive late.
   */
  private @Nullable AtomicReference<Received> trip;

  SimulatedAgent(
      World context, String name, @Nullable String profile, long seed, long stepMs, long nowMs) {
    this.context = context;
    this.name = name;
    this.profile = profile;
    this.stepMs = stepMs;
    random = new Random(seed);
    // The noise has its own source, so that the seed gives the same goals whatever the timing.
    noise = new Random(~seed);
    at = context.places().any(random);
    // Agents that all stepped at once would come to the service in bursts.
    dueMs = nowMs + (long) (random.nextDouble() * stepMs);
  }

  @Override
  public boolean isReady() {
    return true;
  }

  @Override
  public void tick(long nowMs) {
    if (nowMs < dueMs) {
      return;
    }
    Received latest = trip == null ? null : trip.get();
    if (trip == null) {
      moveTo(at, nowMs);
      startTrip();
    } else if (!pendingSteps.isEmpty()) {
      moveTo(pendingSteps.remove(), nowMs);
    } else if (latest != null && isCurrent(latest.step())) {
      onAnswer(latest, nowMs);
    }
  }

  private boolean isCurrent(NextStep step) {
    return !movedOnTrip
        || step.getStatus() == Status.CANCELLED
        || Objects.equals(step.getPositionTime(), positionTime);
  }

  private void onAnswer(Received latest, long nowMs) {
    NextStep step = latest.step();
    if (context.sensor().isNoisy()
        && MAY_BE_NOISE.contains(step.getStatus())
        && retries < MAX_RETRIES) {
      retries++;
      moveTo(at, nowMs);
      return;
    }
    switch (step.getStatus()) {
      case OK -> {
        retries = 0;
        if (step.getNext() != null) {
          pendingSteps.addAll(context.motion().steps(at, step.getNext()));
          moveTo(pendingSteps.remove(), nowMs);
        }
      }
      case ARRIVED -> {
        context.stats().recordArrival();
        if (context.trips().isChaser(name)) {
          at = context.places().any(random);
          moveTo(at, nowMs);
        } else {
          startTrip();
          dueMs = nowMs + stepMs;
        }
      }
      case OFF_MAP, BLOCKED_START -> {
        // Someone built a wall on it, or replaced the map.
        at = context.places().any(random);
        trip = null;
        dueMs = nowMs + stepMs;
      }
      case CANCELLED, EXPIRED -> trip = null;
      default -> {
        if (nowMs - latest.timeMs() > MAX_BLOCKED_MS) {
          startTrip();
        }
      }
    }
  }

  private void moveTo(Place place, long nowMs) {
    Place reading = context.sensor().read(at, place, noise);
    at = place;
    context.collisions().move(name, at, pendingSteps.isEmpty() ? at : pendingSteps.getLast());
    positionTime = Math.max(nowMs, positionTime + 1);
    dueMs = nowMs + stepMs;
    movedOnTrip = true;
    context.client().sendPosition(Positions.of(name, context.map(), reading, positionTime, false));
  }

  private void startTrip() {
    // With 'from', it does not matter whether the request overtakes the last position.
    RouteRequest request =
        context
            .sensor()
            .allowForNoise(context.trips().request(name, tripCount++, random))
            .setMap(context.map())
            .setProfile(profile)
            .setFrom(context.sensor().read(at, at, noise))
            .build();
    movedOnTrip = false;
    retries = 0;
    var inbox = new AtomicReference<Received>();
    context.client().follow(request, step -> inbox.set(receive(step)));
    trip = inbox;
  }

  private Received receive(NextStep step) {
    long nowMs = System.currentTimeMillis();
    context.stats().record(step, nowMs);
    return new Received(step, nowMs);
  }

  @Override
  public void leave(long nowMs) {
    long time = Math.max(nowMs, positionTime + 1);
    context.client().sendPosition(Positions.of(name, null, null, time, true));
  }
}
