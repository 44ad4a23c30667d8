package dev.wayfield.map;

import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/** Directed arcs between numbered nodes, indexed by both ends. Arcs keep their given numbers. */
public final class Adjacency {
  private final int[] tails;
  private final int[] heads;
  private final Index leaving;
  private final Index entering;

  /** Arc {@code a} leads from {@code tails[a]} to {@code heads[a]}. The arrays are kept. */
  public Adjacency(int nodeCount, int[] tails, int[] heads) {
    this.tails = tails;
    this.heads = heads;
    leaving = new Index(nodeCount, tails, heads);
    entering = new Index(nodeCount, heads, tails);
  }

  public int nodeCount() {
    return leaving.firstSlots.length - 1;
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

  /** The lowest arc from one node to another, or -1. */
  public int firstArc(int from, int to) {
    for (int slot = leaving.firstSlot(from); slot < leaving.firstSlot(from + 1); slot++) {
      if (leaving.farEnd(slot) == to) {
        return leaving.arc(slot);
      }
    }
    return -1;
  }

  /** Whether any arc from one node to another passes a test. */
  public boolean anyArc(int from, int to, IntPredicate test) {
    for (int slot = leaving.firstSlot(from); slot < leaving.firstSlot(from + 1); slot++) {
      if (leaving.farEnd(slot) == to && test.test(leaving.arc(slot))) {
        return true;
      }
    }
    return false;
  }

  public Index leaving() {
    return leaving;
  }

  public Index entering() {
    return entering;
  }

  /**
   * The arcs sorted by one of their ends, in compressed sparse row form. A node's arcs are in the
   * <em>slots</em> from its {@link #firstSlot} up to the next node's.
   */
  public static final class Index {
    private final int[] firstSlots;
    private final int[] arcs;
    private final int[] farEndOfArc;

    /** A counting sort, which keeps each node's arcs in order. */
    private Index(int nodeCount, int[] nearEndOfArc, int[] farEndOfArc) {
      this.farEndOfArc = farEndOfArc;
      firstSlots = new int[nodeCount + 1];
      for (int node : nearEndOfArc) {
        firstSlots[node]++;
      }
      for (int node = 1; node <= nodeCount; node++) {
        firstSlots[node] += firstSlots[node - 1];
      }
      arcs = new int[nearEndOfArc.length];
      for (int arc = arcs.length - 1; arc >= 0; arc--) {
        arcs[--firstSlots[nearEndOfArc[arc]]] = arc;
      }
    }

    public int firstSlot(int node) {
      return firstSlots[node];
    }

    /** Every node's {@link #firstSlot}, for a tuned loop to hold. Not to be changed. */
    public int[] allFirstSlots() {
      return firstSlots;
    }

    public int degree(int node) {
      return firstSlots[node + 1] - firstSlots[node];
    }

    public int arc(int slot) {
      return arcs[slot];
    }

    public int farEnd(int slot) {
      return farEndOfArc[arcs[slot]];
    }

    public void forEachArc(int node, IntConsumer visitor) {
      for (int slot = firstSlots[node]; slot < firstSlots[node + 1]; slot++) {
        visitor.accept(arcs[slot]);
      }
    }
  }
}
