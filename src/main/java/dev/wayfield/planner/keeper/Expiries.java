package dev.wayfield.planner.keeper;

import dev.wayfield.events.Edit;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Op;
import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.events.internal.KeeperTimer;
import dev.wayfield.planner.store.Ledger;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/** The timers of overlays and goals. One is kept until a change lifts or replaces what it times. */
final class Expiries {
  static final String ID_PREFIX = "expiry:";

  private static final String PREFIX = "timer/";
  private static final AvroCodec<KeeperTimer> CODEC = new AvroCodec<>(new KeeperTimer());

  private final Ledger ledger;
  private final NavigableMap<String, KeeperTimer> byKey = new TreeMap<>();
  private final NavigableSet<KeeperTimer> running =
      new TreeSet<>(
          Comparator.comparingLong(KeeperTimer::getDeadline)
              .thenComparingLong(KeeperTimer::getVersion)
              .thenComparing(KeeperTimer::getName));

  Expiries(Ledger ledger, Ledger.Contents contents) {
    this.ledger = ledger;
    contents.under(PREFIX).values().forEach(stored -> index(CODEC.decode(stored)));
  }

  /** Follows an accepted change. */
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
      if (earlier != null && !spares(edit, earlier)) {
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

  /** Fires the first timer if it is due, and returns its LIFT. */
  Optional<MapChange> fireNext(long now) {
    if (nextDeadline() > now) {
      return Optional.empty();
    }
    KeeperTimer timer = running.first();
    running.remove(timer);
    timer.setFired(true);
    save(timer);
    var lift = new Edit(Op.LIFT, null, 1.0, timer.getName(), 0L, timer.getVersion());
    return Optional.of(
        new MapChange(
            timer.getMap(), ID_PREFIX + timer.getName(), now, null, List.of(lift), false, null));
  }

  /** Lets the timers fire again whose LIFT has not come back. */
  void rearm() {
    running.addAll(byKey.values());
  }

  private static boolean spares(Edit edit, KeeperTimer timer) {
    return edit.getOp() == Op.LIFT
        && edit.getIfVersion() > 0
        && edit.getIfVersion() != timer.getVersion();
  }

  private void save(KeeperTimer timer) {
    ledger.put(PREFIX + index(timer), CODEC.encode(timer));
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
    ledger.delete(PREFIX + key);
  }

  /** The length keeps names apart whatever characters they hold. */
  private static String mapKey(String map) {
    return map.length() + "/" + map + "/";
  }
}
