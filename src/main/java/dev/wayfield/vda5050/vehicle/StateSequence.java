package dev.wayfield.vda5050.vehicle;

import dev.wayfield.vda5050.message.VehicleState;

/**
 * Tells an old or repeated state from a new one. An old state could show a vehicle on a node that
 * it is about to enter again, and so free the way there.
 */
final class StateSequence {
  enum Verdict {
    NEXT,
    OLD,
    /** The vehicle counts anew, as after a reboot. */
    RESTARTED
  }

  /** So many old states in order among themselves are from a vehicle whose clock was set back. */
  private static final int OLD_IN_A_ROW = 3;

  private long headerId = -1;
  private long time;
  private long oldHeaderId = -1;
  private int old;

  Verdict judge(VehicleState state) {
    boolean counts = state.headerId() > headerId;
    if (!counts && state.time() <= time) {
      old = state.headerId() > oldHeaderId && state.headerId() < headerId ? old + 1 : 1;
      oldHeaderId = state.headerId();
      if (old < OLD_IN_A_ROW) {
        return Verdict.OLD;
      }
    }
    headerId = state.headerId();
    time = state.time();
    oldHeaderId = -1;
    old = 0;
    return counts ? Verdict.NEXT : Verdict.RESTARTED;
  }
}
