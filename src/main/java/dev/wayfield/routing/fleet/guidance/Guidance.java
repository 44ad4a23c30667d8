package dev.wayfield.routing.fleet.guidance;

import static java.util.Objects.requireNonNull;

import dev.wayfield.map.Layout;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.queue.CalendarQueue;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Gives the members of one fleet their {@linkplain Guide guides}, and keeps the tables behind those
 * within a budget. It is all derived state: no guide's advice depends on what is kept.
 */
public final class Guidance {
  /** With fewer members on their way, lanes would lengthen routes and spare few meetings. */
  private static final int LEAST_CROWD = 8;

  private static final int MOST_NODES_A_MEMBER = 200;

  /** Graphs are kept for this many networks, which is one for each profile and size in use. */
  private static final int MOST_GRAPHS = 16;

  /** What a guide with no table may take, with its excerpt. */
  private static final int GUIDE_BYTES = 10_000;

  private record Key(Network network, boolean crowded) {}

  private record OnGraph(GuidanceGraph graph, Int2ObjectMap<TableGuide> byGoal) {}

  final CalendarQueue queue = new CalendarQueue();

  private final TableAllowance allowance;
  private final Map<Key, OnGraph> graphs = new LinkedHashMap<>(16, 0.75f, true);

  /** The guides that have a table, as the ring of the clock algorithm. */
  private final Deque<TableGuide> resident = new ArrayDeque<>();

  private long bytes;

  public Guidance(long budgetBytes) {
    this(new TableAllowance(budgetBytes));
  }

  Guidance(TableAllowance allowance) {
    this.allowance = allowance;
  }

  /** One that shares a third of the heap with all others like it. */
  public static Guidance forHeap() {
    return new Guidance(TableAllowance.OF_HEAP);
  }

  /** Whether so many members with goals do better in lanes than on their cheapest routes. */
  public static boolean isCrowded(Layout layout, int members) {
    return members >= LEAST_CROWD
        && (long) members * MOST_NODES_A_MEMBER >= Lanes.openNodes(layout);
  }

  /**
   * A guide to a goal, which is valid until the network is next edited.
   *
   * @param network a {@linkplain Network#isLive live} one
   * @param crowded whether it keeps to lanes
   */
  public Guide toward(int goal, Network network, boolean crowded) {
    OnGraph on = graphOf(new Key(network, crowded));
    int vertex = on.graph.vertexOf[goal];
    if (vertex == GuidanceGraph.NO_VERTEX) {
      return new IdleGuide(network);
    }
    TableGuide guide = on.byGoal.get(goal);
    if (guide == null) {
      if (on.byGoal.size() > resident.size() + allowance.total() / GUIDE_BYTES / 4) {
        on.byGoal.values().removeIf(other -> other.countedBytes == 0);
      }
      guide = new TableGuide(this, on.graph, vertex);
      on.byGoal.put(goal, guide);
    }
    return guide;
  }

  /** What its tables take. */
  public long bytes() {
    return bytes;
  }

  /** A guide's table now takes so much. Others are evicted to make room. */
  void count(TableGuide guide, long tableBytes) {
    if (guide.countedBytes == 0) {
      resident.add(guide);
    }
    bytes += tableBytes - guide.countedBytes;
    guide.countedBytes = tableBytes;
    long allowed = allowance.claim(this, bytes);
    while (bytes > allowed && resident.size() > 1) {
      TableGuide oldest = resident.remove();
      if (oldest.used || oldest.equals(guide)) {
        oldest.used = false;
        resident.add(oldest);
      } else {
        evict(oldest, true);
      }
    }
  }

  private void evict(TableGuide guide, boolean keepsExcerpt) {
    bytes -= guide.countedBytes;
    guide.countedBytes = 0;
    guide.evict(keepsExcerpt);
  }

  private OnGraph graphOf(Key key) {
    OnGraph on = graphs.get(key);
    if (on != null && on.graph.catchUp()) {
      return on;
    }
    if (on != null || graphs.size() == MOST_GRAPHS) {
      drop(on != null ? key : graphs.keySet().iterator().next());
    }
    Layout layout = key.network.layout();
    var graph =
        new GuidanceGraph(
            key.network, key.crowded ? Lanes.of(layout) : Lanes.none(key.network.bare()));
    on = new OnGraph(graph, new Int2ObjectOpenHashMap<>());
    graphs.put(key, on);
    return on;
  }

  private void drop(Key key) {
    GuidanceGraph graph = requireNonNull(graphs.remove(key)).graph;
    resident.stream().filter(guide -> guide.isOn(graph)).forEach(guide -> evict(guide, false));
    resident.removeIf(guide -> guide.isOn(graph));
  }
}
