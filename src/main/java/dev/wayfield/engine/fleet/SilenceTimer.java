package dev.wayfield.engine.fleet;

import dev.wayfield.events.internal.StoredFleet;
import dev.wayfield.routing.fleet.Fleet;
import dev.wayfield.routing.fleet.Member;
import java.util.List;

/**
 * Finds the members that have not used their grants in time. Only a tick can show that: any other
 * entry may have overtaken a member's position, or be older than its grant really is.
 */
final class SilenceTimer {
  private final StoredFleet state;
  private final Fleet fleet;

  SilenceTimer(StoredFleet state, Fleet fleet) {
    this.state = state;
    this.fleet = fleet;
    fleet.setSilentSince(state.getSilentSince());
  }

  /** The input time from which it wants a tick. */
  long due() {
    return state.getNextSilenceCheck();
  }

  /** A member has changed. If that gave it a grant to use, its time for that began now. */
  void watch(Member member) {
    if (isAwaited(member)) {
      state.setNextSilenceCheck(Math.min(due(), fleet.now() + Fleet.SILENT_MS));
    }
  }

  /**
   * All positions from before {@code inputTime} are in, and grants were up to {@code lagMs} late.
   * True if that shows a member to be silent.
   */
  boolean onTick(long inputTime, long lagMs) {
    if (inputTime < due()) {
      return false;
    }
    List<Member> awaited = fleet.members().stream().filter(this::isAwaited).toList();
    long allowedMs = Fleet.SILENT_MS + lagMs;
    state.setSilentSince(Math.max(state.getSilentSince(), inputTime - allowedMs));
    fleet.setSilentSince(state.getSilentSince());
    // The lag may pass, so no check is put off for longer than the usual wait.
    state.setNextSilenceCheck(
        awaited.stream()
            .filter(this::isAwaited)
            .mapToLong(
                member -> Math.min(member.movedAt() + allowedMs, inputTime + Fleet.SILENT_MS))
            .min()
            .orElse(RoundSchedule.NEVER));
    return awaited.stream().anyMatch(fleet::isParked);
  }

  private boolean isAwaited(Member member) {
    return member.holds().granted() > 0 && !fleet.isParked(member);
  }
}
