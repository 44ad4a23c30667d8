package dev.wayfield.vda5050.vehicle;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.ActionOutcome;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.VehicleActions;
import dev.wayfield.vda5050.message.VehicleAddress;
import dev.wayfield.vda5050.message.VehicleMessage;
import dev.wayfield.vda5050.message.VehicleOrder;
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

  /** Another controller's vehicle is left alone until it has been idle for this long. */
  private static final long FOREIGN_MS = 30_000;

  private static final long CONFIRM_MS = 5_000;
  private static final long FIRST_GRANT_MS = 30_000;
  private static final long SETTLE_MS = 2_000;
  private static final long POINT_EVERY_MS = 2_000;
  private static final long HORIZON_EVERY_MS = 1_000;
  private static final long MAX_BACKOFF_MS = 60_000;

  private static final String NOWHERE = "it has no position, and stands on no node of the map";

  private final DriverRecord record;
  private final OrderChannel channel;
  private final FleetReporter reporter;
  private final Course course;
  private final StationWork work;
  private final VehicleRule rule;
  private final Function<String, @Nullable SiteMap> sites;
  private final BridgeOutbox out;
  private final ConditionLog log;

  private StateSequence sequence = new StateSequence();
  private @Nullable VehicleState latest;
  private boolean online = true;
  private long now;
  private long heardAt;
  private long foreignUntil;
  private long offSince;

  /**
   * It has been out of touch, and the fleet has not yet been asked whether its grant still stands.
   */
  private boolean unconfirmed;

  /** No order goes out before a grant answers the position of this time. 0 if none is awaited. */
  private long confirmTime;

  private long confirmBy;
  private long backoffMs;
  private long retryAt;
  private String failure = "";
  private boolean rejected;

  VehicleDriver(
      DriverRecord record,
      VehicleRule rule,
      Function<String, @Nullable SiteMap> sites,
      BridgeOutbox out,
      long now) {
    this.record = record;
    this.rule = rule;
    this.sites = sites;
    this.out = out;
    channel = record.channel;
    reporter = record.reporter;
    course = record.course;
    work = record.work;
    log = new ConditionLog(reporter.agent);
    onOutOfTouch(now);
  }

  DriverRecord record() {
    return record;
  }

  VehicleCondition condition() {
    return log.condition();
  }

  /** Messages may have been lost either way, and anything may have happened meanwhile. */
  void onOutOfTouch(long time) {
    heardAt = time;
    latest = null;
    unconfirmed = true;
    channel.doubt();
  }

  void onMessage(VehicleAddress address, VehicleMessage message, long time) {
    now = time;
    if (message instanceof VehicleMessage.Factsheet factsheet) {
      channel.setFactsheet(factsheet);
    } else if (message instanceof VehicleState state) {
      onState(address, state);
    } else if (message instanceof VehicleMessage.Connection connection
        // A last will may be left on the topics of an earlier version.
        && (connection.online() || address.equals(channel.address()))) {
      online = connection.online();
      sequence = new StateSequence();
      onOutOfTouch(now);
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
      onOutOfTouch(now);
    }
    boolean changed = latest != null && !latest.orderId().equals(state.orderId());
    if (!state.orderId().isEmpty()
        && !channel.isOurs(state.orderId())
        && (changed || state.hasRoute())) {
      foreignUntil = now + FOREIGN_MS;
    }
    online = true;
    heardAt = now;
    latest = state;
    channel.speakTo(address, state.header());
    channel.onState(state);
    work.onState(state, reporter.agent, out);
  }

  void onAnswer(NextStep step, long time) {
    now = time;
    work.onAnswer(step, out);
    Long answered = step.getPositionTime();
    if (!step.getGrant() || answered == null || !reporter.map.equals(step.getMap())) {
      return;
    }
    if (answered > reporter.time()) {
      reporter.skipTo(answered);
      stop("something else has sent a position for it");
    } else if (record.phase == Phase.ACTIVE && answered >= record.resumeTime) {
      confirmTime = answered >= confirmTime ? 0 : confirmTime;
      if (!course.extend(step, answered)) {
        stop("its grant was cut");
      }
    }
  }

  void onActions(VehicleActions actions) {
    work.add(actions, out);
  }

  /** Does what the inputs so far, and the time, call for. */
  void act(long time) {
    now = time;
    online &= now - heardAt < SILENT_MS;
    VehicleState state = latest;
    SiteMap site = sites.apply(rule.map());
    if (!online) {
      log.set(VehicleCondition.OFFLINE, "it keeps the places that it may still drive");
      if (record.phase == Phase.ACTIVE && course.isDone() && !channel.isInFlight()) {
        halt(course.place(course.anchor()));
      }
      return;
    }
    if (state != null && record.phase == Phase.STOPPING) {
      cancel(state);
    }
    // A vehicle that is not in automatic mode may not be asked, and is sent no order either.
    if (state == null || (channel.isInDoubt() && state.mode() == Mode.AUTOMATIC)) {
      log.waitFor("to answer a stateRequest", now);
      channel.restartPatience(now);
      channel.ask(now, out);
      return;
    }
    String fault = site == null ? "there is no map " + rule.map() : site.faultFor(rule);
    if (site == null || fault != null) {
      log.set(VehicleCondition.UNAVAILABLE, requireNonNull(fault));
      if (record.phase != Phase.STOPPING) {
        stop(fault);
      }
      return;
    }
    // Each phase may lead straight on to the next.
    if (record.phase == Phase.ACTIVE) {
      drive(state, site);
    } else if (record.phase == Phase.STOPPING) {
      awaitStandstill(state, site);
    }
    if (record.phase == Phase.HALTED) {
      standBy(state, site);
    }
    if (record.phase == Phase.STOPPING) {
      cancel(state);
    }
    boolean expectsNews =
        record.phase == Phase.STOPPING
            || channel.isInFlight()
            || work.isRunning()
            || (record.phase == Phase.ACTIVE && !course.isDone());
    if (state.mode() == Mode.AUTOMATIC && channel.isInDoubt()) {
      channel.ask(now, out);
    } else if (state.mode() == Mode.AUTOMATIC && expectsNews) {
      channel.poll(state, heardAt, now, out);
    }
  }

  // Active

  private void drive(VehicleState state, SiteMap site) {
    VehicleOrder order = channel.order();
    var progress = CourseProgress.of(course, site, rule, state, order == null ? null : order.id());
    Hindrance hindrance = hindrance(state, site);
    if (hindrance != null && hindrance.endsOrder()) {
      stop(hindrance.reason());
    } else if (!channel.agreesWith(state) || hasDroppedOrder(state)) {
      stop("it no longer has its order");
    } else if (progress.hasStrayed()) {
      fail("it has left its route");
    } else if (order != null
        && !channel.isInFlight()
        && state.errorOfLevel("CRITICAL").isPresent()
        && state.hasRoute()) {
      fail("it cannot go on: " + state.errorOfLevel("CRITICAL").orElseThrow().text());
    } else if (follow(progress)) {
      lead(state, site, hindrance);
    }
  }

  private boolean hasDroppedOrder(VehicleState state) {
    return channel.order() != null
        && !channel.isInFlight()
        && !state.hasRoute()
        && state.lastSequence() != course.sequence(course.baseEnd());
  }

  /** Tells the fleet how far the vehicle has come. False if it has not stopped where it should. */
  private boolean follow(CourseProgress progress) {
    int cleared = progress.cleared();
    SitePoint point = progress.pointOnEdge();
    if (cleared > course.anchor()) {
      reporter.report(course.place(cleared), false, now, out);
      course.reach(cleared, reporter.time());
      backoffMs = 0;
    } else if (point != null
        && now - reporter.sentAt() >= POINT_EVERY_MS
        && !reporter.isAt(point, rule.tolerance())) {
      // This frees nothing, but a member that does not move for ten seconds is gone round.
      reporter.report(point, false, now, out);
    } else {
      reporter.refresh(now, out);
    }
    if (!progress.standsOff()) {
      offSince = 0;
      return true;
    }
    offSince = offSince == 0 ? now : offSince;
    if (now - offSince >= SETTLE_MS) {
      fail("it stands further than its tolerance from where it should");
    }
    return false;
  }

  private void lead(VehicleState state, SiteMap site, @Nullable Hindrance hindrance) {
    int limit = limit();
    boolean rests =
        course.isDone() && !channel.isInFlight() && !state.hasRoute() && !state.driving();
    boolean dueHere = work.duePlace() != null && limit == course.baseEnd();
    boolean unanswered = !course.hasGrant() && now - confirmBy >= FIRST_GRANT_MS;
    if (rests && (hindrance != null || dueHere || unconfirmed || unanswered)) {
      halt(course.place(course.anchor()));
    } else if (hindrance != null) {
      log.set(VehicleCondition.UNAVAILABLE, hindrance.reason());
      channel.restartPatience(now);
    } else if (isConfirmed(state)) {
      log.set(VehicleCondition.READY, "");
      if (channel.isInFlight()) {
        pursue(state);
      } else {
        release(new OrderComposer(course, site, rule, state), state, limit, rests);
      }
    }
  }

  /**
   * The last place to release. A vehicle must not be led past the place of actions that are due.
   */
  private int limit() {
    for (SitePoint due = work.duePlace(); due != null; due = work.duePlace()) {
      int index = course.find(due, rule.tolerance());
      if (index >= 0) {
        return index;
      }
      work.abandon(
          reporter.agent,
          ActionOutcome.NOT_RUN,
          "the vehicle does not stop at the trip's last node",
          out);
    }
    return course.grantEnd();
  }

  /**
   * Someone may have sent {@code gone} for a vehicle that was out of touch, so a fresh grant must
   * show that its course is still held. A member with no trip is not answered, and starts afresh.
   */
  private boolean isConfirmed(VehicleState state) {
    if (unconfirmed) {
      unconfirmed = false;
      reporter.repeat(now, out);
      confirmTime = reporter.time();
      confirmBy = now + CONFIRM_MS;
    }
    if (confirmTime > 0) {
      channel.restartPatience(now);
      if (now >= confirmBy && !state.driving()) {
        stop("the fleet has not confirmed its grant");
      }
    }
    return confirmTime == 0;
  }

  private void release(OrderComposer composer, VehicleState state, int limit, boolean rests) {
    int baseEnd = composer.reach(limit, channel.maxNodes());
    int horizonEnd =
        composer.reach(work.duePlace() == null ? course.horizonEnd() : limit, channel.maxNodes());
    boolean grows = baseEnd > course.baseEnd();
    VehicleOrder last = channel.order();
    VehicleOrder next;
    if (last == null || (rests && state.isIdle())) {
      if (!grows || !state.isIdle() || !channel.maySend(now, 0)) {
        return;
      }
      next = composer.start(channel.newId(now), baseEnd, horizonEnd);
    } else {
      next = composer.update(last, baseEnd, horizonEnd);
      // A vehicle with a horizon is not idle, so the end of that is sent at once.
      long pauseMs = grows || next.horizon().isEmpty() ? 0 : HORIZON_EVERY_MS;
      boolean newHorizon = state.hasRoute() && !next.horizon().equals(last.horizon());
      if (!(grows || newHorizon) || !channel.maySend(now, pauseMs)) {
        return;
      }
    }
    course.release(baseEnd);
    channel.send(next, state, now, out);
  }

  private void pursue(VehicleState state) {
    String refusal = channel.pursue(state, now, out);
    if (refusal != null) {
      fail(refusal);
      rejected = true;
    }
  }

  // Stopping

  private void stop(String reason) {
    if (record.phase != Phase.STOPPING) {
      log.stopping(reason);
      failure = reason;
      rejected = false;
      record.phase = Phase.STOPPING;
      channel.doubt();
    }
  }

  /** Stops it, and waits twice as long as the last time before it is tried again. */
  private void fail(String reason) {
    backoffMs = Math.min(MAX_BACKOFF_MS, Math.max(1_000, 2 * backoffMs));
    retryAt = now + backoffMs;
    stop(reason);
  }

  private void cancel(VehicleState state) {
    boolean mayBeBusy =
        channel.isBusy(state) || (channel.isInFlight() && channel.isInDoubt() && !state.hasRoute());
    if (mayBeBusy && (state.mode() == Mode.AUTOMATIC || state.mode() == Mode.INTERVENED)) {
      channel.cancel(state, now, out);
    }
  }

  private void awaitStandstill(VehicleState state, SiteMap site) {
    SitePoint at = site.locate(state);
    Hindrance hindrance = hindrance(state, site);
    // It may still be braking, unless it is a person or another controller that drives it.
    boolean rolls = state.driving() && state.mode() != Mode.MANUAL && now >= foreignUntil;
    boolean mayMove =
        channel.isBusy(state) || rolls || (channel.isInFlight() && channel.isInDoubt());
    // With no position, it may be anywhere after a fault, or where a person has taken it.
    boolean isKnown =
        state.location() != null
            || (hindrance == null && state.sinceLastNode() <= rule.tolerance());
    if (at == null || !isKnown) {
      log.set(VehicleCondition.UNAVAILABLE, hindrance == null ? NOWHERE : hindrance.reason());
    } else if (mayMove) {
      log.waitFor("to end its order and stand still", now);
      reportStray(state, site, at);
    } else {
      if (work.isRunning()) {
        VehicleOrder order = channel.order();
        boolean refused = rejected && order != null && !order.id().equals(state.orderId());
        work.abandon(
            reporter.agent,
            refused ? ActionOutcome.NOT_RUN : ActionOutcome.UNKNOWN,
            failure.isEmpty() ? "it did not say how the action ended" : failure,
            out);
      }
      channel.reset(state);
      halt(site.snap(at, rule.tolerance()));
    }
  }

  /** The fleet believes a position outside the grant, and keeps the old holds too. */
  private void reportStray(VehicleState state, SiteMap site, SitePoint at) {
    boolean isOutside =
        reporter.isHalted()
            || (record.resumeTime > 0
                && CourseProgress.of(course, site, rule, state, null).hasStrayed());
    if (isOutside && !reporter.isAt(at, rule.tolerance())) {
      reporter.report(at, reporter.isHalted(), now, out);
    }
  }

  // Halted

  private void halt(SitePoint place) {
    record.phase = Phase.HALTED;
    reporter.report(place, true, now, out);
  }

  private void standBy(VehicleState state, SiteMap site) {
    SitePoint at = site.locate(state);
    if (at != null && !reporter.isAt(at, rule.tolerance())) {
      halt(site.snap(at, rule.tolerance()));
    }
    reporter.refresh(now, out);
    Hindrance hindrance = hindrance(state, site);
    if (work.isRunning()) {
      watchWork(state, hindrance);
    } else if (channel.isBusy(state) || channel.isInFlight()) {
      stop("it still has an order");
    } else if (hindrance != null) {
      log.set(VehicleCondition.UNAVAILABLE, hindrance.reason());
    } else if (now < retryAt) {
      log.set(VehicleCondition.UNAVAILABLE, failure);
    } else if (at == null) {
      log.set(VehicleCondition.UNAVAILABLE, NOWHERE);
    } else if (!state.isIdle() || state.driving()) {
      log.waitFor("to be idle", now);
    } else {
      setOff(state, site, site.snap(at, rule.tolerance()));
    }
  }

  private void setOff(VehicleState state, SiteMap site, SitePoint place) {
    SitePoint due = work.duePlace();
    while (due != null && due.distance(place) > rule.tolerance()) {
      work.abandon(
          reporter.agent, ActionOutcome.NOT_RUN, "the vehicle is not at the trip's last node", out);
      due = work.duePlace();
    }
    channel.reset(state);
    if (due != null) {
      if (channel.maySend(now, 0)) {
        var composer = new OrderComposer(course, site, rule, state);
        channel.send(
            composer.work(channel.newId(now), due, work.start(() -> channel.newId(now))),
            state,
            now,
            out);
        unconfirmed = false;
      }
      log.set(VehicleCondition.WORKING, "");
    } else if (!site.isOnLane(place, rule.profile(), rule.maxOffset())) {
      log.set(
          VehicleCondition.UNAVAILABLE, "it stands on no edge that it may use; drive it onto one");
    } else {
      // The halt that this follows may be old, and the member may have been removed since.
      if (now != reporter.sentAt() || !reporter.isAt(place, 0)) {
        halt(place);
      }
      reporter.report(place, false, now, out);
      course.restartAt(place);
      record.resumeTime = reporter.time();
      record.phase = Phase.ACTIVE;
      unconfirmed = false;
      confirmTime = 0;
      confirmBy = now;
      offSince = 0;
      log.set(VehicleCondition.READY, "");
    }
  }

  private void watchWork(VehicleState state, @Nullable Hindrance hindrance) {
    // With no order id to go by, it may have run the actions and then been rebooted.
    boolean untraceable = unconfirmed && channel.isInFlight() && state.orderId().isEmpty();
    unconfirmed = false;
    if (hindrance != null && hindrance.endsOrder()) {
      stop(hindrance.reason());
    } else if (!channel.agreesWith(state) || untraceable) {
      stop("it no longer has its order");
    } else if (hindrance != null) {
      log.set(VehicleCondition.UNAVAILABLE, hindrance.reason());
      channel.restartPatience(now);
    } else if (channel.isInFlight()) {
      pursue(state);
    } else if (state.isIdle()) {
      stop("it did not say how the action ended");
    } else {
      log.set(VehicleCondition.WORKING, "");
    }
  }

  private @Nullable Hindrance hindrance(VehicleState state, SiteMap site) {
    return now < foreignUntil
        ? new Hindrance("another controller has sent it an order", true)
        : Hindrance.of(state, site);
  }
}
