package dev.wayfield.engine.fleet;

import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.RecordCopies;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.fleet.Spot;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a member is told of its traffic. It is sent an answer whenever this changes.
 *
 * @param places where it is, and then the places that it may enter
 * @param waitingFor if it may enter none, the agent in its way
 * @param reason why that will not change by itself, if it will not
 */
record Grant(List<Place> places, @Nullable String waitingFor, @Nullable String reason) {
  /** A horizon is only a forecast, so more would lengthen every answer for little. */
  static final int HORIZON_PLACES = 32;

  static final String SUSPENDED = "the service runs with --at-least-once, so it grants nothing";

  static final String GOAL_IS_FULL = "no place of the goal is free";

  static Grant of(MemberRecord record, boolean suspended) {
    Member member = record.member;
    List<Place> places = MemberRecord.placesOf(member.holds().grant());
    Member.Wait wait = member.waiting();
    if (places.size() > 1) {
      return new Grant(places, null, null);
    }
    if (member.isHalted()) {
      return new Grant(places, null, "it has halted; a position without halted resumes");
    }
    if (suspended) {
      return new Grant(places, null, SUSPENDED);
    }
    if (!member.hasGoal() && record.stored.getQueuedBehind() != null) {
      return new Grant(places, record.stored.getQueuedBehind(), GOAL_IS_FULL);
    }
    return wait == null || !member.hasGoal()
        ? new Grant(places, null, null)
        : new Grant(places, wait.blocker() == null ? null : wait.blocker().name(), wait.reason());
  }

  /** Makes an answer this grant. */
  void writeTo(NextStep step, List<Spot> horizon) {
    step.setGrant(true);
    step.setFrom(withoutLink(places.get(0)));
    step.setAhead(new ArrayList<>(places.subList(1, places.size())));
    step.setNext(places.size() > 1 ? places.get(1) : null);
    step.setHorizon(MemberRecord.placesOf(horizon));
    if (step.getStatus() == Status.OK && step.getTo() != null && places.size() == 1) {
      step.setStatus(Status.HELD);
      step.setWaitingFor(waitingFor);
      step.setMessage(reason);
    }
  }

  private static Place withoutLink(Place place) {
    if (place.getLink() == null) {
      return place;
    }
    Place copy = RecordCopies.shallowCopy(place, new Place());
    copy.setLink(null);
    return copy;
  }
}
