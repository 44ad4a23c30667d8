package dev.wayfield.tools.web.fleet;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.fleet.StoredMembers;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.HandedOver;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.events.internal.Reported;
import dev.wayfield.events.internal.Statuses;
import dev.wayfield.events.internal.StoredMember;
import dev.wayfield.events.internal.StoredNotice;
import dev.wayfield.replay.recording.Recording;
import dev.wayfield.state.BufferedStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Follows the members of a recording through its entries and the grants that were sent. Running its
 * planners would give the same, but slowly, and only under the revision that made it.
 */
public final class RecordedFleets {

  private record Key(@Nullable String map, String agent) {}

  private final FleetTracker tracker;
  private final Map<Key, StoredMember> members = new HashMap<>();

  /** The trips of agents that will join with their first position. */
  private final Map<Key, RouteRequest> waitingTrips = new HashMap<>();

  /**
   * Starts with the members and the {@code open} trips that the recording's planners start with.
   */
  public RecordedFleets(Recording recording, List<Asked> open, FleetTracker tracker) {
    this.tracker = tracker;

    for (int partition = 0; partition < recording.header().getPartitions(); partition++) {
      var store = new BufferedStore(recording.startingState(partition));
      for (StoredMember member : StoredMembers.in(store.load())) {
        members.put(new Key(member.getMap(), member.getAgent()), member);
        tracker.onMember(member, recording.firstTime());
      }
    }
    for (Asked asked : open) {
      RouteRequest trip = asked.getRequest();
      if (trip.getCoordinated() && !members.containsKey(keyOf(trip))) {
        waitingTrips.put(keyOf(trip), trip);
      }
    }
  }

  public void apply(RecordedStep step, long time) {
    // An agent is a member from its first grant on, which comes with the entry by which it joins.
    List<NextStep> grants = step.getNextSteps().stream().filter(NextStep::getGrant).toList();
    grants.forEach(grant -> members.computeIfAbsent(keyOf(grant), key -> joining(grant, time)));
    Object body = step.getEntry().getBody();
    StoredMember subject = null;
    Key resumed = null;
    if (body instanceof Reported reported) {
      resumed = resumedBy(reported);
      subject = onReported(reported, time);
    } else if (body instanceof Asked asked && asked.getRequest().getCoordinated()) {
      subject = onTrip(asked, grants);
    } else if (body instanceof HandedOver handed) {
      subject = onTrip(handed.getAsked(), grants);
    }
    step.getNextSteps().forEach(this::dropEndedTrip);
    for (NextStep grant : grants) {
      StoredMember member = members.get(keyOf(grant));
      if (member != null) {
        onGrant(member, grant, time);
        // A member that stands, or has just stood, holds only its place.
        if (member.getHalted() || keyOf(grant).equals(resumed)) {
          member.setRetained(List.of());
        }
        tracker.onAnswer(grant);
        tracker.onMember(member, time);
      }
    }
    if (subject != null) {
      tracker.onMember(subject, time);
    }
  }

  private @Nullable Key resumedBy(Reported reported) {
    var key = new Key(reported.getMap(), reported.getPosition().getAgent());
    StoredMember member = members.get(key);
    return member != null && member.getHalted() && !reported.getOutOfOrder() ? key : null;
  }

  private static Key keyOf(NextStep grant) {
    return new Key(grant.getMap(), grant.getAgent());
  }

  private static Key keyOf(RouteRequest trip) {
    return new Key(trip.getMap(), trip.getAgent());
  }

  private void dropEndedTrip(NextStep answer) {
    if (Statuses.endsTrip(answer.getStatus(), /* isChase= */ false)) {
      waitingTrips.computeIfPresent(
          keyOf(answer),
          (key, trip) -> Objects.equals(trip.getId(), answer.getRequest()) ? null : trip);
    }
  }

  private StoredMember joining(NextStep grant, long time) {
    var member = new StoredMember();
    member.setMap(requireNonNull(grant.getMap()));
    member.setAgent(grant.getAgent());
    member.setBehind(List.of());
    member.setPath(List.of(requireNonNull(grant.getFrom())));
    member.setRetained(List.of());
    member.setMovedAt(time);
    RouteRequest trip = waitingTrips.remove(keyOf(grant));
    if (trip != null) {
      StoredMembers.takeTraits(member, trip);
      member.setNotice(new StoredNotice(Status.WAITING, null, null, null, null));
    }
    return member;
  }

  private @Nullable StoredMember onReported(Reported reported, long time) {
    AgentPosition position = reported.getPosition();
    var key = new Key(reported.getMap(), position.getAgent());
    if (position.getGone() || !reported.getMap().equals(position.getMap())) {
      members.remove(key);
      waitingTrips.remove(key);
      tracker.onLeft(reported.getMap(), position.getAgent(), time);
      return null;
    }
    StoredMember member = members.get(key);
    if (member == null) {
      return null;
    }
    StoredMembers.takeProfile(member, reported, isUnderWay(member, reported));
    Place at = requireNonNull(position.getAt());
    boolean onEdge = at.getNode() == null && member.getPath().get(0).getNode() != null;
    boolean halts = position.getHalted() && !reported.getOutOfOrder();
    if (halts || (onEdge && !Objects.equals(at, member.getSighting()))) {
      member.setMovedAt(time);
    }
    member.setSighting(at);
    member.setHalted(halts);
    member.setPositionTime(position.getTime());
    return member;
  }

  private static boolean isUnderWay(StoredMember member, Reported reported) {
    StoredNotice notice = member.getNotice();
    if (reported.getTicket() == null || notice == null) {
      return false;
    }
    Status status = notice.getStatus();
    return status == Status.OK
        ? notice.getTo() != null
        : !Statuses.endsTrip(status, /* isChase= */ false);
  }

  private @Nullable StoredMember onTrip(Asked asked, List<NextStep> grants) {
    RouteRequest trip = asked.getRequest();
    Key key = keyOf(trip);
    StoredMember member = members.get(key);
    if (member == null) {
      waitingTrips.put(key, trip);
    } else if (grants.stream()
        .noneMatch(grant -> keyOf(grant).equals(key) && grant.getStatus() == Status.INVALID)) {
      StoredMembers.takeTraits(member, trip);
    }
    return member;
  }

  private static void onGrant(StoredMember member, NextStep grant, long time) {
    List<Place> before = member.getPath().subList(0, member.getGranted() + 1);
    List<Place> after = new ArrayList<>(List.of(requireNonNull(grant.getFrom())));
    after.addAll(grant.getAhead());
    boolean newFirstStep = after.size() > 1 && PlaceKey.indexOf(before, after.get(1)) != 1;
    if (newFirstStep || PlaceKey.indexOf(before, after.get(0)) != 0) {
      member.setMovedAt(time);
    }
    StoredMembers.follow(member, after);
    member.setPositionTime(grant.getPositionTime());
    StoredMembers.note(member, grant, member.getHalted(), time);
  }
}
