package dev.wayfield.tools.web.fleet;

import org.jspecify.annotations.Nullable;

/** A member, and what it is doing. */
public record MemberMarker(MemberState member, MemberActivity activity) {
  /** When it was first held, or last moved if it has stalled. Null if it is doing neither. */
  public @Nullable Long delayedSince() {
    return activity == MemberActivity.STALLED ? Long.valueOf(member.movedAt()) : member.heldSince();
  }
}
