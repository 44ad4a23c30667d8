package dev.wayfield.map;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;

/** A layout that lists its arcs: a graph, or the dual graph of a mesh. */
public abstract class ArcLayout extends Layout implements ArcWeights {
  private static final int REGION_SHIFT = 6;

  private final Adjacency arcs;

  protected ArcLayout(Adjacency arcs) {
    this.arcs = arcs;
  }

  public final Adjacency arcs() {
    return arcs;
  }

  /** How the agents of a profile weigh its arcs. All ways share one unit of weight. */
  public ArcWeights weights(Profile profile) {
    return this;
  }

  /** The cost of a route of this weight. */
  public abstract double cost(long weight);

  @Override
  public double weightOf(double cost) {
    long sample = 1L << 50;
    return cost / cost(sample) * (double) sample;
  }

  /** Whether an arc between open nodes may be taken. */
  public boolean isPassable(int arc, BitSet closed, Profile profile) {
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
  public int[] nodesAround(int[] elements, Profile profile) {
    var around = new IntArrayList();
    for (int element : elements) {
      if (element >= nodeCount()) {
        around.add(arcs.tail(element - nodeCount()));
        around.add(arcs.head(element - nodeCount()));
        continue;
      }
      around.add(element);
      arcs.leaving().forEachArc(element, arc -> around.add(arcs.head(arc)));
      arcs.entering().forEachArc(element, arc -> around.add(arcs.tail(arc)));
    }
    return IntSets.sortedDistinct(around);
  }
}
