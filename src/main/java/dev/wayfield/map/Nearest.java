package dev.wayfield.map;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/** The nodes that tie for being nearest to something. */
public final class Nearest {
  private final double within;
  private final IntArrayList nodes = new IntArrayList();
  private double distance = Double.POSITIVE_INFINITY;

  Nearest(double within) {
    this.within = within * (1 + Layout.TIE);
  }

  void offer(int node, double away) {
    if (!(away <= within)) {
      return;
    }
    if (away < distance * (1 - Layout.TIE)) {
      nodes.clear();
      distance = away;
    }
    if (away <= distance * (1 + Layout.TIE)) {
      nodes.add(node);
    }
  }

  /** Takes in what was nearest to something else, to find what is nearest to either. */
  public void merge(Nearest other) {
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
