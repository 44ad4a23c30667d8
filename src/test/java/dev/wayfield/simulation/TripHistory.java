package dev.wayfield.simulation;

import dev.wayfield.events.Place;
import dev.wayfield.events.Status;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What the checker knows of a trip from the events before this one. */
final class TripHistory {
  /** With these statuses, a trip need not remember how its agent came. */
  private static final Set<Status> NOT_UNDER_WAY =
      Set.of(Status.UNKNOWN_MAP, Status.UNKNOWN_GOAL, Status.WAITING, Status.OFF_MAP);

  List<ReferenceProgress> possibilities = List.of(ReferenceProgress.START);
  ObservedAnswer last;

  /** The path last sent, or null if it was empty or the trip asks for none. */
  List<Place> path;

  /** In a chase, the target has moved, or snapped elsewhere, since that path was sent. */
  boolean stale;

  /** The agent has been inside a closure since then, so that the path was not open throughout. */
  boolean wasCaught;

  ReferenceLayout layout;

  /** The map has been replaced since the path was sent. */
  boolean wasRedrawn;

  /** The map as the agent saw it before this event, or null if there was none. */
  ReferenceNetwork network;

  /** See {@link SentPath#cuts}. */
  final Set<Place> cuts = new HashSet<>();

  /** The agent's last position, or null if that was not on the trip's map. */
  Place previous;

  /** Whether the trip has a path that it was not sent. */
  boolean hasUnseenPath() {
    return path == null && last != null && last.hasRoute();
  }

  void remember(RequestSnapshot query, ObservedAnswer reply) {
    ReferenceLayout now = query.map() == null ? null : query.map().layout;
    wasRedrawn |= now != layout;
    layout = now;
    network = now == null ? null : query.network();
    previous = query.isOnItsMap() ? query.agent().getAt() : null;
    wasCaught |= possibilities.stream().anyMatch(progress -> progress.verdict().caught());
    if ((wasCaught || wasRedrawn) && now != null) {
      possibilities.stream()
          .flatMap(progress -> query.standingAt(progress.standsAt()).starts().stream())
          .filter(now::isOnEdge)
          .forEach(start -> cuts.add(now.place(start)));
    }
    if (reply != null) {
      last = reply;
      if (reply.path() != null) {
        List<Place> sent = reply.hasRoute() ? reply.path().getPath() : null;
        boolean mayBeKept =
            path != null
                && sent != null
                && Collections.indexOfSubList(path, sent.subList(1, sent.size())) >= 0;
        path = sent;
        stale = false;
        wasCaught =
            (wasCaught && mayBeKept)
                || possibilities.stream().anyMatch(progress -> progress.verdict().caught());
        wasRedrawn = false;
        cuts.clear();
      }
    }
    if (NOT_UNDER_WAY.contains(last.status())) {
      possibilities =
          possibilities.stream()
              .flatMap(one -> Stream.of(one, one.coming(Bearing.UNKNOWN)))
              .distinct()
              .toList();
    }
  }
}
