package dev.wayfield.tools.sim;

import dev.wayfield.client.FleetMember;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Positions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One simulated member of a fleet. It moves only where its {@link FleetMember} lets it. */
final class SimulatedMember implements Actor {
  private final SimulatedAgent.World context;
  private final String name;
  private final @Nullable String profile;
  private final Random random;
  private final Random noise;
  private final long stepMs;
  private final double lookahead;
  private final FleetMember member;

  /** The places to be at on the step that it has taken. */
  private final Deque<Place> pendingSteps = new ArrayDeque<>();

  private Place at;
  private long dueMs;
  private int tripCount;
  private @Nullable CompletableFuture<Status> trip;
  private volatile boolean hasJoined;

  /** When it last had a route, or began a trip. */
  private long routedMs;

  private volatile boolean hasRoute;

  /** It joins at once. No other member may have the same start. */
  SimulatedMember(
      SimulatedAgent.World context,
      String name,
      @Nullable String profile,
      Place start,
      long seed,
      long stepMs,
      double lookahead) {
    this.context = context;
    this.name = name;
    this.profile = profile;
    this.stepMs = stepMs;
    this.lookahead = lookahead;
    random = new Random(seed);
    noise = new Random(~seed);
    at = start;
    context.collisions().move(name, at, at);
    AgentPosition first = Positions.of(name, context.map(), at, null, false);
    first.setProfile(profile);
    member = context.client().join(first, (self, grant) -> onGrant(grant));
  }

  private void onGrant(NextStep grant) {
    hasJoined = true;
    hasRoute = grant.getStatus() == Status.OK || grant.getStatus() == Status.HELD;
    context.stats().record(grant, System.currentTimeMillis());
  }

  @Override
  public boolean isReady() {
    return hasJoined;
  }

  @Override
  public void tick(long nowMs) {
    if (trip == null) {
      // Members that all stepped at once would come to the service in bursts.
      dueMs = nowMs + (long) (random.nextDouble() * stepMs);
      startTrip(nowMs);
    } else if (nowMs >= dueMs) {
      followUp(trip, nowMs);
      step(nowMs);
    }
  }

  private void followUp(CompletableFuture<Status> current, long nowMs) {
    Status end = current.getNow(Status.OK);
    if (end == Status.ARRIVED) {
      context.stats().recordArrival();
      startTrip(nowMs);
    } else if (hasRoute && end == Status.OK) {
      routedMs = nowMs;
    } else if (nowMs - routedMs > SimulatedAgent.MAX_BLOCKED_MS) {
      startTrip(nowMs);
    }
  }

  private void step(long nowMs) {
    if (pendingSteps.isEmpty()) {
      member.takeStep().ifPresent(next -> pendingSteps.addAll(context.motion().steps(at, next)));
    }
    if (pendingSteps.isEmpty()) {
      return;
    }
    Place target = pendingSteps.getLast();
    Place place = pendingSteps.remove();
    Place reading = context.sensor().read(at, place, noise);
    at = place;
    dueMs = nowMs + stepMs;
    context.collisions().move(name, at, target);
    if (pendingSteps.isEmpty()) {
      member.reached(reading);
    } else {
      member.report(reading);
    }
  }

  private void startTrip(long nowMs) {
    routedMs = nowMs;
    RouteRequest request =
        context
            .sensor()
            .allowForNoise(context.trips().request(name, tripCount++, random))
            .setProfile(profile)
            .setLookahead(lookahead)
            .build();
    trip = member.follow(request).ended();
  }

  @Override
  public void leave(long nowMs) {
    member.leave();
  }
}
