package dev.wayfield.engine.tables;

import dev.wayfield.events.internal.StoredTable;
import dev.wayfield.events.internal.TableStanding;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.state.BufferedStore;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The logical state of the table cache: which goals hold a table, and which are earning one. Each
 * kind is kept in order of last use, and every change is stored.
 */
final class CachedGoals {
  private static final VersionedCodec<StoredTable> CODEC = new VersionedCodec<>(new StoredTable());
  private static final int MAX_EARNING = 8192;

  private final BufferedStore store;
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
      uses = state.getLastUsed();
    }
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
    return goal != null ? goal : CachedGoal.earning(key, uses + 1);
  }

  List<CachedGoal> matching(Predicate<TableKey> filter) {
    return Stream.concat(held.values().stream(), earning.values().stream())
        .filter(goal -> filter.test(goal.key))
        .toList();
  }

  /** Records a use of the goal, and stores its state. */
  void touch(CachedGoal goal) {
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
  }

  private Map<TableKey, CachedGoal> groupOf(CachedGoal goal) {
    return goal.isHeld() ? held : earning;
  }
}
