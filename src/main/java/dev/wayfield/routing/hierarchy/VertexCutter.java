package dev.wayfield.routing.hierarchy;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fewest vertices that part the two ends of a graph along an axis, by a maximum flow in
 * which each vertex carries one unit.
 *
 * <p>A vertex has an entrance and an exit, with that unit between them. Augmenting paths are found
 * depth first, heading along the axis. Within a phase no entrance is visited twice, so a phase
 * takes linear time however many paths it finds.
 */
final class VertexCutter {
  /** The sources and the sinks are each this share of the vertices. */
  private static final double END_SHARE = 0.3;

  /** It gives up after this many steps on one graph, which take a few seconds. */
  private static final long MAX_STEPS = 1L << 29;

  /** Comparing all the neighbours of a hub for each of them would take quadratic time. */
  private static final int MAX_COMPARED = 8;

  private static final int NONE = -1;

  /** A separator, and how many vertices lie on the smaller side of it. */
  record Cut(IntList vertices, int smallerSide) {
    /** Lower is better. */
    double sparsity() {
      return vertices.size() / (smallerSide + 0.5);
    }
  }

  private final UndirectedGraph graph;
  private final int[] places;
  private final int[] sorted;
  private final int endSize;

  /** The vertex from which each gets its flow, which for a source is itself; or {@link #NONE}. */
  private final int[] feeder;

  /** The last phase that reached each entrance and each exit. */
  private final int[] entered;

  private final int[] left;

  /** For an exit of this phase, where its neighbours that may still be open begin. */
  private final int[] untried;

  /** The path being followed: an exit, the entrance taken from it, the next exit, and so on. */
  private final IntArrayList path = new IntArrayList();

  private int phase;
  private long steps;

  VertexCutter(UndirectedGraph graph) {
    this.graph = graph;
    places = new int[graph.size()];
    sorted = new int[graph.size()];
    feeder = new int[graph.size()];
    entered = new int[graph.size()];
    left = new int[graph.size()];
    untried = new int[graph.size()];
    endSize = endSize(graph.size());
  }

  static int endSize(int graphSize) {
    return Math.max(1, (int) (END_SHARE * graphSize));
  }

  /** How many vertices and edges it has looked at. */
  long steps() {
    return steps;
  }

  /**
   * Null if the cut would have more than {@code limit} vertices, or take too long to find.
   *
   * @param axis a coordinate for each vertex, over a range of a few times the graph's size at most
   */
  @Nullable Cut cutAcross(int[] axis, int limit) {
    sortBy(axis);
    Arrays.fill(feeder, NONE);
    IntList border = borderOfSources();
    int flow = 0;
    while (steps < MAX_STEPS) {
      phase++;
      int before = flow;
      for (int i = 0; i < border.size(); i++) {
        if (feeder[border.getInt(i)] == NONE && augmentFrom(border.getInt(i)) && ++flow > limit) {
          return null;
        }
      }
      if (flow == before) {

        return saturatedCut(border);
      }
    }
    return null;
  }

  /** A counting sort. */
  private void sortBy(int[] axis) {
    int least = NumberUtils.min(axis);
    int[] starts = new int[NumberUtils.max(axis) - least + 2];
    for (int coordinate : axis) {
      starts[coordinate - least + 1]++;
    }
    for (int i = 1; i < starts.length; i++) {
      starts[i] += starts[i - 1];
    }
    for (int vertex = 0; vertex < axis.length; vertex++) {
      places[vertex] = starts[axis[vertex] - least]++;
      sorted[places[vertex]] = vertex;
    }
    steps += 2L * axis.length;
  }

  private IntList borderOfSources() {
    var border = new IntArrayList();
    for (int place = endSize - 1; place >= 0; place--) {
      int source = sorted[place];
      steps += graph.degree(source);
      for (int i = graph.first[source]; i < graph.first[source + 1]; i++) {
        if (places[graph.neighbours[i]] >= endSize) {
          border.add(source);
          break;
        }
      }
    }
    return border;
  }

  private boolean augmentFrom(int source) {
    path.clear();
    int exit = source;
    while (true) {
      int entrance = nextEntrance(exit);
      if (entrance != NONE) {
        entered[entrance] = phase;
        path.add(exit);
        path.add(entrance);
        if (feeder[entrance] == NONE && places[entrance] >= places.length - endSize) {
          augment(source);
          return true;
        }
        // A vertex that is in use can only be left backwards, against its flow.
        exit = feeder[entrance] == NONE ? entrance : feeder[entrance];
      } else if (path.isEmpty()) {
        return false;
      } else {
        path.popInt();
        exit = path.popInt();
      }
    }
  }

  /** The unvisited entrance that lies furthest along the axis. A source's leads nowhere new. */
  private int nextEntrance(int exit) {
    int best = NONE;
    int bestPlace = endSize - 1;
    int end = graph.first[exit + 1];
    int start = left[exit] == phase ? untried[exit] : graph.first[exit];
    while (start < end && !isOpen(graph.neighbours[start])) {
      start++;
    }
    left[exit] = phase;
    untried[exit] = start;
    for (int i = start; i < Math.min(end, start + MAX_COMPARED); i++) {
      int neighbour = graph.neighbours[i];
      if (places[neighbour] > bestPlace && entered[neighbour] != phase) {
        best = neighbour;
        bestPlace = places[neighbour];
      }
    }
    steps += Math.min(MAX_COMPARED, graph.degree(exit));
    // Only the exit of a vertex in use is reached before its own entrance.
    return best == NONE && isOpen(exit) ? exit : best;
  }

  private boolean isOpen(int entrance) {
    return places[entrance] >= endSize && entered[entrance] != phase;
  }

  private void augment(int source) {
    feeder[source] = source;
    for (int i = 0; i < path.size(); i += 2) {
      int exit = path.getInt(i);
      int entrance = path.getInt(i + 1);
      feeder[entrance] = entrance == exit ? NONE : exit;
    }
  }

  /** The vertices whose entrances the last phase reached, but not their exits. */
  private Cut saturatedCut(IntList border) {
    var cut = new IntArrayList();
    border.forEach(
        (int source) -> {
          if (left[source] != phase) {
            cut.add(source);
          }
        });
    int before = endSize - cut.size();
    for (int place = endSize; place < sorted.length; place++) {
      if (left[sorted[place]] == phase) {
        before++;
      } else if (entered[sorted[place]] == phase) {
        cut.add(sorted[place]);
      }
    }
    return new Cut(cut, Math.min(before, sorted.length - cut.size() - before));
  }
}
