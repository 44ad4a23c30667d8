package dev.wayfield.simulation;

import static dev.wayfield.simulation.Invariant.CHANGES_APPLY_WHOLE;
import static dev.wayfield.simulation.Invariant.OVERLAYS_EXPIRE_ON_TIME;

import dev.wayfield.events.Edit;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Op;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Every map as it should be by now, and the check of map statuses. */
final class ReferenceMaps {
  private static final String EXPIRY = "expiry:";

  private final Map<String, ReferenceMap> maps = new HashMap<>();
  private final Map<String, Long> versions = new HashMap<>();

  /**
   * By map and name. A timer may still fire after a new map has left its overlay nothing to lie on.
   */
  private final Map<List<String>, Long> timers = new HashMap<>();

  private long changesHandled;

  /** Null if there is no such map. */
  ReferenceMap map(String name) {
    return maps.get(name);
  }

  long version(String name) {
    return versions.getOrDefault(name, 0L);
  }

  long changesHandled() {
    return changesHandled;
  }

  /** Applies a change and returns null, or returns why it is invalid. */
  String apply(MapChange change, long now) {
    changesHandled++;
    try {
      ReferenceMap after = ReferenceMap.after(map(change.getMap()), change);
      maps.compute(change.getMap(), (name, before) -> after);
      versions.put(change.getMap(), changesHandled);
      setTimers(change, now);
      return null;
    } catch (ReferenceMap.Refused refused) {
      return refused.getMessage();
    }
  }

  private void setTimers(MapChange change, long now) {
    timers.keySet().removeIf(key -> change.getRemove() && key.get(0).equals(change.getMap()));
    for (Edit edit : change.getEdits()) {
      if (edit.getName() != null) {
        timers.put(
            List.of(change.getMap(), edit.getName()),
            edit.getTtlMs() > 0 ? now + edit.getTtlMs() : Long.MAX_VALUE);
      }
    }
  }

  /** Applies a change if it is valid, and checks the status that it got. */
  void apply(MapChange change, MapStatus status, long now) {
    String refusal = apply(change, now);
    CHANGES_APPLY_WHOLE.require(
        status.getAccepted() ? refusal == null : refusal != null && status.getMessage() != null,
        "%s, but the reference says: %s",
        status,
        refusal == null ? "sound" : refusal);
    CHANGES_APPLY_WHOLE.require(
        status.getMap().equals(change.getMap())
            && Objects.equals(status.getChange(), change.getId())
            && status.getVersion() == version(change.getMap()),
        "%s should name its change, and version %s",
        status,
        version(change.getMap()));
  }

  /** Follows a status that no event asked for, which must be that of an expiry that is due. */
  void expire(MapStatus status, long now) {
    String id = String.valueOf(status.getChange());
    OVERLAYS_EXPIRE_ON_TIME.require(id.startsWith(EXPIRY), "stray %s", status);
    String name = id.substring(EXPIRY.length());
    OVERLAYS_EXPIRE_ON_TIME.require(
        timers.getOrDefault(List.of(status.getMap(), name), Long.MAX_VALUE) <= now,
        "%s is not due",
        status);
    MapChange lift = EventBuilders.change(status.getMap(), EventBuilders.edit(Op.LIFT, name, null));
    lift.setId(id);
    apply(lift, status, now);
  }

  void checkNothingIsOverdue(long now) {
    timers.forEach(
        (key, due) ->
            OVERLAYS_EXPIRE_ON_TIME.require(
                due > now || !map(key.get(0)).named.containsKey(key.get(1)),
                "%s has not expired",
                key));
  }
}
