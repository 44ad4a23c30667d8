package dev.wayfield.replay.explain;

import static dev.wayfield.events.internal.Descriptions.name;
import static dev.wayfield.events.internal.Descriptions.place;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.Status;
import dev.wayfield.replay.playback.LruMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where each member of a recording stands, and whom it waits for, by the grants that were sent. */
final class Standings {
  /** A longer queue is cut short. */
  private static final int BLOCKERS_SHOWN = 4;

  private record Standing(
      @Nullable Place at, @Nullable String waitingFor, boolean halted, boolean idle) {}

  private final Map<String, Standing> byAgent = new LruMap<>(LruMap.AGENTS);

  void onPosition(AgentPosition position) {
    Standing before = byAgent.get(position.getAgent());
    byAgent.put(
        position.getAgent(),
        before == null
            ? new Standing(position.getAt(), null, position.getHalted(), false)
            : new Standing(before.at, before.waitingFor, position.getHalted(), before.idle));
  }

  void onGrant(NextStep grant) {
    boolean idle = grant.getAhead().isEmpty() && grant.getStatus() != Status.HELD;
    byAgent.put(
        grant.getAgent(),
        new Standing(grant.getFrom(), grant.getWaitingFor(), hasHalted(grant.getAgent()), idle));
  }

  void onLeft(String agent) {
    byAgent.remove(agent);
  }

  boolean isMember(String agent) {
    return byAgent.get(agent) != null;
  }

  boolean hasHalted(String agent) {
    Standing standing = byAgent.get(agent);
    return standing != null && standing.halted;
  }

  /** Such as {@code 'a' at (1,0), which waited for 'b' at (2,0), which had halted}. */
  String describeQueue(String waiter, String blocker) {
    var text = new StringBuilder(name(blocker));
    Set<String> named = new HashSet<>(List.of(waiter, blocker));
    for (Standing standing = byAgent.get(blocker); standing != null; ) {
      text.append(" at ").append(place(standing.at));
      String next = standing.waitingFor;
      if (standing.halted || next == null) {
        text.append(
            standing.halted ? ", which had halted" : standing.idle ? ", which was idle" : "");
        break;
      }
      text.append(", which waited for ").append(name(next));
      standing = named.add(next) && named.size() <= BLOCKERS_SHOWN + 1 ? byAgent.get(next) : null;
    }
    return text.toString();
  }
}
