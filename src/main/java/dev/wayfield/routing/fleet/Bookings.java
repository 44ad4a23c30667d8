package dev.wayfield.routing.fleet;

import dev.wayfield.map.Layout;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An index of the room that the steps of joint {@linkplain Script scripts} will need. Unlike holds,
 * the bookings of one jam's members overlap. They keep others out, but safety never rests on them.
 */
final class Bookings {
  /** The claims of each step that a script has left. */
  private record Booking(Script script, Deque<List<Claim>> steps) {}

  private final ClaimIndex index;
  private final Map<Member, Booking> byMember = new HashMap<>();

  Bookings(Layout layout) {
    index = new ClaimIndex(layout);
  }

  ClaimIndex index() {
    return index;
  }

  /**
   * Whether a member has to keep out of booked room. Joint scripts were planned round each other.
   */
  boolean binds(Member member) {
    return !byMember.isEmpty() && !byMember.containsKey(member);
  }

  /** Adds the members that have booked a place in a zone. */
  void addThoseIn(Zone zone, Set<Member> found) {
    byMember.forEach(
        (member, booking) -> {
          if (zone.counts(member)
              && booking.steps.stream()
                  .flatMap(List::stream)
                  .anyMatch(claim -> zone.contains(claim.to().node()))) {
            found.add(member);
          }
        });
  }

  /** Follows a change in a member's script. */
  void update(Member member) {
    Script script = member.notes().jam().script();
    if (script == null || !script.isJoint()) {
      remove(member);
      return;
    }
    Booking booking = byMember.get(member);
    if (booking != null && script.continues(booking.script)) {
      while (booking.steps.size() > script.steps().size()) {
        booking.steps.removeFirst().forEach(index::remove);
      }
      return;
    }
    remove(member);
    Deque<List<Claim>> steps = new ArrayDeque<>();
    Spot from = member.holds().end();
    for (Spot to : script.steps()) {
      List<Claim> claims = new ArrayList<>(2);
      Claim.addStep(member, from, to, claims);
      claims.forEach(index::add);
      steps.add(claims);
      from = to;
    }
    byMember.put(member, new Booking(script, steps));
  }

  void remove(Member member) {
    Booking booking = byMember.isEmpty() ? null : byMember.remove(member);
    if (booking != null) {
      booking.steps.forEach(claims -> claims.forEach(index::remove));
    }
  }
}
