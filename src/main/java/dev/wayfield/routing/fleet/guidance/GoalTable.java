package dev.wayfield.routing.fleet.guidance;

import dev.wayfield.routing.queue.CalendarQueue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Each vertex's distance to one goal on a {@link GuidanceGraph}. It is searched backwards from the
 * goal only as far as it is read, and repaired after an edit. What is read never depends on that
 * history.
 *
 * <p>Entries up to {@link #radius} are exact. Any other is the least over the arcs to exact
 * entries, so the search can resume from the entries alone, and keeps no queue.
 */
final class GoalTable {
  static final int FAR = Integer.MAX_VALUE;

  /** Resuming scans the whole table, so a search goes this much further than it must. */
  private static final int MARGIN = 24 * GuidanceGraph.STEP;

  private static final int MOST_IN_TWO_BYTES = Character.MAX_VALUE - 1;

  private final GuidanceGraph graph;
  private final int goal;
  private final CalendarQueue queue;

  // An entry holds its distance plus one, and 0 for none. Only one of the arrays is in use.
  private char[] narrow;
  private int @Nullable [] wide;

  private int radius = -1;
  private long revision;

  /**
   * @param queue scratch memory, which tables may share
   */
  GoalTable(GuidanceGraph graph, int goal, CalendarQueue queue) {
    this.graph = graph;
    this.goal = goal;
    this.queue = queue;
    narrow = new char[graph.size()];
    revision = graph.revision();
    set(goal, 0);
  }

  long bytes() {
    return (wide == null ? 2L : 4L) * graph.size();
  }

  /** The distance from a vertex, or {@link #FAR} if it has no way to the goal. */
  int distance(int vertex) {
    if (revision != graph.revision()) {
      repair();
    }
    int found = get(vertex);
    if (found > radius) {
      searchTo(vertex);
      return get(vertex);
    }
    return found;
  }

  /**
   * Every vertex's {@link #distance}. It takes one search, where reading each would resume that
   * often.
   */
  int[] distances() {
    if (revision != graph.revision()) {
      repair();
    }
    searchTo(GuidanceGraph.NO_VERTEX);
    int[] distances = new int[graph.size()];
    Arrays.setAll(distances, this::get);
    return distances;
  }

  private int get(int vertex) {
    return ((wide == null ? narrow[vertex] : wide[vertex]) - 1) & FAR;
  }

  private void set(int vertex, int distance) {
    if (wide == null && distance > MOST_IN_TWO_BYTES && distance != FAR) {
      wide = IntStream.range(0, narrow.length).map(i -> narrow[i]).toArray();
      narrow = new char[0];
    }
    int entry = (distance + 1) & FAR;
    if (wide == null) {
      narrow[vertex] = (char) entry;
    } else {
      wide[vertex] = entry;
    }
  }

  private void searchTo(int target) {
    queue.reset(Math.max(0, radius), 0);
    if (radius < 0) {
      queue.add(goal, 0);
    } else {
      for (int vertex = 0; vertex < graph.size(); vertex++) {
        int distance = get(vertex);
        if (distance > radius && distance != FAR) {
          queue.add(vertex, distance);
        }
      }
    }
    radius = FAR;
    settle(target);
  }

  /** Dijkstra's algorithm, up to the radius. Reaching the target draws that in. */
  private void settle(int target) {
    int[] first = graph.entering.first;
    int[] sources = graph.entering.farEnd;
    int[] weights = graph.entering.weight;
    while (!queue.isEmpty()) {
      int vertex = queue.pop();
      int distance = (int) queue.poppedKey();
      if (distance > radius) {
        return;
      }
      if (distance != get(vertex)) {
        continue;
      }
      if (vertex == target) {
        radius = (int) Math.min(FAR, (long) distance + MARGIN);
      }
      for (int slot = first[vertex], end = first[vertex + 1]; slot < end; slot++) {
        // A closed arc gives a sum of at least FAR.
        long through = (long) distance + weights[slot];
        if (through < get(sources[slot])) {
          set(sources[slot], (int) through);
          queue.add(sources[slot], through);
        }
      }
    }
  }

  /** Forgets the entries that no arc supports any more, and computes them from their neighbours. */
  private void repair() {
    int[] touched = graph.touchedSince(revision);
    revision = graph.revision();
    IntArrayList doubtful = touched == null ? null : invalidate(touched);
    if (doubtful == null) {
      narrow = new char[graph.size()];
      wide = null;
      radius = -1;
      set(goal, 0);
      return;
    }
    queue.reset(0, 0);
    for (int i = 0; i < doubtful.size(); i++) {
      int vertex = doubtful.getInt(i);
      int best = bestOverArcs(vertex);
      if (best < get(vertex)) {
        set(vertex, best);
        queue.add(vertex, best);
      }
    }
    settle(GuidanceGraph.NO_VERTEX);
  }

  /** Gives the vertices that were checked, or null once starting again would be quicker. */
  private @Nullable IntArrayList invalidate(int[] touched) {
    var doubtful = new IntArrayList(touched);
    GuidanceGraph.Arcs entering = graph.entering;
    for (int i = 0; i < doubtful.size(); i++) {
      int vertex = doubtful.getInt(i);
      int distance = get(vertex);
      if (distance == FAR || bestOverArcs(vertex) <= distance) {
        continue;
      }
      if (doubtful.size() > graph.size()) {
        return null;
      }
      set(vertex, FAR);
      for (int slot = entering.first[vertex]; slot < entering.first[vertex + 1]; slot++) {
        if (get(entering.farEnd[slot]) != FAR) {
          doubtful.add(entering.farEnd[slot]);
        }
      }
    }
    return doubtful;
  }

  private int bestOverArcs(int vertex) {
    GuidanceGraph.Arcs leaving = graph.leaving;
    long best = vertex == goal ? 0 : FAR;
    for (int slot = leaving.first[vertex]; slot < leaving.first[vertex + 1]; slot++) {
      int rest = get(leaving.farEnd[slot]);
      if (rest <= radius) {
        best = Math.min(best, (long) rest + leaving.weight[slot]);
      }
    }
    return (int) best;
  }
}
