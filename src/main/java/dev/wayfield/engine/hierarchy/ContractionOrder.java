package dev.wayfield.engine.hierarchy;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.internal.OrderStanding;
import dev.wayfield.events.internal.StoredOrder;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.map.Adjacency;
import dev.wayfield.routing.hierarchy.ContractionHierarchy;
import dev.wayfield.routing.hierarchy.CustomizedHierarchy;
import dev.wayfield.routing.hierarchy.NestedDissection;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.PackedNumbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * The stored order of one graph's states, and the hierarchy that follows from it. All networks
 * whose states have the same arcs share it.
 */
final class ContractionOrder {
  /** Stands for the access if the states are the nodes, which is so for all without turn rules. */
  static final int NODES = -1;

  private static final String PREFIX = "order/";
  private static final String PAGES = "order-page/";
  private static final int PAGE_STATES = 4096;
  private static final VersionedCodec<StoredOrder> CODEC = new VersionedCodec<>(new StoredOrder());

  /** Taking the chains out of a graph, or contracting it, counts as this much for each state. */
  private static final int WORK_PER_STATE = 4;

  private final BufferedStore store;
  private final StoredOrder state;
  private final String name;
  private int[] order = {};
  private @Nullable NestedDissection dissection;
  private @Nullable ContractionHierarchy hierarchy;

  private ContractionOrder(BufferedStore store, StoredOrder state) {
    this.store = store;
    this.state = state;
    name = name(state.getMap(), state.getAccess());
  }

  /** One that has not been begun, and is not stored until it is. */
  ContractionOrder(BufferedStore store, String map, int access) {
    this(store, new StoredOrder(map, access, OrderStanding.DISSECTING, List.of(), 0, 0, 0));
  }

  static List<ContractionOrder> restoreAll(BufferedStore store, BufferedStore.Snapshot snapshot) {
    List<ContractionOrder> all = new ArrayList<>();
    for (StoredOrder state : snapshot.under(PREFIX, CODEC).values()) {
      var restored = new ContractionOrder(store, state);
      restored.order = new int[restored.isUnsuitable() ? 0 : state.getStates()];
      for (int page = 0; page * PAGE_STATES < restored.order.length; page++) {
        int[] part = PackedNumbers.toInts(requireNonNull(snapshot.get(restored.pageKey(page))));
        System.arraycopy(part, 0, restored.order, page * PAGE_STATES, part.length);
      }
      all.add(restored);
    }
    return all;
  }

  static String name(String map, int access) {
    return access + "/" + map;
  }

  String name() {
    return name;
  }

  String map() {
    return state.getMap();
  }

  boolean isReady() {
    return state.getStanding() == OrderStanding.READY;
  }

  boolean isUnsuitable() {
    return state.getStanding() == OrderStanding.UNSUITABLE;
  }

  /** The memory of its hierarchy, which has about an edge for each state at the least. */
  long sharedBytes() {
    return ContractionHierarchy.bytes(state.getStates(), state.getArcs(), edges());
  }

  /** The memory that each network adds to that. */
  long bytesPerNetwork() {
    return CustomizedHierarchy.bytes(state.getStates(), state.getArcs(), edges());
  }

  private int edges() {
    return isReady() ? state.getEdges() : state.getStates();
  }

  /**
   * Does the next slice of its preparation.
   *
   * @param maxBytes a hierarchy that would take more with one network is unsuitable
   * @return the work done
   */
  long advance(Adjacency graph, long work, long maxBytes) {
    state.setStates(graph.nodeCount());
    state.setArcs(graph.arcCount());
    long done = (long) WORK_PER_STATE * graph.nodeCount();
    if (sharedBytes() + bytesPerNetwork() > maxBytes) {
      giveUp();
      return 0;
    }
    if (order.length == 0) {
      dissection = NestedDissection.start(graph);
      order = dissection.order();
      storePages(0, order.length);
      storeProgress(dissection);
    } else if (state.getCells().isEmpty()) {
      contract(graph, maxBytes);
    } else {
      done = dissect(graph, work);
    }
    return done;
  }

  private long dissect(Adjacency graph, long work) {
    if (dissection == null) {
      int[] cells = state.getCells().stream().mapToInt(Integer::intValue).toArray();
      dissection = NestedDissection.resume(graph, order, cells);
    }
    // It works from the end of the order to the start, so the ranges of one slice are adjacent.
    var changed = new IntSummaryStatistics();
    long done =
        dissection.advance(
            work,
            (from, to) -> {
              changed.accept(from);
              changed.accept(to);
            });
    if (dissection.hasFailed()) {
      giveUp();
    } else {
      storePages(changed.getMin(), changed.getMax());
      storeProgress(dissection);
    }
    return done;
  }

  private void contract(Adjacency graph, long maxBytes) {
    long perEdge = ContractionHierarchy.bytes(0, 0, 1) + CustomizedHierarchy.bytes(0, 0, 1);
    long maxEdges = edges() + (maxBytes - sharedBytes() - bytesPerNetwork()) / perEdge;
    dissection = null;
    hierarchy = ContractionHierarchy.ifWorthwhile(graph, order, maxEdges);
    if (hierarchy == null) {
      giveUp();
    } else {
      state.setStanding(OrderStanding.READY);
      state.setEdges(hierarchy.edgeCount());
      storeState();
    }
  }

  /** Marks the graph as unsuitable, so that it is not tried again. */
  void giveUp() {
    erase();
    state.setStanding(OrderStanding.UNSUITABLE);
    state.setCells(List.of());
    storeState();
  }

  /** That of a ready order. After a restore it is contracted again, which takes linear time. */
  ContractionHierarchy hierarchy(Adjacency graph) {
    if (hierarchy == null) {
      hierarchy = ContractionHierarchy.of(graph, order);
    }
    return hierarchy;
  }

  /** Frees all that can be derived from what is stored. */
  void release() {
    dissection = null;
    hierarchy = null;
  }

  void erase() {
    for (int page = 0; page * PAGE_STATES < order.length; page++) {
      store.delete(pageKey(page));
    }
    store.delete(PREFIX + name);
    order = new int[0];
    release();
  }

  private void storeProgress(NestedDissection progress) {
    state.setCells(Arrays.stream(progress.cells()).boxed().toList());
    storeState();
  }

  private void storeState() {
    store.put(PREFIX + name, CODEC.encode(state));
  }

  private void storePages(int from, int to) {
    for (int page = from / PAGE_STATES; page * PAGE_STATES < to; page++) {
      int[] part = ArrayUtils.subarray(order, page * PAGE_STATES, (page + 1) * PAGE_STATES);
      store.put(pageKey(page), PackedNumbers.ofInts(part));
    }
  }

  private String pageKey(int page) {
    return PAGES + page + "/" + name;
  }
}
