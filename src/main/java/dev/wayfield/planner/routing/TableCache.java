package dev.wayfield.planner.routing;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.internal.StoredTable;
import dev.wayfield.events.internal.TableStanding;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.map.LiveMap;
import dev.wayfield.planner.store.Ledger;
import dev.wayfield.search.Algorithm;
import dev.wayfield.table.ChaseTable;
import dev.wayfield.table.DistanceTable;
import dev.wayfield.table.TableBuilder;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides which goals have a table, within a budget of bytes. The decision is stored; the tables
 * are built when they are next used.
 *
 * <p>A goal earns a table once the searches for it would have paid for one, so building never costs
 * more than the searching did. Named goals, and goals that several trips share, get one at once.
 * {@link Victims} says which tables make room.
 */
public final class TableCache {
  /** The trips that head for each goal. */
  public interface Followers {
    int count(TableKey key);

    /** The goal's table is gone. */
    void onEvicted(TableKey key);
  }

  private static final VersionedCodec<StoredTable> CODEC = new VersionedCodec<>(new StoredTable());
  private static final int MAX_EARNING = 8192;
  private static final int TRIPS_THAT_SHARE = 4;

  /** A request costs more than its search, so no goal needs more than this many to earn a table. */
  private static final int MAX_SEARCHES_TO_EARN = 64;

  /** The least that a table costs, however small its map. */
  private static final int TABLE_OVERHEAD_WORK = 32;

  private final Ledger ledger;
  private final Function<String, @Nullable LiveMap> maps;
  private final Followers followers;
  private final Victims victims;
  private final WorkMeter meter;
  private final TableBuilder builder = new TableBuilder();

  // Both are in order of last use.
  private final Map<TableKey, CachedGoal> held = new LinkedHashMap<>();
  private final Map<TableKey, CachedGoal> earning = new LinkedHashMap<>();

  private long budgetBytes;
  private long usedBytes;
  private long uses;

  // For metrics alone: they are not stored, and decide nothing.
  private long hits;
  private long misses;
  private long evictions;

  public TableCache(
      Ledger ledger,
      Function<String, @Nullable LiveMap> maps,
      Followers followers,
      WorkMeter meter) {
    this.ledger = ledger;
    this.maps = maps;
    this.followers = followers;
    this.meter = meter;
    victims = new Victims(held.values(), followers);
  }

  public void restore(Ledger.Contents contents, long budget) {
    budgetBytes = budget;
    contents.under(CachedGoal.PREFIX, CODEC).values().stream()
        .map(CachedGoal::new)
        .sorted(Comparator.comparingLong(goal -> goal.state.getLastUsed()))
        .forEach(
            goal -> {
              uses = goal.state.getLastUsed();
              shelf(goal).put(goal.key, goal);
              if (goal.isHeld()) {
                goal.bytes = bytesFor(goal.key);
                usedBytes += goal.bytes;
              }
            });
  }

  public void setBudget(long bytes) {
    budgetBytes = bytes;
    shrinkToBudget();
  }

  public boolean holds(TableKey key) {
    return held.containsKey(key);
  }

  /** A held table, up to date. Looking changes no stored state. */
  public DistanceTable table(TableKey key) {
    return requireNonNull(held.get(key)).table(map(key), builder);
  }

  /** The held tables of a map that are not for chases. */
  public List<TableKey> tablesOf(String map) {
    return held.keySet().stream().filter(key -> key.map().equals(map) && !key.isChase()).toList();
  }

  /** Repairs a held table, and says whether {@code rewritten} heard of every weight that fell. */
  public boolean repair(TableKey key, IntConsumer rewritten) {
    return requireNonNull(held.get(key)).repair(map(key), rewritten);
  }

  /** Repairs the tables of a map's named goals, so that no request waits for that. */
  public void keepWarm(String map) {
    tablesOf(map).stream().filter(TableKey::isNamed).forEach(key -> repair(key, node -> {}));
  }

  /** Notes a use of the goal, and says whether it has a table. */
  boolean use(TableKey key, Wish wish) {
    CachedGoal goal = held.get(key);
    if (goal != null) {
      hits++;
      touch(goal);
      return true;
    }
    misses++;
    boolean demanded = wish.algorithm() == Algorithm.TABLE;
    boolean shared = wish.request().getFollow() && followers.count(key) + 1 >= TRIPS_THAT_SHARE;
    return (demanded || shared || key.isNamed()) && admit(earningGoal(key), wish, demanded);
  }

  /** Counts a search toward the goal's table. */
  void charge(TableKey key, Wish wish, long work) {
    CachedGoal goal = earningGoal(key);
    long price = price(key);
    goal.state.setWork(goal.state.getWork() + Math.max(work, 1 + price / MAX_SEARCHES_TO_EARN));
    if (goal.state.getWork() >= price && !admit(goal, wish, false)) {
      goal.state.setWork(0);
      goal.state.setEarningSince(uses + 1);
    }
    touch(goal);
    if (earning.size() > MAX_EARNING) {
      drop(earning.values().iterator().next());
    }
  }

  /** A held chase table, aimed at the target. This may move its anchor. */
  ChaseTable chase(TableKey key, int target) {
    CachedGoal goal = requireNonNull(held.get(key));
    ChaseTable chase = goal.chase(map(key), builder);
    int stored = goal.state.getAnchor();
    int anchor = chase.aim(target, stored == CachedGoal.NO_ANCHOR ? target : stored);
    if (anchor != stored) {
      goal.state.setAnchor(anchor);
      meter.add(price(key));
      touch(goal);
    }
    return chase;
  }

  /** Follows an edit of a map, after which its tables may be wider, or a named goal gone. */
  public void onEdited(String map, boolean goalsChanged) {
    LiveMap live = requireNonNull(maps.apply(map));
    if (goalsChanged) {
      dropAll(key -> key.map().equals(map) && key.isNamed() && live.goal(key.subject()) == null);
    }
    long bytes = -1;
    for (CachedGoal goal : held.values()) {
      if (goal.key.map().equals(map)) {
        bytes = bytes < 0 ? DistanceTable.expectedBytes(live) : bytes;
        usedBytes -= goal.bytes;
        goal.bytes = bytes * arrays(goal.key);
        usedBytes += goal.bytes;
      }
    }
    shrinkToBudget();
  }

  /** Forgets the goals of a map that was replaced or removed. */
  public void onReplaced(String map) {
    dropAll(key -> key.map().equals(map));
  }

  /** Forgets a target that nobody chases any more. */
  public void onChaseOver(String map, String target) {
    String goal = TableKey.ofChase(target);
    dropAll(key -> key.goal().equals(goal) && key.map().equals(map));
  }

  public int count() {
    return held.size();
  }

  public long usedBytes() {
    return usedBytes;
  }

  public long hits() {
    return hits;
  }

  public long misses() {
    return misses;
  }

  /** How many tables were dropped to make room. */
  public long evictions() {
    return evictions;
  }

  public TableBuilder builder() {
    return builder;
  }

  private boolean admit(CachedGoal goal, Wish wish, boolean demanded) {
    long bytes = bytesFor(goal.key);
    int wanted = followers.count(goal.key) + (wish.request().getFollow() ? 1 : 0);
    List<CachedGoal> displaced =
        victims.toAdmit(goal, wanted, demanded, usedBytes + bytes - budgetBytes);
    if (displaced == null) {
      return false;
    }
    displaced.forEach(this::evict);
    earning.remove(goal.key);
    goal.state.setStanding(TableStanding.HELD);
    goal.bytes = bytes;
    usedBytes += bytes;
    meter.add(price(goal.key));
    touch(goal);
    return true;
  }

  private void shrinkToBudget() {
    victims.toFree(usedBytes - budgetBytes).forEach(this::evict);
  }

  private CachedGoal earningGoal(TableKey key) {
    CachedGoal goal = earning.get(key);
    return goal != null ? goal : CachedGoal.earning(key, uses + 1);
  }

  private void touch(CachedGoal goal) {
    goal.state.setLastUsed(++uses);
    shelf(goal).remove(goal.key);
    shelf(goal).put(goal.key, goal);
    ledger.put(goal.storeKey, CODEC.encode(goal.state));
  }

  private void dropAll(Predicate<TableKey> doomed) {
    for (Map<TableKey, CachedGoal> shelf : List.of(held, earning)) {
      shelf.values().stream().filter(goal -> doomed.test(goal.key)).toList().forEach(this::drop);
    }
  }

  private void evict(CachedGoal goal) {
    evictions++;
    drop(goal);
  }

  private void drop(CachedGoal goal) {
    shelf(goal).remove(goal.key);
    ledger.delete(goal.storeKey);
    if (goal.isHeld()) {
      usedBytes -= goal.bytes;
      followers.onEvicted(goal.key);
    }
  }

  private Map<TableKey, CachedGoal> shelf(CachedGoal goal) {
    return goal.isHeld() ? held : earning;
  }

  private long price(TableKey key) {
    return TABLE_OVERHEAD_WORK + DistanceTable.expectedWork(map(key).network(key.profile()));
  }

  private long bytesFor(TableKey key) {
    return DistanceTable.expectedBytes(map(key)) * arrays(key);
  }

  private static int arrays(TableKey key) {
    return key.isChase() ? 2 : 1;
  }

  private LiveMap map(TableKey key) {
    return requireNonNull(maps.apply(key.map()));
  }
}
