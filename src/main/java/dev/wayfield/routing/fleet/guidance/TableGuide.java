package dev.wayfield.routing.fleet.guidance;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntMaps;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Steers to one goal by a {@link GoalTable}. If that is evicted, it keeps an excerpt round where it
 * was last asked, so that a fleet whose tables do not fit rebuilds each only every dozen steps.
 */
final class TableGuide implements Guide {
  private static final int EXCERPT_VERTICES = 400;

  private final Guidance owner;
  private final GuidanceGraph graph;
  private final int goal;
  private @Nullable GoalTable table;
  private Int2IntMap excerpt = Int2IntMaps.EMPTY_MAP;
  private long excerptRevision;
  private int lastAsked;

  /** Whether it has been read since its owner last cleared this. */
  boolean used;

  /** What its owner has counted for its table. */
  long countedBytes;

  TableGuide(Guidance owner, GuidanceGraph graph, int goal) {
    this.owner = owner;
    this.graph = graph;
    this.goal = goal;
    lastAsked = goal;
  }

  @Override
  public void choices(int node, Choices choices) {
    int vertex = graph.vertexOf[node];
    int here = vertex == GuidanceGraph.NO_VERTEX ? GoalTable.FAR : distance(vertex);
    if (here == GoalTable.FAR) {
      choices.clear(node, 0);
      return;
    }
    lastAsked = vertex;
    used = true;
    choices.clear(node, vertex == goal ? 0 : graph.lightestFrom(vertex));
    GuidanceGraph.Arcs arcs = graph.leaving;
    for (int slot = arcs.first[vertex], end = arcs.first[vertex + 1]; slot < end; slot++) {
      int next = arcs.farEnd[slot];
      int rest = arcs.weight[slot] == GuidanceGraph.CLOSED ? GoalTable.FAR : distance(next);
      if (rest != GoalTable.FAR) {
        choices.add(graph.nodeOf[next], (long) arcs.weight[slot] + rest - here);
      }
    }
    if (table != null && table.bytes() != countedBytes) {
      owner.count(this, table.bytes());
    }
  }

  @Override
  public boolean isNearer(int node, int than) {
    int vertex = graph.vertexOf[node];
    int other = graph.vertexOf[than];
    return vertex != GuidanceGraph.NO_VERTEX
        && other != GuidanceGraph.NO_VERTEX
        && distance(vertex) < distance(other);
  }

  boolean isOn(GuidanceGraph other) {
    return graph.equals(other);
  }

  /** Drops its table. */
  void evict(boolean keepsExcerpt) {
    excerpt =
        keepsExcerpt && table != null && graph.catchUp() ? excerptOf(table) : Int2IntMaps.EMPTY_MAP;
    excerptRevision = graph.revision();
    table = null;
  }

  private int distance(int vertex) {
    if (table == null) {
      if (excerptRevision == graph.revision() && excerpt.containsKey(vertex)) {
        return excerpt.get(vertex);
      }
      excerpt = Int2IntMaps.EMPTY_MAP;
      table = new GoalTable(graph, goal, owner.queue);
      owner.count(this, table.bytes());
    }
    return table.distance(vertex);
  }

  private Int2IntMap excerptOf(GoalTable whole) {
    var distances = new Int2IntOpenHashMap();
    IntArrayList found = IntArrayList.of(lastAsked);
    distances.put(lastAsked, whole.distance(lastAsked));
    GuidanceGraph.Arcs arcs = graph.leaving;
    for (int i = 0; i < found.size() && found.size() < EXCERPT_VERTICES; i++) {
      int vertex = found.getInt(i);
      for (int slot = arcs.first[vertex]; slot < arcs.first[vertex + 1]; slot++) {
        int next = arcs.farEnd[slot];
        if (arcs.weight[slot] != GuidanceGraph.CLOSED && !distances.containsKey(next)) {
          distances.put(next, whole.distance(next));
          found.add(next);
        }
      }
    }
    return distances;
  }
}
