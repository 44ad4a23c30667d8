package dev.wayfield.map;

import org.jspecify.annotations.Nullable;

/**
 * A point that lies on a map. The coordinates are NaN on a graph that has none.
 *
 * @param node the node that holds it, or the one that its edge leads to
 * @param edge where it lies between two nodes of a graph, if it does
 */
public record Snap(int node, double x, double y, @Nullable EdgePoint edge) {
  public Snap(int node, double x, double y) {
    this(node, x, y, null);
  }

  public Snap(EdgePoint edge, double x, double y) {
    this(edge.to(), x, y, edge);
  }
}
