package dev.wayfield.client;

import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.NextStep;

/**
 * Hears a {@link FleetMember}'s grants, on the client's reading thread. It may call the member, but
 * must not wait for another answer. An exception from it is logged.
 */
@FunctionalInterface
public interface MemberListener {
  /**
   * The member has a new grant, so {@link FleetMember#takeStep} may have a step for it. The answer
   * also says how its trip stands, and whom it waits for. It has no {@code request} if the member
   * has no trip, as when it is asked to give way.
   */
  void onGrant(FleetMember member, NextStep grant);

  /**
   * A step that the robot has taken is no longer granted: the place was closed, or somebody has
   * turned up in it. A robot that can stop short does so, and calls {@link FleetMember#resume}. One
   * that cannot finishes its steps as usual. Nobody else is granted them meanwhile.
   */
  default void onCut(FleetMember member) {}

  /**
   * The service could not use a record with the member's name, such as a position with a time far
   * ahead.
   */
  default void onDeadLetter(FleetMember member, DeadLetter letter) {}
}
