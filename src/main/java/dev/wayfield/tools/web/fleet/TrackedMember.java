package dev.wayfield.tools.web.fleet;

import static java.util.Objects.requireNonNullElse;

import dev.wayfield.routing.fleet.Fleet;
import java.util.Objects;
import java.util.function.ToLongFunction;

/**
 * Tells a member that has stalled from one that a slow service keeps waiting. An operator may
 * remove the first, so the second must not look like it.
 */
final class TrackedMember {
  /** A stalled member that goes on reporting stays stalled while each answer comes this soon. */
  private static final long ANSWER_MS = 3000;

  private static final long NEVER = Long.MAX_VALUE;

  private MemberMarker marker;

  /** It cannot have had its grant before this time, since the service had not yet committed it. */
  private long grantedFrom;

  /** Since when it is known to have sent a position that its coordinator has not taken. */
  private long unansweredSince = NEVER;

  /** {@code knownUntil} is a time at which the state had not been committed yet. */
  TrackedMember(MemberState state, long knownUntil) {
    marker = new MemberMarker(state, state.activity());
    grantedFrom = Math.max(state.movedAt(), knownUntil);
  }

  MemberState state() {
    return marker.member();
  }

  MemberMarker marker() {
    return marker;
  }

  void update(MemberState state, long knownUntil) {
    boolean moved = state.movedAt() != state().movedAt();
    if (moved) {
      grantedFrom = Math.max(state.movedAt(), knownUntil);
    }
    if (!Objects.equals(state.positionTime(), state().positionTime())) {
      unansweredSince = NEVER;
    }
    boolean staysStalled = !moved && state.activity() == MemberActivity.MOVING && isStalled();
    marker = new MemberMarker(state, staysStalled ? MemberActivity.STALLED : state.activity());
  }

  /** {@code handledUntil} is a time up to which its coordinator has handled its input. */
  MemberMarker refresh(long time, long handledUntil, ToLongFunction<String> positionTimes) {
    MemberState state = state();
    MemberActivity activity = state.activity();
    if (activity == MemberActivity.MOVING && time - grantedFrom >= Fleet.SILENT_MS) {
      long taken = requireNonNullElse(state.positionTime(), Long.MIN_VALUE);
      boolean unanswered = positionTimes.applyAsLong(state.name()) > taken;
      unansweredSince = unanswered ? Math.min(unansweredSince, time) : NEVER;
      // A position that the coordinator has passed over was refused on its way there.
      boolean refused = unanswered && handledUntil - unansweredSince > ANSWER_MS;
      if (!unanswered || refused || (isStalled() && time - unansweredSince < ANSWER_MS)) {
        activity = MemberActivity.STALLED;
      }
    }
    if (activity != marker.activity()) {
      marker = new MemberMarker(state, activity);
    }
    return marker;
  }

  private boolean isStalled() {
    return marker.activity() == MemberActivity.STALLED;
  }
}
