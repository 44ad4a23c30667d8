package dev.wayfield.vda5050.vehicle;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.NextStep;
import dev.wayfield.events.VehicleActions;
import dev.wayfield.vda5050.message.VehicleAddress;
import dev.wayfield.vda5050.message.VehicleMessage;
import dev.wayfield.vda5050.message.VehicleState;
import dev.wayfield.vda5050.message.VehicleState.Mode;
import dev.wayfield.vda5050.vehicle.DriverRecord.Phase;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The state machine of one vehicle. It keeps one promise: wherever the vehicle may yet drive, by
 * the order that it has or by one that is still on its way, the fleet holds for it.
 *
 * <p>So it releases only what is granted, reports only places that the vehicle has cleared, and
 * halts, which frees all else, only once no order can move the vehicle. Whatever goes wrong has the
 * same cure: stop the vehicle, halt where it stands, and resume from there.
 */
final class VehicleDriver {
  /** A vehicle sends a state at least every 30 s. */
  private static final long SILENT_MS = 65_000;

  private final VehicleControl vehicle;
  private final DriverRecord record;
  private final OrderChannel channel;
  private final FleetReporter reporter;
  private final GrantedPath path;
  private final StationWork work;
  private final Function<String, @Nullable SiteMap> sites;
  private final StoppingPhase stopping;
  private final HaltedPhase halted;
  private final ActivePhase active;

  private StateSequence sequence = new StateSequence();
  private @Nullable VehicleState latest;
  private boolean online = true;
  private long heardAt;

  VehicleDriver(
      DriverRecord record,
      VehicleRule rule,
      Function<String, @Nullable SiteMap> sites,
      BridgeOutbox out,
      long now) {
    this.record = record;
    this.sites = sites;
    channel = record.channel;
    reporter = record.reporter;
    path = record.path;
    work = record.work;
    vehicle = new VehicleControl(record, rule, out);
    stopping = new StoppingPhase(vehicle);
    active = new ActivePhase(vehicle);
    halted = new HaltedPhase(vehicle, active);
    onOutOfTouch(now);
  }

  DriverRecord record() {
    return record;
  }

  VehicleCondition condition() {
    return vehicle.log.condition();
  }

  /** Messages may have been lost either way, and anything may have happened meanwhile. */
  void onOutOfTouch(long time) {
    heardAt = time;
    latest = null;
    vehicle.unconfirmed = true;
    channel.doubt();
  }

  void onMessage(VehicleAddress address, VehicleMessage message, long time) {
    vehicle.now = time;
    if (message instanceof VehicleMessage.Factsheet factsheet) {
      channel.setFactsheet(factsheet);
    } else if (message instanceof VehicleState state) {
      onState(address, state);
    } else if (message instanceof VehicleMessage.Connection connection
        // A last will may be left on the topics of an earlier version.
        && (connection.online() || address.equals(channel.address()))) {
      online = connection.online();
      sequence = new StateSequence();
      onOutOfTouch(vehicle.now);
      if (online) {
        channel.speakTo(address, message.header());
      }
    }
  }

  private void onState(VehicleAddress address, VehicleState state) {
    StateSequence.Verdict verdict = sequence.judge(state);
    if (verdict == StateSequence.Verdict.OLD) {
      return;
    }
    if (!online || verdict == StateSequence.Verdict.RESTARTED) {
      onOutOfTouch(vehicle.now);
    }
    boolean changed = latest != null && !latest.orderId().equals(state.orderId());
    if (!state.orderId().isEmpty()
        && !channel.isOurs(state.orderId())
        && (changed || state.hasRoute())) {
      vehicle.onForeignOrder();
    }
    online = true;
    heardAt = vehicle.now;
    latest = state;
    channel.speakTo(address, state.header());
    channel.onState(state);
    work.onState(state, reporter.agent, vehicle.out);
  }

  void onAnswer(NextStep step, long time) {
    vehicle.now = time;
    work.onAnswer(step, vehicle.out);
    Long answered = step.getPositionTime();
    if (!step.getGrant() || answered == null || !reporter.map.equals(step.getMap())) {
      return;
    }
    if (answered > reporter.time()) {
      reporter.skipTo(answered);
      vehicle.stop("something else has sent a position for it");
    } else if (record.phase == Phase.ACTIVE && answered >= record.resumeTime) {
      active.onGrant(step, answered);
    }
  }

  void onActions(VehicleActions actions) {
    work.add(actions, vehicle.out);
  }

  /** Does what the inputs so far, and the time, call for. */
  void act(long time) {
    vehicle.now = time;
    online &= vehicle.now - heardAt < SILENT_MS;
    VehicleState state = latest;
    SiteMap site = sites.apply(vehicle.rule.map());
    if (!online) {
      vehicle.log.set(VehicleCondition.OFFLINE, "it keeps the places that it may still drive");
      if (record.phase == Phase.ACTIVE && path.isDone() && !channel.isInFlight()) {
        vehicle.halt(path.place(path.anchor()));
      }
      return;
    }
    if (state != null && record.phase == Phase.STOPPING) {
      stopping.cancel(state);
    }
    // A vehicle that is not in automatic mode may not be asked, and is sent no order either.
    if (state == null || (channel.isInDoubt() && state.mode() == Mode.AUTOMATIC)) {
      vehicle.log.waitFor("to answer a stateRequest", vehicle.now);
      channel.restartPatience(vehicle.now);
      channel.ask(vehicle.now, vehicle.out);
      return;
    }
    String fault =
        site == null ? "there is no map " + vehicle.rule.map() : site.faultFor(vehicle.rule);
    if (site == null || fault != null) {
      vehicle.log.set(VehicleCondition.UNAVAILABLE, requireNonNull(fault));
      if (record.phase != Phase.STOPPING) {
        vehicle.stop(fault);
      }
      return;
    }
    // Each phase may lead straight on to the next.
    if (record.phase == Phase.ACTIVE) {
      active.act(state, site);
    } else if (record.phase == Phase.STOPPING) {
      stopping.act(state, site);
    }
    if (record.phase == Phase.HALTED) {
      halted.act(state, site);
    }
    if (record.phase == Phase.STOPPING) {
      stopping.cancel(state);
    }
    boolean expectsNews =
        record.phase == Phase.STOPPING
            || channel.isInFlight()
            || work.isRunning()
            || (record.phase == Phase.ACTIVE && !path.isDone());
    if (state.mode() == Mode.AUTOMATIC && channel.isInDoubt()) {
      channel.ask(vehicle.now, vehicle.out);
    } else if (state.mode() == Mode.AUTOMATIC && expectsNews) {
      channel.poll(state, heardAt, vehicle.now, vehicle.out);
    }
  }
}
