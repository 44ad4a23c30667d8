package dev.wayfield.map;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;

/** A layout that lists its arcs: a graph, or the dual graph of a mesh. */
public abstract class ArcLayout extends Layout {
  private static final int REGION_SHIFT = 6;

  private final Adjacency arcs;

  protected ArcLayout(Adjacency arcs) {
    this.arcs = arcs;
  }

  public final Adjacency arcs() {
    return arcs;
  }

  /**
   * An arc's weight at the factors of {@code network}. It is positive, and at least {@link
   * #leastWeight} times {@link Network#cheapestFactor}.
   */
  protected abstract long weight(int arc, Network network);

  /** The cost of a route of this weight. */
  protected abstract double cost(long weight);

  /** No arc's {@link #leastWeight} is less than this times its {@link #straightLine}. */
  protected abstract double leastWeightPerLength();

  /** What an arc weighs at least for each hundredth of its factor. It may be 0. */
  public abstract long leastWeight(int arc);

  /** Whether an arc between open nodes may be taken. */
  boolean isPassable(int arc, BitSet closed, int profile) {
    return true;
  }

  @Override
  public final int nodeCount() {
    return arcs.nodeCount();
  }

  @Override
  public final int regionOf(int node) {
    return node >> REGION_SHIFT;
  }

  @Override
  public final int[] nodesAround(int[] elements, int profile) {
    var around = new IntArrayList();
    for (int element : elements) {
      if (element >= nodeCount()) {
        around.add(arcs.tail(element - nodeCount()));
        around.add(arcs.head(element - nodeCount()));
        continue;
      }
      around.add(element);
      for (int i = arcs.firstOut[element]; i < arcs.firstOut[element + 1]; i++) {
        around.add(arcs.head(arcs.outArcs[i]));
      }
      for (int i = arcs.firstIn[element]; i < arcs.firstIn[element + 1]; i++) {
        around.add(arcs.tail(arcs.inArcs[i]));
      }
    }
    return IntSets.sortedDistinct(around);
  }

  @Override
  final Network network(Surface surface, int profile) {
    return new ArcNetwork(this, surface, surface.closed(), profile, true);
  }

  @Override
  final Network view(Surface surface, BitSet closed, int profile) {
    return new ArcNetwork(this, surface, closed, profile, false);
  }
}
