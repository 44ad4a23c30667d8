package dev.wayfield.routing.hierarchy;

import dev.wayfield.map.Adjacency;
import java.util.Arrays;

/**
 * A graph with no directions, loops or parallel edges, in compressed sparse row form. The
 * neighbours of {@code v} are in {@link #neighbours} from {@code first[v]} up to {@code first[v +
 * 1]}.
 */
final class UndirectedGraph {
  final int[] first;
  final int[] neighbours;

  private UndirectedGraph(int[] first, int[] neighbours) {
    this.first = first;
    this.neighbours = neighbours;
  }

  static UndirectedGraph of(Adjacency arcs) {
    var graph = new Builder(arcs.nodeCount(), 2 * arcs.arcCount());
    for (int vertex = 0; vertex < arcs.nodeCount(); vertex++) {
      graph.addAll(arcs.leaving());
      graph.addAll(arcs.entering());
      graph.endVertex();
    }
    return graph.build();
  }

  int size() {
    return first.length - 1;
  }

  int degree(int vertex) {
    return first[vertex + 1] - first[vertex];
  }

  /**
   * The subgraph on a range of {@code vertices}, which are numbered by their places in that range.
   *
   * @param places is as long as the graph is large, and may hold anything
   */
  UndirectedGraph induced(int[] vertices, int from, int to, int[] places) {
    int most = 0;
    for (int place = from; place < to; place++) {
      places[vertices[place]] = place;
      most += degree(vertices[place]);
    }
    int[] starts = new int[to - from + 1];
    int[] kept = new int[most];
    int count = 0;
    for (int place = from; place < to; place++) {
      for (int i = first[vertices[place]], end = first[vertices[place] + 1]; i < end; i++) {
        int other = places[neighbours[i]];
        if (other >= from && other < to && vertices[other] == neighbours[i]) {
          kept[count++] = other - from;
        }
      }
      starts[place - from + 1] = count;
    }
    return new UndirectedGraph(starts, kept);
  }

  /**
   * A breadth-first search over the vertices whose {@code hops} are negative. It sets those, and
   * appends the vertices to {@code queue} from index {@code start} on.
   *
   * @return the index after the last one
   */
  int spread(int root, int[] hops, int[] queue, int start) {
    int end = start;
    queue[end++] = root;
    hops[root] = 0;
    for (int next = start; next < end; next++) {
      int vertex = queue[next];
      for (int i = first[vertex]; i < first[vertex + 1]; i++) {
        if (hops[neighbours[i]] < 0) {
          hops[neighbours[i]] = hops[vertex] + 1;
          queue[end++] = neighbours[i];
        }
      }
    }
    return end;
  }

  /** Takes the neighbours of one vertex after another, and leaves out loops and repeats. */
  static final class Builder {
    private final int[] first;
    private final int[] neighbours;

    /** One more than the last vertex that listed each. */
    private final int[] listedBy;

    private int vertex;
    private int count;

    Builder(int size, int mostNeighbours) {
      first = new int[size + 1];
      neighbours = new int[mostNeighbours];
      listedBy = new int[size];
    }

    void add(int neighbour) {
      if (neighbour != vertex && listedBy[neighbour] != vertex + 1) {
        listedBy[neighbour] = vertex + 1;
        neighbours[count++] = neighbour;
      }
    }

    private void addAll(Adjacency.Index arcs) {
      for (int slot = arcs.firstSlot(vertex); slot < arcs.firstSlot(vertex + 1); slot++) {
        add(arcs.farEnd(slot));
      }
    }

    void endVertex() {
      first[++vertex] = count;
    }

    UndirectedGraph build() {
      return new UndirectedGraph(first, Arrays.copyOf(neighbours, count));
    }
  }
}
