package dev.wayfield.routing.hierarchy;

import static java.util.Objects.requireNonNull;

import dev.wayfield.map.Adjacency;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a hierarchy: a graph's edges, with every shortcut that contracting its vertices in
 * some order can need, whatever the weights. It is immutable.
 *
 * <p>Vertices are numbered by their <em>rank</em> in that order, and each edge is listed at its
 * lower end. The upper neighbours of a vertex are all joined to each other. The lowest of them is
 * its parent in the <em>elimination tree</em>, and the others are ancestors too.
 */
public final class ContractionHierarchy {
  static final int NONE = -1;

  /** Two arcs for each must fit in an array. */
  private static final int MAX_EDGES = 1 << 29;

  // A lattice of 512 by 512 junctions comes near these, and gains little. Road maps need far less.
  private static final int MAX_EDGES_PER_VERTEX = 24;
  private static final long MAX_TRIANGLES_PER_VERTEX = 1024;

  /** Weighing all arcs, as after a restore, then takes a few seconds at most. */
  private static final long MAX_TRIANGLES = 1L << 30;

  /** The state that has each rank, and the rank of each state. */
  final int[] states;

  final int[] ranks;

  /** A vertex's edges are those from this up to the next vertex's, in the order of their heads. */
  final int[] firstEdge;

  final int[] heads;

  /** Likewise the edges that come up to a vertex, with their tails, in the order of those. */
  final int[] firstLower;

  final int[] lowerEdges;
  final int[] lowerTails;

  /**
   * Likewise the graph's own arcs at their lower ends, but for loops: each one's number in the
   * graph, and the {@link #arc} that it lies along.
   */
  final int[] firstDefined;

  final int[] definedIds;
  final int[] definedArcs;

  private ContractionHierarchy(
      Adjacency graph, int[] states, int[] ranks, int[] firstEdge, int[] heads) {
    this.states = states;
    this.ranks = ranks;
    this.firstEdge = firstEdge;
    this.heads = heads;
    firstLower = new int[states.length + 1];
    lowerEdges = new int[heads.length];
    lowerTails = new int[heads.length];
    listLowerEdges();
    firstDefined = new int[states.length + 1];
    definedIds = new int[graph.arcCount()];
    definedArcs = new int[graph.arcCount()];
    for (int vertex = 0; vertex < states.length; vertex++) {
      firstDefined[vertex + 1] = firstDefined[vertex];
      listDefinedArcs(vertex, graph.leaving(), true);
      listDefinedArcs(vertex, graph.entering(), false);
    }
  }

  private void listDefinedArcs(int vertex, Adjacency.Index index, boolean leaving) {
    for (int slot = index.firstSlot(states[vertex]);
        slot < index.firstSlot(states[vertex] + 1);
        slot++) {
      int other = ranks[index.farEnd(slot)];
      if (other > vertex) {
        definedIds[firstDefined[vertex + 1]] = index.arc(slot);
        definedArcs[firstDefined[vertex + 1]++] = leaving ? arc(vertex, other) : arc(other, vertex);
      }
    }
  }

  private void listLowerEdges() {
    for (int head : heads) {
      firstLower[head]++;
    }
    for (int vertex = 1; vertex <= states.length; vertex++) {
      firstLower[vertex] += firstLower[vertex - 1];
    }
    for (int tail = states.length - 1; tail >= 0; tail--) {
      for (int edge = firstEdge[tail]; edge < firstEdge[tail + 1]; edge++) {
        int slot = --firstLower[heads[edge]];
        lowerEdges[slot] = edge;
        lowerTails[slot] = tail;
      }
    }
  }

  /**
   * Contracts a graph's vertices in an order.
   *
   * @return null if the result would be too large for the graph, or have over {@code maxEdges}
   */
  public static @Nullable ContractionHierarchy ifWorthwhile(
      Adjacency arcs, int[] order, long maxEdges) {
    long size = order.length;
    return contract(
        arcs,
        order,
        NumberUtils.min(maxEdges, MAX_EDGES_PER_VERTEX * size, MAX_EDGES),
        maxTriangles(size));
  }

  /** The same for an order that is known to be good. */
  public static ContractionHierarchy of(Adjacency arcs, int[] order) {
    return requireNonNull(contract(arcs, order, MAX_EDGES, Long.MAX_VALUE));
  }

  private static @Nullable ContractionHierarchy contract(
      Adjacency arcs, int[] order, long maxEdges, long maxTriangles) {
    var graph = UndirectedGraph.of(arcs);
    int size = graph.size();
    int[] states = EliminationTree.postorder(graph, order);
    int[] ranks = EliminationTree.inverse(states);
    long triangles = 0;
    int[] firstEdge = new int[size + 1];
    var heads = new IntArrayList();
    int[] listedBy = new int[size];
    // In postorder, the children of a vertex are the last ones that still wait for their parent.
    var waiting = new IntArrayList();
    for (int vertex = 0; vertex < size; vertex++) {
      int first = heads.size();
      for (int i = graph.first[states[vertex]]; i < graph.first[states[vertex] + 1]; i++) {
        addHead(vertex, ranks[graph.neighbours[i]], heads, listedBy);
      }
      while (!waiting.isEmpty() && heads.getInt(firstEdge[waiting.topInt()]) == vertex) {
        int child = waiting.popInt();
        for (int edge = firstEdge[child]; edge < firstEdge[child + 1]; edge++) {
          addHead(vertex, heads.getInt(edge), heads, listedBy);
        }
      }
      Arrays.sort(heads.elements(), first, heads.size());
      firstEdge[vertex + 1] = heads.size();
      long degree = (long) heads.size() - first;
      if (degree > 0) {
        waiting.add(vertex);
      }
      triangles += degree * (degree - 1) / 2;
      if (heads.size() > maxEdges || triangles > maxTriangles) {
        return null;
      }
    }
    return new ContractionHierarchy(arcs, states, ranks, firstEdge, heads.toIntArray());
  }

  private static void addHead(int vertex, int head, IntArrayList heads, int[] listedBy) {
    if (head > vertex && listedBy[head] != vertex + 1) {
      listedBy[head] = vertex + 1;
      heads.add(head);
    }
  }

  /**
   * A graph with a larger separator is not worth ordering further. One of {@code s} vertices makes
   * {@code s³ / 6} triangles itself, and on a lattice those below it make some fifty times as many.
   */
  static int maxSeparator(int vertexCount) {
    return (int) StrictMath.cbrt((double) maxTriangles(vertexCount) / 4);
  }

  private static long maxTriangles(long vertexCount) {
    return Math.min(MAX_TRIANGLES, MAX_TRIANGLES_PER_VERTEX * vertexCount);
  }

  /** The memory of a hierarchy, with that of the searches on it. */
  public static long bytes(long vertexCount, long arcCount, long edgeCount) {
    return 41 * vertexCount + 8 * arcCount + 12 * edgeCount;
  }

  public int vertexCount() {
    return states.length;
  }

  public int edgeCount() {
    return heads.length;
  }

  /** {@link #NONE} for a root. */
  int parent(int vertex) {
    return firstEdge[vertex] < firstEdge[vertex + 1] ? heads[firstEdge[vertex]] : NONE;
  }

  /**
   * The arc between two neighbours. That up edge {@code e} is {@code 2e}, and that down it {@code
   * 2e + 1}.
   */
  int arc(int from, int to) {
    int edge = firstEdge[Math.min(from, to)];
    while (heads[edge] != Math.max(from, to)) {
      edge++;
    }
    return from < to ? 2 * edge : 2 * edge + 1;
  }

  /** The edge from a vertex up to another; negative if there is none. */
  int edge(int tail, int head) {
    return Arrays.binarySearch(heads, firstEdge[tail], firstEdge[tail + 1], head);
  }
}
