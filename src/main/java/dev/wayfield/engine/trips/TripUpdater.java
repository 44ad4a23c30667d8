package dev.wayfield.engine.trips;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.handler.Answer;
import dev.wayfield.engine.handler.PlannerContext;
import dev.wayfield.engine.limits.Limit;
import dev.wayfield.engine.maps.MapRepository;
import dev.wayfield.engine.router.Refusal;
import dev.wayfield.engine.trips.RouteDecision.Continuity;
import dev.wayfield.engine.trips.RouteDecision.NoRoute;
import dev.wayfield.engine.trips.RouteDecision.Routed;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.Cause;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Evaluates one trip: gets the decision, sends what is news to the agent, and stores the rest. */
final class TripUpdater {
  /** An evaluation counts as this much work even when it needs no search. */
  private static final int WORK_PER_EVALUATION = 20;

  /** What an agent must be told. */
  private enum Update {
    NONE,
    NEXT_STEP,
    FULL_PATH
  }

  private final PlannerContext context;
  private final TripRepository trips;
  private final RouteTracker tracker;
  private final TripCoordinator coordinator;

  TripUpdater(
      PlannerContext context,
      TripRepository trips,
      RouteTracker tracker,
      TripCoordinator coordinator) {
    this.coordinator = coordinator;
    this.context = context;
    this.trips = trips;
    this.tracker = tracker;
  }

  void evaluate(TrackedTrip trip, Trigger trigger) {
    evaluate(trip, trigger, null);
  }

  /** {@code previous} is the position before a new one, if that was on the trip's map. */
  void evaluate(TrackedTrip trip, Trigger trigger, @Nullable Place previous) {
    context.budget().meter().add(WORK_PER_EVALUATION);
    Optional<String> failure =
        context.maps().hasFailed(trip.map())
            ? Optional.of(MapRepository.noRoomFor(trip.map()))
            : context.failureOf(trip.ticket);
    if (failure.isPresent()) {
      end(trip, Status.FAILED, failure.get(), trigger);
      return;
    }
    try {
      RouteDecision decision = tracker.decide(trip, trigger.cause(), previous);
      if (decision instanceof Routed routed) {
        onRouted(trip, routed, trigger);
      } else if (decision instanceof NoRoute noRoute) {
        onNoRoute(trip, noRoute, trigger);
      } else {
        trips.recordOutdatedRoute(trip);
      }
      if (trip.isCoordinated()) {
        coordinator.onEvaluated(trip.map(), trip.label().agent());
      }
    } catch (RuntimeException | VirtualMachineError | AssertionError fault) {
      throw new TripFault(trip.ticket, fault);
    }
  }

  private void onRouted(TrackedTrip trip, Routed routed, Trigger trigger) {
    Cause cause = trigger.cause();
    Update update = updateFor(trip, routed, cause);
    if (update != Update.NONE) {
      Answer answer = nextAnswer(trip, trigger).routed(routed, update == Update.FULL_PATH);
      if (!sendOrFail(trip, answer, trigger)) {
        return;
      }
    }
    if (trip.isOneOff() || (routed.status() == Status.ARRIVED && !trip.isChase())) {
      remove(trip);
    } else if (update == Update.FULL_PATH) {
      trips.recordRoute(trip, routed.asSentInFull(), cause);
    } else if (update == Update.NONE
        && routed.status() == Status.OK
        && isRetargeted(routed, cause)) {
      trips.recordOutdatedRoute(trip);
    } else {
      trips.recordRoute(trip, routed, cause);
    }
  }

  private Update updateFor(TrackedTrip trip, Routed routed, Cause cause) {
    if (trip.answersSent() == 0 || !trip.hasStatus(routed.status())) {
      return Update.FULL_PATH;
    }
    if (cause == Cause.POSITION || cause == Cause.TRAFFIC) {
      if (routed.continuity() != Continuity.KEPT) {
        return Update.FULL_PATH;
      }
      return trip.request().getAnswer() == AnswerKind.FULL_PATH ? Update.NONE : Update.NEXT_STEP;
    }
    if (routed.status() == Status.ARRIVED) {
      return Update.NONE;
    }
    boolean isNews;
    if (cause == Cause.TARGET_MOVED || routed.continuity() == Continuity.RETARGETED) {
      isNews = !hasSameNextStep(trip, routed);
    } else {
      isNews =
          CostComparison.differ(routed.cost(), trip.cost())
              || (routed.continuity() == Continuity.NEW && !hasSamePlaces(trip, routed));
    }
    return isNews ? Update.FULL_PATH : Update.NONE;
  }

  private boolean hasSameNextStep(TrackedTrip trip, Routed routed) {
    return trip.hasRoute()
        && Objects.equals(
            trips.routeOf(trip).next(trip.position()), routed.route().next(routed.position()));
  }

  /** A new route can differ in its legs alone, as when a closure grows along the way out of it. */
  private boolean hasSamePlaces(TrackedTrip trip, Routed routed) {
    return trip.hasRoute()
        && trips.routeOf(trip).continuesAs(trip.position(), routed.route(), routed.position());
  }

  private static boolean isRetargeted(Routed routed, Cause cause) {
    return routed.continuity() == Continuity.RETARGETED
        || (routed.continuity() == Continuity.NEW && cause == Cause.TARGET_MOVED);
  }

  private void onNoRoute(TrackedTrip trip, NoRoute noRoute, Trigger trigger) {
    Status status = noRoute.refusal().status();
    // A one-off request has only one answer, so it waits in silence.
    if (trip.isOneOff() && status == Status.WAITING) {
      trips.recordNoRoute(trip, noRoute, trigger.cause());
      return;
    }
    // A partial route can be lost with no change of status.
    boolean lostRoute = Double.isFinite(trip.cost());
    if (trip.answersSent() == 0
        || !trip.hasStatus(status)
        || trigger.cause() == Cause.POSITION
        || trigger.cause() == Cause.TRAFFIC
        || lostRoute) {
      Answer answer = nextAnswer(trip, trigger).noRoute(noRoute.refusal(), noRoute.from());
      if (!sendOrFail(trip, answer, trigger)) {
        return;
      }
    }
    if (trip.isOneOff() || status == Status.INVALID || status == Status.FAILED) {
      remove(trip);
    } else {
      trips.recordNoRoute(trip, noRoute, trigger.cause());
    }
  }

  /** Ends a trip with an answer that has no route. */
  void end(TrackedTrip trip, Status status, String message, Trigger trigger) {
    send(trip, answerBuilder(trip, trigger).noRoute(new Refusal(status, message), null));
    remove(trip);
  }

  /** Answers a request that never becomes a trip. */
  void refuse(RouteRequest request, Refusal refusal) {
    long version = request.getMap() == null ? 0 : context.maps().version(request.getMap());
    deliver(request, AnswerBuilder.onlyAnswerTo(request, version).noRoute(refusal, null));
  }

  private void deliver(RouteRequest request, Answer answer) {
    if (TripCoordinator.coordinates(request)) {
      coordinator.onAnswer(requireNonNull(request.getMap()), answer);
    } else {
      context.send(answer);
    }
  }

  private AnswerBuilder nextAnswer(TrackedTrip trip, Trigger trigger) {
    return answerBuilder(trip, asReported(trip, trigger));
  }

  /** Whatever a request waited for, the cause of its first answer is the request. */
  private static Trigger asReported(TrackedTrip trip, Trigger trigger) {
    return trip.answersSent() == 0 ? Trigger.REQUEST : trigger;
  }

  private AnswerBuilder answerBuilder(TrackedTrip trip, Trigger trigger) {
    return AnswerBuilder.nextAnswerTo(trip, trigger, context.maps().version(trip.map()));
  }

  /** False if the answer is too large to send, which ends the trip. */
  private boolean sendOrFail(TrackedTrip trip, Answer answer, Trigger trigger) {
    if (send(trip, answer)) {
      return true;
    }
    int maxBytes = context.settings().getMaxAnswerBytes();
    String message =
        Limit.ANSWER_BYTES.refusal("the path is too long for one record", maxBytes)
            + "; ask for NEXT_STEP with a lookahead, or for smooth";
    end(trip, Status.FAILED, message, asReported(trip, trigger));
    return false;
  }

  private boolean send(TrackedTrip trip, Answer answer) {
    boolean fits = AnswerSize.fits(answer, context.settings().getMaxAnswerBytes());
    if (fits) {
      trip.onAnswerSent();
      deliver(trip.request(), answer);
    }
    return fits;
  }

  private void remove(TrackedTrip trip) {
    trips.remove(trip);
    String target = trip.request().getChase();
    if (target != null && !trip.isOneOff() && !trips.targets().isChased(trip.map(), target)) {
      context.tables().dropChase(trip.map(), target);
    }
  }
}
