package dev.wayfield.map;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/** The nodes that tie for being nearest to something. */
public final class NearestNodes {
  private final double within;
  private final IntArrayList nodes = new IntArrayList();
  private double distance = Double.POSITIVE_INFINITY;

  public NearestNodes(double within) {
    this.within = within * (1 + Layout.TIE);
  }

  public void offer(int node, double nodeDistance) {
    if (!(nodeDistance <= within)) {
      return;
    }
    if (nodeDistance < distance * (1 - Layout.TIE)) {
      nodes.clear();
      distance = nodeDistance;
    }
    if (nodeDistance <= distance * (1 + Layout.TIE)) {
      nodes.add(node);
    }
  }

  /** Adds the result for another place, to keep the nodes that are nearest to either. */
  public void merge(NearestNodes other) {
    other.nodes.forEach((int node) -> offer(node, other.distance));
  }

  /** Infinite if there is no such node. */
  public double distance() {
    return distance;
  }

  /** Sorted. */
  public int[] nodes() {
    return IntSets.sortedDistinct(nodes);
  }
}
