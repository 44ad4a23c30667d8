package dev.wayfield.vda5050.vehicle;

import dev.wayfield.vda5050.message.VehicleState;
import dev.wayfield.vda5050.vehicle.DriverRecord.Phase;
import org.jspecify.annotations.Nullable;

/**
 * What the phases of one {@link VehicleDriver} share, with the ways in which each can stop or halt
 * it.
 */
final class VehicleControl {
  static final String NOWHERE = "it has no position, and stands on no node of the map";

  /** Another controller's vehicle is left alone until it has been idle for this long. */
  private static final long FOREIGN_MS = 30_000;

  private static final long MAX_BACKOFF_MS = 60_000;

  final DriverRecord record;
  final VehicleRule rule;
  final BridgeOutbox out;
  final ConditionLog log;

  /** The time of the input that is being handled. */
  long now;

  /**
   * It has been out of touch, and the fleet has not yet been asked whether its grant still stands.
   */
  boolean unconfirmed;

  private long foreignUntil;
  private long backoffMs;
  private long retryAt;
  private String failure = "";
  private boolean rejected;

  VehicleControl(DriverRecord record, VehicleRule rule, BridgeOutbox out) {
    this.record = record;
    this.rule = rule;
    this.out = out;
    log = new ConditionLog(record.reporter.agent);
  }

  void stop(String reason) {
    if (record.phase != Phase.STOPPING) {
      log.stopping(reason);
      failure = reason;
      rejected = false;
      record.phase = Phase.STOPPING;
      record.channel.doubt();
    }
  }

  /** Stops it, and waits twice as long as the last time before it is tried again. */
  void fail(String reason) {
    backoffMs = Math.min(MAX_BACKOFF_MS, Math.max(1_000, 2 * backoffMs));
    retryAt = now + backoffMs;
    stop(reason);
  }

  /** This frees all that it holds but one place, so no order may be able to move it. */
  void halt(SitePoint place) {
    record.phase = Phase.HALTED;
    record.reporter.report(place, true, now, out);
  }

  /** Sends the order in flight again if that is due, and fails if it will not be taken. */
  void pursue(VehicleState state) {
    String refusal = record.channel.pursue(state, now, out);
    if (refusal != null) {
      fail(refusal);
      rejected = true;
    }
  }

  /** Why it was last stopped; empty if this driver has not stopped it. */
  String failure() {
    return failure;
  }

  /** Whether that was for an order that it did not take. */
  boolean hasRejectedOrder() {
    return rejected;
  }

  boolean isBackingOff() {
    return now < retryAt;
  }

  void resetBackoff() {
    backoffMs = 0;
  }

  void onForeignOrder() {
    foreignUntil = now + FOREIGN_MS;
  }

  boolean hasOtherController() {
    return now < foreignUntil;
  }

  @Nullable Hindrance hindrance(VehicleState state, SiteMap site) {
    return hasOtherController()
        ? new Hindrance("another controller has sent it an order", true)
        : Hindrance.of(state, site);
  }
}
