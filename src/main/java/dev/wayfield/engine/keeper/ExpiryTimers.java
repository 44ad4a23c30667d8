package dev.wayfield.engine.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wayfield.engine.limits.Limits;
import dev.wayfield.events.Edit;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Op;
import dev.wayfield.events.internal.KeeperTimer;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.state.BufferedStore;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * The timers of overlays and goals. Each is kept until a change lifts or replaces its overlay or
 * goal.
 */
final class ExpiryTimers {
  static final String ID_PREFIX = "expiry:";

  private static final String PREFIX = "timer/";

  /** An upper bound on a LIFT's encoded size, without its name. */
  private static final int LIFT_BYTES = 32;

  private static final VersionedCodec<KeeperTimer> CODEC = new VersionedCodec<>(new KeeperTimer());

  private final BufferedStore store;
  private final NavigableMap<String, KeeperTimer> byKey = new TreeMap<>();
  private final NavigableSet<KeeperTimer> running =
      new TreeSet<>(
          Comparator.comparingLong(KeeperTimer::getDeadline)
              .thenComparingLong(KeeperTimer::getVersion)
              .thenComparing(KeeperTimer::getName));

  ExpiryTimers(BufferedStore store, BufferedStore.Snapshot snapshot) {
    this.store = store;
    snapshot.under(PREFIX, CODEC).values().forEach(this::index);
  }

  /** Starts and stops the timers that an accepted change affects. */
  void track(MapChange change, long version, long now) {
    String mapKey = mapKey(change.getMap());
    if (change.getRemove()) {
      byKey.tailMap(mapKey).keySet().stream()
          .takeWhile(key -> key.startsWith(mapKey))
          .toList()
          .forEach(this::remove);
    }
    for (Edit edit : change.getEdits()) {
      String name = edit.getName();
      if (name == null) {
        continue;
      }
      KeeperTimer earlier = byKey.get(mapKey + name);
      if (earlier != null && !missesVersion(edit, earlier)) {
        remove(mapKey + name);
      }
      if (edit.getOp() != Op.LIFT && edit.getTtlMs() > 0) {
        long deadline = now + Math.min(edit.getTtlMs(), Long.MAX_VALUE - now);
        save(new KeeperTimer(change.getMap(), name, version, deadline, false));
      }
    }
  }

  long nextDeadline() {
    return running.isEmpty() ? Long.MAX_VALUE : running.first().getDeadline();
  }

  /**
   * Fires the first timer if it is due, and all due timers that the same change started. They
   * become one change, so that a trip gets one push.
   */
  Optional<MapChange> fireNext(long now) {
    if (nextDeadline() > now) {
      return Optional.empty();
    }
    KeeperTimer first = running.first();
    List<Edit> lifts = new ArrayList<>();
    int bytes = 0;
    for (Iterator<KeeperTimer> timers = running.iterator(); timers.hasNext(); ) {
      KeeperTimer timer = timers.next();
      bytes += LIFT_BYTES + timer.getName().getBytes(UTF_8).length;
      if (timer.getDeadline() != first.getDeadline()
          || timer.getVersion() != first.getVersion()
          || bytes > Limits.MAX_PAYLOAD_BYTES) {
        break;
      }
      timers.remove();
      timer.setFired(true);
      save(timer);
      lifts.add(
          Edit.newBuilder()
              .setOp(Op.LIFT)
              .setName(timer.getName())
              .setIfVersion(timer.getVersion())
              .build());
    }
    return Optional.of(
        MapChange.newBuilder()
            .setMap(first.getMap())
            .setId(ID_PREFIX + first.getName())
            .setTime(now)
            .setEdits(lifts)
            .build());
  }

  /** Whether a change has the form of those that {@link #fireNext} gives. */
  static boolean isExpiry(MapChange change) {
    return change.getId() != null
        && change.getId().startsWith(ID_PREFIX)
        && change.getDefine() == null
        && change.getProfiles().isEmpty()
        && change.getEdits().stream()
            .allMatch(edit -> edit.getOp() == Op.LIFT && edit.getArea() == null);
  }

  /** Keeps these maps' timers from firing until the next restore. */
  void suspend(Predicate<String> maps) {
    running.removeIf(timer -> maps.test(timer.getMap()));
  }

  /** Lets each fired timer fire again if its LIFT has not been read back. */
  void rearm() {
    running.addAll(byKey.values());
  }

  private static boolean missesVersion(Edit edit, KeeperTimer timer) {
    return edit.getOp() == Op.LIFT
        && edit.getIfVersion() > 0
        && edit.getIfVersion() != timer.getVersion();
  }

  private void save(KeeperTimer timer) {
    store.put(PREFIX + index(timer), CODEC.encode(timer));
  }

  private String index(KeeperTimer timer) {
    String key = mapKey(timer.getMap()) + timer.getName();
    byKey.put(key, timer);
    if (!timer.getFired()) {
      running.add(timer);
    }
    return key;
  }

  private void remove(String key) {
    running.remove(byKey.remove(key));
    store.delete(PREFIX + key);
  }

  /** The length keeps names apart whatever characters they hold. */
  private static String mapKey(String map) {
    return map.length() + "/" + map + "/";
  }
}
