package dev.wayfield.engine.trips;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.RecordCopies;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.map.Floors;
import dev.wayfield.map.Layout;
import dev.wayfield.state.BufferedStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The agents being chased: where each is, and who chases it. One with no chaser is forgotten. */
final class ChaseTargets {
  private static final String PREFIX = "target/";
  private static final VersionedCodec<AgentPosition> CODEC =
      new VersionedCodec<>(new AgentPosition());

  private static final class Target {
    final SortedSet<TrackedTrip> chasers = new TreeSet<>(TrackedTrip.BY_TICKET);
    @Nullable AgentPosition position;
  }

  private final BufferedStore store;
  private final Map<String, Target> byKey = new HashMap<>();

  ChaseTargets(BufferedStore store) {
    this.store = store;
  }

  /** Call it once the chasers are added. */
  void restore(BufferedStore.Snapshot snapshot) {
    byKey.forEach((key, target) -> target.position = snapshot.get(key, CODEC));
  }

  /**
   * Adds a chaser. The position that the intake has {@code seen} is used only if none is known
   * here.
   */
  void add(TrackedTrip chaser, @Nullable AgentPosition seen) {
    Target target = byKey.computeIfAbsent(key(chaser), unused -> new Target());
    target.chasers.add(chaser);
    if (target.position == null && seen != null) {
      target.position = seen;
      store.put(key(chaser), CODEC.encode(seen));
    }
  }

  void remove(TrackedTrip chaser) {
    Target target = requireNonNull(byKey.get(key(chaser)));
    target.chasers.remove(chaser);
    if (target.chasers.isEmpty()) {
      byKey.remove(key(chaser));
      store.delete(key(chaser));
    }
  }

  boolean isChased(String map, String agent) {
    return byKey.containsKey(key(map, agent));
  }

  /** Stores a target's position, and gives its chasers on one map in ticket order. */
  List<TrackedTrip> move(String map, AgentPosition position, @Nullable Layout layout) {
    String key = key(map, position.getAgent());
    Target target = byKey.get(key);
    if (target == null) {
      return List.of();
    }
    target.position = withFloor(position, target.position, layout);
    store.put(key, CODEC.encode(target.position));
    return List.copyOf(target.chasers);
  }

  /** A target that names no floor stays on its own. */
  private static AgentPosition withFloor(
      AgentPosition position, @Nullable AgentPosition before, @Nullable Layout layout) {
    if (before == null
        || position.getAt() == null
        || !Objects.equals(before.getMap(), position.getMap())) {
      return position;
    }
    AgentPosition placed = RecordCopies.shallowCopy(position, new AgentPosition());
    placed.setAt(Floors.after(before.getAt(), position.getAt(), layout));
    return placed;
  }

  /** Null if the trip is no chase, or its target was never seen. */
  @Nullable AgentPosition positionOf(TrackedTrip trip) {
    Target target = trip.isChase() ? byKey.get(key(trip)) : null;
    return target == null ? null : target.position;
  }

  /** Null unless the trip is a chase, and its target is known to be on its map. */
  @Nullable Place placeOf(TrackedTrip trip) {
    AgentPosition position = positionOf(trip);
    return position == null || position.getGone() || !trip.map().equals(position.getMap())
        ? null
        : position.getAt();
  }

  private static String key(TrackedTrip chaser) {
    return key(chaser.map(), requireNonNull(chaser.request().getChase()));
  }

  private static String key(String map, String agent) {
    return PREFIX + map.length() + "/" + map + "/" + agent;
  }
}
