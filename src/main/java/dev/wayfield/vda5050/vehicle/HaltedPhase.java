package dev.wayfield.vda5050.vehicle;

import dev.wayfield.events.ActionOutcome;
import dev.wayfield.vda5050.message.VehicleState;
import org.jspecify.annotations.Nullable;

/**
 * Has a vehicle that stands run the actions that are due, and resumes it once nothing hinders it.
 */
final class HaltedPhase {

  private final VehicleControl vehicle;
  private final OrderChannel channel;
  private final FleetReporter reporter;
  private final GrantedPath path;
  private final StationWork work;
  private final ActivePhase active;

  HaltedPhase(VehicleControl vehicle, ActivePhase active) {
    this.vehicle = vehicle;
    this.active = active;
    channel = vehicle.record.channel;
    reporter = vehicle.record.reporter;
    path = vehicle.record.path;
    work = vehicle.record.work;
  }

  void act(VehicleState state, SiteMap site) {
    SitePoint at = site.locate(state);
    if (at != null && !reporter.isAt(at, vehicle.rule.tolerance())) {
      vehicle.halt(site.snap(at, vehicle.rule.tolerance()));
    }
    reporter.refresh(vehicle.now, vehicle.out);
    Hindrance hindrance = vehicle.hindrance(state, site);
    if (work.isRunning()) {
      watchWork(state, hindrance);
    } else if (channel.isBusy(state) || channel.isInFlight()) {
      vehicle.stop("it still has an order");
    } else if (hindrance != null) {
      vehicle.log.set(VehicleCondition.UNAVAILABLE, hindrance.reason());
    } else if (vehicle.isBackingOff()) {
      vehicle.log.set(VehicleCondition.UNAVAILABLE, vehicle.failure());
    } else if (at == null) {
      vehicle.log.set(VehicleCondition.UNAVAILABLE, VehicleControl.NOWHERE);
    } else if (!state.isIdle() || state.driving()) {
      vehicle.log.waitFor("to be idle", vehicle.now);
    } else {
      setOff(state, site, site.snap(at, vehicle.rule.tolerance()));
    }
  }

  private void setOff(VehicleState state, SiteMap site, SitePoint place) {
    SitePoint due = work.duePlace();
    while (due != null && due.distance(place) > vehicle.rule.tolerance()) {
      work.abandon(
          reporter.agent,
          ActionOutcome.NOT_RUN,
          "the vehicle is not at the trip's last node",
          vehicle.out);
      due = work.duePlace();
    }
    channel.reset(state);
    if (due != null) {
      if (channel.maySend(vehicle.now, 0)) {
        var composer = new OrderComposer(path, site, vehicle.rule, state);
        channel.send(
            composer.work(
                channel.newId(vehicle.now), due, work.start(() -> channel.newId(vehicle.now))),
            state,
            vehicle.now,
            vehicle.out);
        vehicle.unconfirmed = false;
      }
      vehicle.log.set(VehicleCondition.WORKING, "");
    } else if (!site.isOnLane(place, vehicle.rule.profile(), vehicle.rule.maxOffset())) {
      vehicle.log.set(
          VehicleCondition.UNAVAILABLE, "it stands on no edge that it may use; drive it onto one");
    } else {
      // The halt that this follows may be old, and the member may have been removed since.
      if (vehicle.now != reporter.sentAt() || !reporter.isAt(place, 0)) {
        vehicle.halt(place);
      }
      active.begin(place);
    }
  }

  private void watchWork(VehicleState state, @Nullable Hindrance hindrance) {
    // With no order id to go by, it may have run the actions and then been rebooted.
    boolean untraceable = vehicle.unconfirmed && channel.isInFlight() && state.orderId().isEmpty();
    vehicle.unconfirmed = false;
    if (hindrance != null && hindrance.endsOrder()) {
      vehicle.stop(hindrance.reason());
    } else if (!channel.agreesWith(state) || untraceable) {
      vehicle.stop("it no longer has its order");
    } else if (hindrance != null) {
      vehicle.log.set(VehicleCondition.UNAVAILABLE, hindrance.reason());
      channel.restartPatience(vehicle.now);
    } else if (channel.isInFlight()) {
      vehicle.pursue(state);
    } else if (state.isIdle()) {
      vehicle.stop("it did not say how the action ended");
    } else {
      vehicle.log.set(VehicleCondition.WORKING, "");
    }
  }
}
