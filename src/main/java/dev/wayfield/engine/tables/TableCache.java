package dev.wayfield.engine.tables;

import static java.util.Objects.requireNonNull;

import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.MapUpdate;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.map.edit.ViewDelta;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.turn.TurnCosts;
import dev.wayfield.routing.path.WorkMeter;
import dev.wayfield.routing.table.ChaseTable;
import dev.wayfield.routing.table.DistanceTable;
import dev.wayfield.routing.table.TableBuilder;
import dev.wayfield.state.BufferedStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The distance tables of one planner, within a budget of bytes. {@link AdmissionPolicy} says when a
 * goal gets a table, and {@link EvictionPolicy} which tables make room for it. Those decisions are
 * stored. The tables themselves are not: each is built when it is next used.
 */
public final class TableCache {
  private final CachedGoals goals;
  private final Function<String, @Nullable MapViews> maps;
  private final WorkMeter meter;
  private final AllFollowers followers = new AllFollowers();
  private final EvictionPolicy eviction;
  private final TableBuilder builder = new TableBuilder();
  private long budgetBytes;
  private long reservedBytes;
  private long usedBytes;
  private long hits;
  private long misses;
  private long evictions;

  /** Restores the cache from the contents of its store. */
  public TableCache(
      BufferedStore store,
      BufferedStore.Snapshot snapshot,
      Function<String, @Nullable MapViews> maps,
      WorkMeter meter,
      long budgetBytes) {
    this.goals = new CachedGoals(store, snapshot);
    this.maps = maps;
    this.meter = meter;
    this.budgetBytes = budgetBytes;
    eviction = new EvictionPolicy(goals.held(), followers);
    for (CachedGoal goal : goals.held()) {
      // A map that the heap had no room for is missing. Its tables are never built.
      resize(goal, maps.apply(goal.key.map()) == null ? 0 : bytesFor(goal.key));
    }
  }

  /** Counts the agents of one more handler when tables are admitted and evicted. */
  public void addFollowers(TableFollowers more) {
    followers.parts.add(more);
  }

  public void setBudget(long bytes) {
    budgetBytes = bytes;
    shrinkToBudget();
  }

  /** Leaves this much of the budget to hierarchies. */
  public void reserve(long bytes) {
    boolean takesMore = bytes > reservedBytes;
    reservedBytes = bytes;
    if (takesMore) {
      shrinkToBudget();
    }
  }

  /** Records a use of the goal, and says whether it has a table now. */
  public boolean acquire(TableKey key, TableDemand demand) {
    CachedGoal goal = goals.held(key);
    if (goal != null) {
      hits++;
      countRepair(key, goals.changesMissedBy(goal));
      goals.touch(goal);
      return true;
    }
    misses++;
    return AdmissionPolicy.admitsAtOnce(key, demand, followers)
        && admit(goals.earning(key), demand);
  }

  /** Counts the work of a search toward a table for its goal, which may earn the goal one. */
  public void creditSearch(TableKey key, TableDemand demand, long work) {
    if (!AdmissionPolicy.canEarn(key, demand)) {
      return;
    }
    CachedGoal goal = goals.earning(key);
    long buildWork = buildWork(key);
    long credit = AdmissionPolicy.credit(work, buildWork, goals.changesMissedBy(goal));
    goal.state.setWork(goal.state.getWork() + credit);
    if (goal.state.getWork() >= buildWork
        && !admit(goal, new TableDemand(false, demand.trip(), demand.hasHierarchy()))) {
      goals.restartEarning(goal);
    }
    goals.touch(goal);
  }

  public boolean holds(TableKey key) {
    return goals.held(key) != null;
  }

  /**
   * A held goal's tables, up to date. This does not count as a use, and changes no stored state.
   */
  public GoalTables tables(TableKey key) {
    return new GoalTables(held(key).tables(map(key), builder));
  }

  /** A held chase table, aimed at the node of its target. This may move its anchor. */
  public ChaseTable chaseTable(TableKey key, int target) {
    CachedGoal goal = held(key);
    ChaseTable chase = goal.chaseTable(map(key), builder);
    int oldAnchor = goal.state.getAnchor();
    // An edit may have left a cut mesh with fewer nodes.
    boolean hasAnchor =
        oldAnchor != CachedGoal.NO_ANCHOR && oldAnchor < chase.network().nodeCount();
    int anchor = chase.aim(target, hasAnchor ? oldAnchor : target);
    if (anchor != oldAnchor) {
      goal.state.setAnchor(anchor);
      meter.add(buildWork(key));
      goals.touch(goal);
    }
    return chase;
  }

  /** The held tables of a map that are not for chases, least recently used first. */
  public List<TableKey> tablesOf(String map) {
    return heldOn(map).stream().map(goal -> goal.key).filter(key -> !key.isChase()).toList();
  }

  /** Whether so many trips follow a held table that it pays to repair it just to check them. */
  public boolean isShared(TableKey key) {
    return holds(key) && AdmissionPolicy.isShared(followers.count(key));
  }

  /** Counts the work of repairing a table after so many elements have changed. */
  public void countRepair(TableKey key, long changes) {
    if (changes > 0) {
      meter.add(AdmissionPolicy.repairWork(buildWork(key), changes));
    }
  }

  /** Repairs a held table. True if {@code lowered} was told of every node whose weight fell. */
  public boolean repair(TableKey key, IntConsumer lowered) {
    return held(key).repair(map(key), lowered);
  }

  /**
   * Drops the goals that an edit lifted or whose view is gone, and allows for tables that now need
   * more bytes a node.
   */
  public void onMapEdited(String name, MapUpdate update) {
    MapViews map = requireNonNull(maps.apply(name));
    if (!update.names().isEmpty() || update.movedProfiles()) {
      dropAll(name, key -> isGone(key, map));
    }
    if (map.layout() instanceof MeshLayout) {
      update.views().forEach(change -> forgetOldPieces(name, change));
    }
    goals.onChanged(name, update.mostChanged());
    heldOn(name).forEach(goal -> resize(goal, bytesFor(goal.key)));
    shrinkToBudget();
  }

  /** An edit cuts a mesh anew, and gives its pieces other numbers. */
  private void forgetOldPieces(String name, ViewDelta change) {
    if (change.moved() || change.delta().isEmpty()) {
      return;
    }
    Predicate<TableKey> isOfView = key -> key.view() == change.view().viewId();
    dropAll(name, isOfView.and(key -> key.isNodeFrom(change.view().layout().nodeCount())));
    for (CachedGoal goal : heldOn(name)) {
      if (isOfView.test(goal.key)) {
        goal.release(network -> !network.layout().equals(map(goal.key).layout()));
      }
    }
  }

  private static boolean isGone(TableKey key, MapViews map) {
    LiveMap view = map.view(key.view());
    return view == null || (key.isNamed() && view.goal(key.subject()) == null);
  }

  /** Frees the tables of a network that was evicted. They stay held, and are built again. */
  public void release(Network network) {
    goals.held().forEach(goal -> goal.release(network::equals));
  }

  /** Drops the goals of a map that was replaced or removed. */
  public void dropMap(String map) {
    dropAll(map, key -> true);
  }

  /**
   * Of the goals on a network that has got a hierarchy, drops those that no longer deserve a table.
   */
  public void dropUnshared(String map, Predicate<TableKey> isOnNetwork) {
    var demand = new TableDemand(false, true, true);
    dropAll(
        map,
        key ->
            isOnNetwork.test(key)
                && !AdmissionPolicy.canEarn(key, demand)
                && !AdmissionPolicy.admitsAtOnce(key, demand, followers));
  }

  /** Drops a target that nobody chases any more. */
  public void dropChase(String map, String target) {
    String goal = TableKey.ofChase(target);
    dropAll(map, key -> key.goal().equals(goal));
  }

  /** How many tables it holds. */
  public int size() {
    return goals.held().size();
  }

  public long usedBytes() {
    return usedBytes;
  }

  public TableStats stats() {
    return new TableStats(builder.builds(), builder.repairs(), hits, misses, evictions);
  }

  /** False if no room can be made. */
  private boolean admit(CachedGoal goal, TableDemand demand) {
    long bytes = bytesFor(goal.key);
    Optional<List<CachedGoal>> evicted =
        eviction.toAdmit(goal, demand, usedBytes + reservedBytes + bytes - budgetBytes);
    if (evicted.isEmpty()) {
      return false;
    }
    evicted.get().forEach(this::evict);
    goals.grantTable(goal);
    resize(goal, bytes);
    meter.add(buildWork(goal.key));
    return true;
  }

  private void shrinkToBudget() {
    eviction.toFree(usedBytes + reservedBytes - budgetBytes).forEach(this::evict);
  }

  private void evict(CachedGoal goal) {
    evictions++;
    drop(goal);
  }

  private List<CachedGoal> heldOn(String map) {
    return goals.of(map).stream().filter(CachedGoal::isHeld).toList();
  }

  private void dropAll(String map, Predicate<TableKey> filter) {
    goals.of(map).stream().filter(goal -> filter.test(goal.key)).forEach(this::drop);
  }

  private void drop(CachedGoal goal) {
    goals.remove(goal);
    if (goal.isHeld()) {
      resize(goal, 0);
      followers.onEvicted(goal.key);
    }
  }

  private void resize(CachedGoal goal, long bytes) {
    usedBytes += bytes - goal.bytes;
    goal.bytes = bytes;
  }

  private long buildWork(TableKey key) {
    return AdmissionPolicy.buildWork(key.states(map(key))) * key.wholeTableCount();
  }

  private long bytesFor(TableKey key) {
    LiveMap map = map(key);
    TurnCosts turns = key.turns(map);
    return key.tableCount()
        * (turns == null
            ? DistanceTable.expectedBytes(map)
            : DistanceTable.expectedBytes(map, turns));
  }

  private CachedGoal held(TableKey key) {
    return requireNonNull(goals.held(key));
  }

  private LiveMap map(TableKey key) {
    LiveMap view = requireNonNull(requireNonNull(maps.apply(key.map())).view(key.view()));
    return view.cutFor(key.profile(), null);
  }

  /** The followers of all handlers together. */
  private static final class AllFollowers implements TableFollowers {
    final List<TableFollowers> parts = new ArrayList<>();

    @Override
    public int count(TableKey key) {
      int count = 0;
      for (TableFollowers part : parts) {
        count += part.count(key);
      }
      return count;
    }

    @Override
    public void onEvicted(TableKey key) {
      parts.forEach(part -> part.onEvicted(key));
    }
  }
}
