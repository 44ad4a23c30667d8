package dev.wayfield.vda5050.vehicle;

import dev.wayfield.events.ActionOutcome;
import dev.wayfield.events.NextStep;
import dev.wayfield.vda5050.message.VehicleOrder;
import dev.wayfield.vda5050.message.VehicleState;
import dev.wayfield.vda5050.vehicle.DriverRecord.Phase;
import org.jspecify.annotations.Nullable;

/** Releases to a vehicle what it is granted, and tells the fleet how far it has come. */
final class ActivePhase {
  private static final long CONFIRM_MS = 5_000;
  private static final long FIRST_GRANT_MS = 30_000;
  private static final long SETTLE_MS = 2_000;
  private static final long POINT_EVERY_MS = 2_000;
  private static final long HORIZON_EVERY_MS = 1_000;

  private final VehicleControl vehicle;
  private final OrderChannel channel;
  private final FleetReporter reporter;
  private final GrantedPath path;
  private final StationWork work;

  /** No order goes out before a grant answers the position of this time. 0 if none is awaited. */
  private long confirmTime;

  private long confirmBy;

  /** Since when it has stood beside the end of its base, or 0. */
  private long offSince;

  ActivePhase(VehicleControl vehicle) {
    this.vehicle = vehicle;
    channel = vehicle.record.channel;
    reporter = vehicle.record.reporter;
    path = vehicle.record.path;
    work = vehicle.record.work;
  }

  /** Tells the fleet that a halted vehicle resumes from a place. */
  void begin(SitePoint place) {
    reporter.report(place, false, vehicle.now, vehicle.out);
    path.restartAt(place);
    vehicle.record.resumeTime = reporter.time();
    vehicle.record.phase = Phase.ACTIVE;
    vehicle.unconfirmed = false;
    confirmTime = 0;
    confirmBy = vehicle.now;
    offSince = 0;
    vehicle.log.set(VehicleCondition.READY, "");
  }

  /** Takes a grant that answers a position of this time, from since it resumed. */
  void onGrant(NextStep grant, long positionTime) {
    confirmTime = positionTime >= confirmTime ? 0 : confirmTime;
    if (!path.extend(grant, positionTime)) {
      vehicle.stop("its grant was cut");
    }
  }

  void act(VehicleState state, SiteMap site) {
    VehicleOrder order = channel.order();
    var progress =
        BaseProgress.of(path, site, vehicle.rule, state, order == null ? null : order.id());
    Hindrance hindrance = vehicle.hindrance(state, site);
    if (hindrance != null && hindrance.endsOrder()) {
      vehicle.stop(hindrance.reason());
    } else if (!channel.agreesWith(state) || hasDroppedOrder(state)) {
      vehicle.stop("it no longer has its order");
    } else if (progress.hasStrayed()) {
      vehicle.fail("it has left its route");
    } else if (order != null
        && !channel.isInFlight()
        && state.errorOfLevel("CRITICAL").isPresent()
        && state.hasRoute()) {
      vehicle.fail("it cannot go on: " + state.errorOfLevel("CRITICAL").orElseThrow().text());
    } else if (follow(progress)) {
      lead(state, site, hindrance);
    }
  }

  private boolean hasDroppedOrder(VehicleState state) {
    return channel.order() != null
        && !channel.isInFlight()
        && !state.hasRoute()
        && state.lastSequence() != path.sequence(path.baseEnd());
  }

  /** Tells the fleet how far the vehicle has come. False if it has not stopped where it should. */
  private boolean follow(BaseProgress progress) {
    int cleared = progress.cleared();
    SitePoint point = progress.pointOnEdge();
    if (cleared > path.anchor()) {
      reporter.report(path.place(cleared), false, vehicle.now, vehicle.out);
      path.reach(cleared, reporter.time());
      vehicle.resetBackoff();
    } else if (point != null
        && vehicle.now - reporter.sentAt() >= POINT_EVERY_MS
        && !reporter.isAt(point, vehicle.rule.tolerance())) {
      // This frees nothing, but a member that does not move for ten seconds is gone round.
      reporter.report(point, false, vehicle.now, vehicle.out);
    } else {
      reporter.refresh(vehicle.now, vehicle.out);
    }
    if (!progress.standsOff()) {
      offSince = 0;
      return true;
    }
    offSince = offSince == 0 ? vehicle.now : offSince;
    if (vehicle.now - offSince >= SETTLE_MS) {
      vehicle.fail("it stands further than its tolerance from where it should");
    }
    return false;
  }

  private void lead(VehicleState state, SiteMap site, @Nullable Hindrance hindrance) {
    int limit = limit();
    boolean rests = path.isDone() && !channel.isInFlight() && !state.hasRoute() && !state.driving();
    boolean dueHere = work.duePlace() != null && limit == path.baseEnd();
    boolean unanswered = !path.hasGrant() && vehicle.now - confirmBy >= FIRST_GRANT_MS;
    if (rests && (hindrance != null || dueHere || vehicle.unconfirmed || unanswered)) {
      vehicle.halt(path.place(path.anchor()));
    } else if (hindrance != null) {
      vehicle.log.set(VehicleCondition.UNAVAILABLE, hindrance.reason());
      channel.restartPatience(vehicle.now);
    } else if (isConfirmed(state)) {
      vehicle.log.set(VehicleCondition.READY, "");
      if (channel.isInFlight()) {
        vehicle.pursue(state);
      } else {
        release(new OrderComposer(path, site, vehicle.rule, state), state, limit, rests);
      }
    }
  }

  /**
   * The last place to release. A vehicle must not be led past the place of actions that are due.
   */
  private int limit() {
    for (SitePoint due = work.duePlace(); due != null; due = work.duePlace()) {
      int index = path.find(due, vehicle.rule.tolerance());
      if (index >= 0) {
        return index;
      }
      work.abandon(
          reporter.agent,
          ActionOutcome.NOT_RUN,
          "the vehicle does not stop at the trip's last node",
          vehicle.out);
    }
    return path.grantEnd();
  }

  /**
   * Someone may have sent {@code gone} for a vehicle that was out of touch, so a fresh grant must
   * show that its path is still held. A member with no trip is not answered, and starts afresh.
   */
  private boolean isConfirmed(VehicleState state) {
    if (vehicle.unconfirmed) {
      vehicle.unconfirmed = false;
      reporter.repeat(vehicle.now, vehicle.out);
      confirmTime = reporter.time();
      confirmBy = vehicle.now + CONFIRM_MS;
    }
    if (confirmTime > 0) {
      channel.restartPatience(vehicle.now);
      if (vehicle.now >= confirmBy && !state.driving()) {
        vehicle.stop("the fleet has not confirmed its grant");
      }
    }
    return confirmTime == 0;
  }

  private void release(OrderComposer composer, VehicleState state, int limit, boolean rests) {
    int baseEnd = composer.reach(limit, channel.maxNodes());
    int horizonEnd =
        composer.reach(work.duePlace() == null ? path.horizonEnd() : limit, channel.maxNodes());
    boolean grows = baseEnd > path.baseEnd();
    VehicleOrder last = channel.order();
    VehicleOrder next;
    if (last == null || (rests && state.isIdle())) {
      if (!grows || !state.isIdle() || !channel.maySend(vehicle.now, 0)) {
        return;
      }
      next = composer.start(channel.newId(vehicle.now), baseEnd, horizonEnd);
    } else {
      next = composer.update(last, baseEnd, horizonEnd);
      // A vehicle with a horizon is not idle, so the end of that is sent at once.
      long pauseMs = grows || next.horizon().isEmpty() ? 0 : HORIZON_EVERY_MS;
      boolean newHorizon = state.hasRoute() && !next.horizon().equals(last.horizon());
      if (!(grows || newHorizon) || !channel.maySend(vehicle.now, pauseMs)) {
        return;
      }
    }
    path.release(baseEnd);
    channel.send(next, state, vehicle.now, vehicle.out);
  }
}
