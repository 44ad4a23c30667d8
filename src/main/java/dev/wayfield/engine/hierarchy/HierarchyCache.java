package dev.wayfield.engine.hierarchy;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.tables.TableCache;
import dev.wayfield.events.internal.HierarchyStanding;
import dev.wayfield.map.Adjacency;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.MapUpdate;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.map.turn.TurnCosts;
import dev.wayfield.routing.hierarchy.CustomizedHierarchy;
import dev.wayfield.routing.hierarchy.HierarchyRouter;
import dev.wayfield.routing.path.WorkMeter;
import dev.wayfield.routing.search.SearchQuery;
import dev.wayfield.routing.search.SearchResult;
import dev.wayfield.state.BufferedStore;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The contraction hierarchies of one planner. A network earns one by the work of its searches.
 * Ticks then order its graph, and it is used from the tick that finishes that. Its memory comes out
 * of the tables' budget.
 */
public final class HierarchyCache {
  /** Searches must have expanded this many times a graph's states before it is ordered. */
  private static final int PRICE_OF_ORDER = 8;

  /** The same for a further network, once the graph has its order. */
  private static final int PRICE_OF_WEIGHTS = 2;

  /** A slice of preparation takes one part in this many of an entry's work. */
  private static final int SLICES_PER_ENTRY = 4;

  /** When this many networks are known, those that are earning start again. */
  private static final int MAX_NETWORKS = 8192;

  private final BufferedStore store;
  private final Function<String, @Nullable MapViews> maps;
  private final TableCache tables;
  private final WorkMeter meter;
  private final HierarchyRouter router = new HierarchyRouter();
  private final Map<String, ContractionOrder> orders = new TreeMap<>();
  private final Map<HierarchyKey, CachedHierarchy> networks = new HashMap<>();

  /** These two are in the order of their keys in the store, which a restore keeps. */
  private final NavigableMap<String, CachedHierarchy> due = new TreeMap<>();

  private final NavigableMap<String, CachedHierarchy> held = new TreeMap<>();

  private long maxBytes;
  private long usedBytes;

  /** Restores the cache from the contents of its store. */
  public HierarchyCache(
      BufferedStore store,
      BufferedStore.Snapshot snapshot,
      Function<String, @Nullable MapViews> maps,
      TableCache tables,
      WorkMeter meter,
      long tableBudgetBytes) {
    this.store = store;
    this.maps = maps;
    this.tables = tables;
    this.meter = meter;
    maxBytes = shareOf(tableBudgetBytes);
    ContractionOrder.restoreAll(store, snapshot).forEach(order -> orders.put(order.name(), order));
    for (CachedHierarchy network : CachedHierarchy.restoreAll(store, snapshot)) {
      if (maps.apply(network.key.map()) != null) {
        file(network);
      } else {
        // The heap had no room for its map. It is kept only to be erased with that.
        networks.put(network.key, network);
      }
    }
    settle();
  }

  /** Named goals still need tables, so a quarter is left to them. */
  private static long shareOf(long tableBudgetBytes) {
    return tableBudgetBytes / 4 * 3;
  }

  public void setBudget(long tableBudgetBytes) {
    if (shareOf(tableBudgetBytes) > maxBytes) {
      dropOrders(ContractionOrder::isUnsuitable);
    }
    maxBytes = shareOf(tableBudgetBytes);
    while (bytesOf(held.values()) > maxBytes) {
      remove(held.lastEntry().getValue());
    }
    settle();
  }

  /** Whether searches on a network go through its hierarchy now. */
  public boolean serves(HierarchyKey key, Network network) {
    CachedHierarchy cached = networks.get(key);
    return cached != null && cached.is(HierarchyStanding.HELD) && HierarchyRouter.canServe(network);
  }

  /** A lightest route by the network's hierarchy, or else by a search, which earns toward one. */
  public SearchResult find(HierarchyKey key, SearchQuery query, Supplier<SearchResult> search) {
    if (serves(key, query.network())) {
      return router.find(use(key, query.states()), query);
    }
    SearchResult result = search.get();
    credit(key, query.states(), result.expanded());
    return result;
  }

  /**
   * A line of a matrix, as {@link HierarchyRouter#weights} gives it, or else by a search, which
   * earns toward a hierarchy. Both count their work on the meter.
   */
  public long[] weights(
      HierarchyKey key,
      StateNetwork states,
      Seeds one,
      List<Seeds> many,
      boolean backwards,
      Supplier<long[]> search) {
    if (serves(key, states.nodes())) {
      return router.weights(use(key, states), states, one, many, backwards, meter::add);
    }
    long before = meter.total();
    long[] weights = search.get();
    credit(key, states, meter.total() - before);
    return weights;
  }

  private void credit(HierarchyKey key, StateNetwork states, long work) {
    ContractionOrder order = orders.get(orderName(key));
    if (!HierarchyRouter.canServe(states) || (order != null && order.isUnsuitable())) {
      return;
    }
    CachedHierarchy cached = networks.get(key);
    if (cached == null) {
      if (networks.size() >= MAX_NETWORKS) {
        removeAll(other -> other.is(HierarchyStanding.EARNING));
      }
      cached = new CachedHierarchy(store, key);
    }
    if (cached.is(HierarchyStanding.EARNING)) {
      long times = order != null && order.isReady() ? PRICE_OF_WEIGHTS : PRICE_OF_ORDER;
      cached.earn(work, times * states.stateCount());
      file(cached);
    }
  }

  private CustomizedHierarchy use(HierarchyKey key, StateNetwork states) {
    CachedHierarchy cached = requireNonNull(networks.get(key));
    cached.setUsed(true);
    return cached.customized(() -> orderOf(cached).hierarchy(states.definedArcs().graph()));
  }

  /** Whether it wants a tick. */
  public boolean isPreparing() {
    return !due.isEmpty();
  }

  /** Does one slice of work for a network that is due, and admits those that need no more. */
  public void onTick(long workPerEntry) {
    if (due.isEmpty()) {
      return;
    }
    CachedHierarchy first = due.firstEntry().getValue();
    ContractionOrder order = orderOrNew(first.key);
    if (!order.isReady() && !order.isUnsuitable()) {
      Adjacency graph = first.key.states(viewOf(first.key)).definedArcs().graph();
      meter.add(order.advance(graph, workPerEntry / SLICES_PER_ENTRY, maxBytes));
    }
    for (CachedHierarchy cached : List.copyOf(due.values())) {
      ContractionOrder its = orders.get(orderName(cached.key));
      if (its != null && its.isUnsuitable()) {
        remove(cached);
      } else if (its != null && its.isReady()) {
        admit(cached);
      }
    }
    settle();
  }

  /**
   * Gives up what a tick that keeps meeting a fault was preparing, so that ticks come to an end.
   */
  public void onFailedTick() {
    if (!due.isEmpty()) {
      CachedHierarchy first = due.firstEntry().getValue();
      remove(first);
      ContractionOrder order = orderOrNew(first.key);
      if (!order.isReady()) {
        order.giveUp();
      }
    }
  }

  /**
   * If there is no room, it takes that of the hierarchies that nobody has used since the last time
   * that there was none. So those in use keep their places, and the cache does not thrash.
   */
  private void admit(CachedHierarchy candidate) {
    List<CachedHierarchy> kept = new ArrayList<>(held.values());
    kept.add(candidate);
    List<CachedHierarchy> evicted = new ArrayList<>();
    for (CachedHierarchy other : held.values()) {
      if (!other.isUsed() && bytesOf(kept) > maxBytes) {
        kept.remove(other);
        evicted.add(other);
      }
    }
    if (bytesOf(kept) > maxBytes) {
      held.values().forEach(other -> other.setUsed(false));
      remove(candidate);
      return;
    }
    evicted.forEach(this::remove);
    due.remove(candidate.storeKey);
    candidate.hold();
    file(candidate);
    tables.dropUnshared(candidate.key.map(), candidate.key::isOf);
  }

  /** Drops the networks whose view an edit has merged into another. */
  public void onMapEdited(String name, MapUpdate update) {
    if (update.movedProfiles()) {
      MapViews map = requireNonNull(maps.apply(name));
      removeAll(cached -> cached.key.map().equals(name) && map.view(cached.key.view()) == null);
      settle();
    }
  }

  /** Drops all of a map that was replaced or removed. */
  public void dropMap(String name) {
    removeAll(cached -> cached.key.map().equals(name));
    dropOrders(order -> order.map().equals(name));
    settle();
  }

  /** How many networks have a hierarchy. */
  public int size() {
    return held.size();
  }

  public long usedBytes() {
    return usedBytes;
  }

  private void file(CachedHierarchy cached) {
    networks.put(cached.key, cached);
    if (!cached.is(HierarchyStanding.EARNING)) {
      (cached.is(HierarchyStanding.DUE) ? due : held).put(cached.storeKey, cached);
    }
  }

  private void removeAll(Predicate<CachedHierarchy> filter) {
    networks.values().stream()
        .filter(filter)
        .sorted(Comparator.comparing(cached -> cached.storeKey))
        .toList()
        .forEach(this::remove);
  }

  private void remove(CachedHierarchy cached) {
    networks.remove(cached.key);
    due.remove(cached.storeKey);
    held.remove(cached.storeKey);
    cached.erase();
  }

  private void dropOrders(Predicate<ContractionOrder> filter) {
    for (ContractionOrder order : orders.values().stream().filter(filter).toList()) {
      orders.remove(order.name());
      order.erase();
    }
  }

  /** Frees what no network needs any more, and takes the rest out of the tables' budget. */
  private void settle() {
    Set<String> needed = new HashSet<>();
    held.values().forEach(cached -> needed.add(orderName(cached.key)));
    if (!due.isEmpty()) {
      needed.add(orderName(due.firstEntry().getValue().key));
    }
    orders.values().stream()
        .filter(order -> !needed.contains(order.name()))
        .forEach(ContractionOrder::release);
    usedBytes = bytesOf(held.values());
    tables.reserve(usedBytes);
  }

  private long bytesOf(Collection<CachedHierarchy> some) {
    List<ContractionOrder> theirs = some.stream().map(this::orderOf).toList();
    return theirs.stream().mapToLong(ContractionOrder::bytesPerNetwork).sum()
        + theirs.stream().distinct().mapToLong(ContractionOrder::sharedBytes).sum();
  }

  private ContractionOrder orderOrNew(HierarchyKey key) {
    return orders.computeIfAbsent(
        orderName(key), name -> new ContractionOrder(store, key.map(), accessOf(key)));
  }

  private ContractionOrder orderOf(CachedHierarchy cached) {
    return requireNonNull(orders.get(orderName(cached.key)));
  }

  private String orderName(HierarchyKey key) {
    return ContractionOrder.name(key.map(), accessOf(key));
  }

  private int accessOf(HierarchyKey key) {
    Layout layout = requireNonNull(maps.apply(key.map())).layout();
    return TurnCosts.hasRules(layout, key.profile())
        ? key.profile().access()
        : ContractionOrder.NODES;
  }

  private LiveMap viewOf(HierarchyKey key) {
    return requireNonNull(requireNonNull(maps.apply(key.map())).view(key.view()));
  }
}
