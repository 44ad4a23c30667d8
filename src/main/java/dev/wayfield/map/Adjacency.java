package dev.wayfield.map;

/**
 * Directed arcs between numbered nodes, indexed by both ends. Arcs keep the numbers they came by.
 */
public final class Adjacency {
  final int[] tails;
  final int[] heads;

  /** The arcs that leave node n are {@code outArcs[firstOut[n]]} up to {@code firstOut[n + 1]}. */
  final int[] firstOut;

  final int[] outArcs;
  final int[] firstIn;
  final int[] inArcs;

  /** Arc {@code a} leads from {@code tails[a]} to {@code heads[a]}. The arrays are kept. */
  public Adjacency(int nodeCount, int[] tails, int[] heads) {
    this.tails = tails;
    this.heads = heads;
    firstOut = new int[nodeCount + 1];
    outArcs = sortByEnd(tails, firstOut);
    firstIn = new int[nodeCount + 1];
    inArcs = sortByEnd(heads, firstIn);
  }

  public int nodeCount() {
    return firstOut.length - 1;
  }

  public int arcCount() {
    return tails.length;
  }

  public int tail(int arc) {
    return tails[arc];
  }

  public int head(int arc) {
    return heads[arc];
  }

  /** A counting sort, which also fills in where each node's arcs start. */
  private static int[] sortByEnd(int[] ends, int[] first) {
    for (int end : ends) {
      first[end]++;
    }
    for (int node = 1; node < first.length; node++) {
      first[node] += first[node - 1];
    }
    int[] sorted = new int[ends.length];
    for (int arc = ends.length - 1; arc >= 0; arc--) {
      sorted[--first[ends[arc]]] = arc;
    }
    return sorted;
  }
}
