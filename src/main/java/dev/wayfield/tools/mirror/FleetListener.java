package dev.wayfield.tools.mirror;

import dev.wayfield.events.internal.StoredMember;

/** Follows the members of all fleets. Times are the service's, in epoch milliseconds. */
public interface FleetListener {
  /** A member has joined, or has changed. The listener may keep nothing that is mutable in it. */
  void onMember(StoredMember member, long time);

  void onLeft(String map, String agent, long time);

  /** Some changes to a map's fleet before this time were missed, though none that still stands. */
  void onGap(String map, long time);
}
