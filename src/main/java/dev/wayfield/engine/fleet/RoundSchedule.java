package dev.wayfield.engine.fleet;

import dev.wayfield.events.internal.StoredFleet;

/**
 * Says when a fleet's next round is due. While few members wait, each change is planned for at
 * once. While many do, changes are gathered, since a round for each would cost their square.
 */
final class RoundSchedule {
  static final long NEVER = Long.MAX_VALUE;

  private static final int FEW = 8;
  private static final long GATHER_MS = 100;

  /** With no change, rounds only notice who has waited long, so they come ever more seldom. */
  private static final long FIRST_PAUSE_MS = 1000;

  private static final long LONGEST_PAUSE_MS = 64_000;

  private final StoredFleet state;

  RoundSchedule(StoredFleet state) {
    this.state = state;
  }

  long due() {
    return state.getNextRound();
  }

  /** Something has changed, and so many members wait. */
  void onChange(int waiting) {
    state.setPauseMs(FIRST_PAUSE_MS);
    long due = waiting <= FEW ? 0 : Math.min(due(), state.getLastRound() + GATHER_MS);
    state.setNextRound(waiting == 0 ? NEVER : due);
  }

  void onRound(long now, int waiting) {
    state.setLastRound(now);
    state.setNextRound(waiting == 0 ? NEVER : now + Math.max(FIRST_PAUSE_MS, state.getPauseMs()));
    state.setPauseMs(Math.min(LONGEST_PAUSE_MS, 2 * state.getPauseMs()));
  }
}
