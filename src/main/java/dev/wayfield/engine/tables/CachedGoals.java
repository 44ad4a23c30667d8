package dev.wayfield.engine.tables;

import dev.wayfield.events.internal.StoredTable;
import dev.wayfield.events.internal.TableStanding;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.PackedNumbers;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The logical state of the table cache: which goals hold a table, and which are earning one. Each
 * kind is kept in order of last use, and every change is stored.
 */
final class CachedGoals {
  private static final VersionedCodec<StoredTable> CODEC = new VersionedCodec<>(new StoredTable());
  private static final int MAX_EARNING = 8192;

  private static final String CHANGES = "table-changes/";

  /** The goals of one map, and how many of its elements have changed since it got its first. */
  private static final class OnMap {
    final Set<CachedGoal> goals = new LinkedHashSet<>();
    long changes;
  }

  private final BufferedStore store;
  private final Map<String, OnMap> byMap = new HashMap<>();
  private final Map<TableKey, CachedGoal> held = new LinkedHashMap<>();
  private final Map<TableKey, CachedGoal> earning = new LinkedHashMap<>();

  /** The number of uses so far, which serves as the cache's clock. */
  private long uses;

  CachedGoals(BufferedStore store, BufferedStore.Snapshot snapshot) {
    this.store = store;
    List<StoredTable> stored = new ArrayList<>(snapshot.under(CachedGoal.PREFIX, CODEC).values());
    stored.sort(Comparator.comparingLong(StoredTable::getLastUsed));
    for (StoredTable state : stored) {
      var goal = new CachedGoal(state);
      groupOf(goal).put(goal.key, goal);
      onMap(goal.key.map()).goals.add(goal);
      uses = state.getLastUsed();
    }
    snapshot
        .under(CHANGES)
        .forEach((map, count) -> onMap(map).changes = PackedNumbers.toLong(count));
  }

  /** A live view of the goals that hold a table, least recently used first. */
  Collection<CachedGoal> held() {
    return held.values();
  }

  /** Null if the goal holds no table. */
  @Nullable CachedGoal held(TableKey key) {
    return held.get(key);
  }

  /** A goal that holds no table. A new one is not kept until it is {@linkplain #touch touched}. */
  CachedGoal earning(TableKey key) {
    CachedGoal goal = earning.get(key);
    return goal != null ? goal : CachedGoal.earning(key, uses + 1, changesOf(key.map()));
  }

  /** The goals of a map that hold or are earning a table, least recently used first. */
  List<CachedGoal> of(String map) {
    OnMap onMap = byMap.get(map);
    return onMap == null ? List.of() : List.copyOf(onMap.goals);
  }

  /** Counts the elements that an edit changed. */
  void onChanged(String map, int elements) {
    OnMap onMap = byMap.get(map);
    if (onMap != null && elements > 0) {
      onMap.changes += elements;
      store.put(CHANGES + map, PackedNumbers.ofLong(onMap.changes));
    }
  }

  /** How many elements of its map have changed since the goal was last used. */
  long changesMissedBy(CachedGoal goal) {
    return changesOf(goal.key.map()) - goal.state.getChangesSeen();
  }

  /** Records a use of the goal, and stores its state. */
  void touch(CachedGoal goal) {
    OnMap onMap = onMap(goal.key.map());
    onMap.goals.remove(goal);
    onMap.goals.add(goal);
    goal.state.setChangesSeen(onMap.changes);
    goal.state.setLastUsed(++uses);
    groupOf(goal).remove(goal.key);
    groupOf(goal).put(goal.key, goal);
    store.put(goal.storeKey, CODEC.encode(goal.state));
    if (earning.size() > MAX_EARNING) {
      remove(earning.values().iterator().next());
    }
  }

  void grantTable(CachedGoal goal) {
    earning.remove(goal.key);
    goal.state.setStanding(TableStanding.HELD);
    touch(goal);
  }

  /** Takes back the work credited to a goal for whose table there was no room. */
  void restartEarning(CachedGoal goal) {
    goal.state.setWork(0);
    goal.state.setEarningSince(uses + 1);
  }

  void remove(CachedGoal goal) {
    groupOf(goal).remove(goal.key);
    store.delete(goal.storeKey);
    OnMap onMap = onMap(goal.key.map());
    onMap.goals.remove(goal);
    if (onMap.goals.isEmpty()) {
      byMap.remove(goal.key.map());
      if (onMap.changes > 0) {
        store.delete(CHANGES + goal.key.map());
      }
    }
  }

  private long changesOf(String map) {
    OnMap onMap = byMap.get(map);
    return onMap == null ? 0 : onMap.changes;
  }

  private OnMap onMap(String map) {
    return byMap.computeIfAbsent(map, unused -> new OnMap());
  }

  private Map<TableKey, CachedGoal> groupOf(CachedGoal goal) {
    return goal.isHeld() ? held : earning;
  }
}
