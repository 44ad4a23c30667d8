package dev.wayfield.simulation;

import static dev.wayfield.simulation.Invariant.CHANGES_APPLY_WHOLE;
import static dev.wayfield.simulation.Invariant.OVERLAYS_EXPIRE_ON_TIME;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Edit;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Every map as it should be by now, and the check of map statuses. */
final class ReferenceMaps {
  private static final String EXPIRY = "expiry:";

  /** All that one change lays with the same time to live shares a timer. */
  private record Timer(long change, long due) {}

  private final Map<String, ReferenceMap> maps = new HashMap<>();
  private final Map<String, Long> versions = new HashMap<>();

  /**
   * By map and name. A timer may still fire after a new map has left its overlay nothing to lie on.
   */
  private final Map<List<String>, Timer> timers = new HashMap<>();

  private long changesHandled;

  /** Null if there is no such map. */
  ReferenceMap map(String name) {
    return maps.get(name);
  }

  long version(String name) {
    return versions.getOrDefault(name, 0L);
  }

  /** A position that names no floor stays on that of the one before, which may be null. */
  AgentPosition onLastFloor(AgentPosition position, AgentPosition before) {
    ReferenceMap map = map(position.getMap());
    if (before == null
        || !before.getMap().equals(position.getMap())
        || position.getAt().getNode() != null
        || (map != null && !map.layout.hasSeveralFloors())) {
      return position;
    }
    Place last = map == null ? before.getAt() : map.layout.measured(before.getAt());
    return AgentPosition.newBuilder(position)
        .setAt(Points.onFloor(position.getAt(), last.getFloor()))
        .build();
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
            new Timer(
                changesHandled, edit.getTtlMs() > 0 ? now + edit.getTtlMs() : Long.MAX_VALUE));
      }
    }
  }

  /** Applies a change if it is valid, and checks the status that it got. */
  void apply(MapChange change, MapStatus status, long now) {
    String refusal =
        !status.getAccepted() && mayOverflow(change) ? refuse("overflow") : apply(change, now);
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

  /**
   * The contract lets a change be refused if costs could overflow, and leaves open when that is.
   */
  private boolean mayOverflow(MapChange change) {
    try {
      ReferenceMap after = ReferenceMap.after(map(change.getMap()), change);
      return after != null && after.hasHugeCosts();
    } catch (ReferenceMap.Refused refused) {
      return false;
    }
  }

  private String refuse(String reason) {
    changesHandled++;
    return reason;
  }

  /** Follows a status that no event asked for, which must be that of an expiry that is due. */
  void expire(MapStatus status, long now) {
    String id = String.valueOf(status.getChange());
    OVERLAYS_EXPIRE_ON_TIME.require(id.startsWith(EXPIRY), "stray %s", status);
    String name = id.substring(EXPIRY.length());
    Timer timer = timers.get(List.of(status.getMap(), name));
    OVERLAYS_EXPIRE_ON_TIME.require(timer != null && timer.due() <= now, "%s is not due", status);
    MapChange lift =
        EventBuilders.change(
            status.getMap(),
            timers.keySet().stream()
                .filter(key -> timers.get(key).equals(timer))
                .map(key -> EventBuilders.edit(Op.LIFT, key.get(1), null))
                .toArray(Edit[]::new));
    lift.setId(id);
    apply(lift, status, now);
  }

  void checkNothingIsOverdue(long now) {
    timers.forEach(
        (key, timer) ->
            OVERLAYS_EXPIRE_ON_TIME.require(
                timer.due() > now || !map(key.get(0)).named.containsKey(key.get(1)),
                "%s has not expired",
                key));
  }
}
