package dev.wayfield.engine.fleet;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.trips.TripHandler;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.Moved;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.events.internal.RecordCopies;
import dev.wayfield.events.internal.Reported;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Shapes;
import dev.wayfield.routing.fleet.Fleet;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.fleet.Spot;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Applies a member's positions and trips to its fleet, and passes them on to the trips' handler.
 */
record MemberInputs(Coordinator coordinator, TripHandler trips, long time) {
  void onReported(Reported reported) {
    AgentPosition position = reported.getPosition();
    Place at = requireNonNull(position.getAt());
    MemberRecord record = coordinator.member(position.getAgent());
    if (record == null) {
      record = coordinator.join(position.getAgent(), at);
      // Its trip may have been waiting for this position.
      record.stored.setTicket(reported.getTicket());
      RouteRequest request =
          reported.getTicket() == null ? null : trips.requestOf(reported.getTicket());
      if (request != null && request.getCoordinated()) {
        coordinator.berths.setGoal(record, request.getGoal());
        coordinator.fleet.onNewTrip(record.member);
        takeTraits(record, request);
      }
    }
    Member member = record.member;
    Fleet fleet = coordinator.fleet;
    boolean changesProfile =
        StoredMembers.takeProfile(record.stored, reported, record.itinerary.trip() != null);
    if (changesProfile) {
      record.itinerary.reset();
      fleet.setTraits(member, coordinator.map.traitsOf(record.stored));
    }
    if (!Objects.equals(reported.getTicket(), record.stored.getTicket())) {
      record.stored.setTicket(reported.getTicket());
      record.itinerary.reset();
    }

    if (position.getHalted() || member.isHalted()) {
      coordinator.berths.reviewAll();
    } else if (record.itinerary.trip() == null) {
      coordinator.berths.review(record);
    }
    Spot spot = coordinator.map.spotOf(at, member.holds().from().place());
    if (position.getHalted() && !reported.getOutOfOrder()) {
      fleet.halt(member, spot);
    } else {
      fleet.report(member, spot, !reported.getOutOfOrder());
    }
    record.stored.setPositionTime(position.getTime());
    record.hasReported = true;
    coordinator.onMoved(record);

    RouteRequest request =
        reported.getTicket() == null ? null : trips.requestOf(reported.getTicket());
    // A trip that is not coordinated yet is about to be handed over.
    if (request != null && request.getCoordinated()) {
      var moved = new Moved(requireNonNull(reported.getTicket()), positionOf(record, at));
      if (changesProfile && reported.getGivesTripProfile()) {
        trips.changeProfile(moved, requireNonNull(position.getProfile()), time);
        record.itinerary.reset();
      } else {
        trips.onMoved(moved, time);
      }
    }
  }

  /** {@code answersSent} is how many answers the trip had before it was handed over. */
  void onAsked(Asked asked, long answersSent) {
    RouteRequest request = asked.getRequest();
    AgentPosition latest = asked.getPosition();
    boolean isHere = latest != null && coordinator.name.equals(latest.getMap());
    Place from = usable(request.getFrom());
    Place at = from == null && isHere ? requireNonNull(latest).getAt() : from;
    MemberRecord record = coordinator.member(request.getAgent());
    if (record == null && at != null) {
      record = coordinator.join(request.getAgent(), at);
      record.stored.setPositionTime(isHere ? requireNonNull(latest).getTime() : null);
    } else if (record != null && from != null) {
      takeStart(record, from);
    }

    RouteRequest passedOn = RecordCopies.shallowCopy(request, new RouteRequest());
    passedOn.setAnswer(
        request.getAnswer() == AnswerKind.FULL_PATH ? AnswerKind.BOTH : request.getAnswer());
    if (record == null) {
      trips.onAsked(new Asked(asked.getTicket(), passedOn, latest, null), time, answersSent);
      return;
    }
    // A start that is not valid is left for the trips' handler to refuse.
    passedOn.setFrom(from == null ? request.getFrom() : null);
    record.stored.setTicket(asked.getTicket());
    record.itinerary.reset();
    coordinator.berths.setGoal(record, request.getGoal());
    coordinator.fleet.onNewTrip(record.member);
    coordinator.onMoved(record);
    if (trips.isValid(passedOn) && coordinator.map.accepts(request)) {
      takeTraits(record, request);
      coordinator.berths.admit(record);
    }
    trips.onAsked(
        new Asked(asked.getTicket(), passedOn, positionOf(record, at), null), time, answersSent);
    record.itinerary.reset();
  }

  private void takeTraits(MemberRecord record, RouteRequest request) {
    StoredMembers.takeTraits(record.stored, request);
    record.itinerary.reset();
    coordinator.fleet.setTraits(record.member, coordinator.map.traitsOf(record.stored));
  }

  /**
   * A trip and the positions around it come by different topics, so its start may be out of date.
   * It counts as a position only for a member that has sent none.
   */
  private void takeStart(MemberRecord record, Place from) {
    if (record.stored.getPositionTime() == null) {
      Member member = record.member;
      coordinator.fleet.report(
          member, coordinator.map.spotOf(from, member.holds().from().place()), true);
    }
  }

  /** A trip goes by where its member is taken to be, so it sees no noise. */
  private AgentPosition positionOf(MemberRecord record, @Nullable Place reported) {
    Place from = record.member.holds().from().place();
    if (reported != null && reported.getHeading() != null && record.member.holds().granted() == 0) {
      from = RecordCopies.shallowCopy(from, new Place());
      from.setHeading(reported.getHeading());
    }
    return Positions.of(
        record.name(), coordinator.name, from, record.stored.getPositionTime(), false);
  }

  private static @Nullable Place usable(@Nullable Place from) {
    try {
      if (from != null) {
        Shapes.check(from);
      }
      return from;
    } catch (MapException e) {
      return null;
    }
  }
}
