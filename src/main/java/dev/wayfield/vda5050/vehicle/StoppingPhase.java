package dev.wayfield.vda5050.vehicle;

import dev.wayfield.events.ActionOutcome;
import dev.wayfield.vda5050.message.VehicleOrder;
import dev.wayfield.vda5050.message.VehicleState;
import dev.wayfield.vda5050.message.VehicleState.Mode;

/** Ends a vehicle's order, and halts it once nothing can move it any more. */
final class StoppingPhase {

  private final VehicleControl vehicle;
  private final OrderChannel channel;
  private final FleetReporter reporter;
  private final GrantedPath path;
  private final StationWork work;

  StoppingPhase(VehicleControl vehicle) {
    this.vehicle = vehicle;
    channel = vehicle.record.channel;
    reporter = vehicle.record.reporter;
    path = vehicle.record.path;
    work = vehicle.record.work;
  }

  /** Cancels the order that it has, or may yet get. */
  void cancel(VehicleState state) {
    boolean mayBeBusy =
        channel.isBusy(state) || (channel.isInFlight() && channel.isInDoubt() && !state.hasRoute());
    if (mayBeBusy && (state.mode() == Mode.AUTOMATIC || state.mode() == Mode.INTERVENED)) {
      channel.cancel(state, vehicle.now, vehicle.out);
    }
  }

  void act(VehicleState state, SiteMap site) {
    SitePoint at = site.locate(state);
    Hindrance hindrance = vehicle.hindrance(state, site);
    // It may still be braking, unless it is a person or another controller that drives it.
    boolean rolls = state.driving() && state.mode() != Mode.MANUAL && !vehicle.hasOtherController();
    boolean mayMove =
        channel.isBusy(state) || rolls || (channel.isInFlight() && channel.isInDoubt());
    // With no position, it may be anywhere after a fault, or where a person has taken it.
    boolean isKnown =
        state.location() != null
            || (hindrance == null && state.sinceLastNode() <= vehicle.rule.tolerance());
    if (at == null || !isKnown) {
      vehicle.log.set(
          VehicleCondition.UNAVAILABLE,
          hindrance == null ? VehicleControl.NOWHERE : hindrance.reason());
    } else if (mayMove) {
      vehicle.log.waitFor("to end its order and stand still", vehicle.now);
      reportStray(state, site, at);
    } else {
      if (work.isRunning()) {
        VehicleOrder order = channel.order();
        boolean refused =
            vehicle.hasRejectedOrder() && order != null && !order.id().equals(state.orderId());
        work.abandon(
            reporter.agent,
            refused ? ActionOutcome.NOT_RUN : ActionOutcome.UNKNOWN,
            vehicle.failure().isEmpty() ? "it did not say how the action ended" : vehicle.failure(),
            vehicle.out);
      }
      channel.reset(state);
      vehicle.halt(site.snap(at, vehicle.rule.tolerance()));
    }
  }

  /** The fleet believes a position outside the grant, and keeps the old holds too. */
  private void reportStray(VehicleState state, SiteMap site, SitePoint at) {
    boolean isOutside =
        reporter.isHalted()
            || (vehicle.record.resumeTime > 0
                && BaseProgress.of(path, site, vehicle.rule, state, null).hasStrayed());
    if (isOutside && !reporter.isAt(at, vehicle.rule.tolerance())) {
      reporter.report(at, reporter.isHalted(), vehicle.now, vehicle.out);
    }
  }
}
