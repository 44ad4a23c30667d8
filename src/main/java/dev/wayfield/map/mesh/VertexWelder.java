package dev.wayfield.map.mesh;

import dev.wayfield.map.UnionFind;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.List;

/**
 * Merges vertices that lie within the tolerance of each other. Distances are measured in space, so
 * floors that lie above each other stay apart.
 */
final class VertexWelder {
  private static final int NONE = -1;

  private final List<Vertex> vertices;
  private final double tolerance;
  private final int[] weldedTo;
  private final Long2IntOpenHashMap lastInCell = new Long2IntOpenHashMap();
  private final int[] previousInCell;

  private VertexWelder(List<Vertex> vertices, double tolerance) {
    this.vertices = vertices;
    this.tolerance = tolerance;
    weldedTo = new int[vertices.size()];
    previousInCell = new int[vertices.size()];
    lastInCell.defaultReturnValue(NONE);
  }

  /** For each vertex, the first vertex of those that it is merged with. */
  static int[] weld(List<Vertex> vertices, double tolerance) {
    VertexWelder welder = new VertexWelder(vertices, tolerance);
    for (int vertex = 0; vertex < vertices.size(); vertex++) {
      welder.add(vertex);
    }
    for (int vertex = 0; vertex < vertices.size(); vertex++) {
      welder.weldedTo[vertex] = UnionFind.root(welder.weldedTo, vertex);
    }
    return welder.weldedTo;
  }

  private void add(int vertex) {
    weldedTo[vertex] = vertex;
    double x = vertices.get(vertex).point().x();
    double y = vertices.get(vertex).point().y();
    double z = vertices.get(vertex).height();
    double nearest = Double.POSITIVE_INFINITY;
    for (long i = cell(x - tolerance); i <= cell(x + tolerance); i++) {
      for (long j = cell(y - tolerance); j <= cell(y + tolerance); j++) {
        for (long k = cell(z - tolerance); k <= cell(z + tolerance); k++) {
          nearest = Math.min(nearest, weldWithin(key(i, j, k), vertex));
        }
      }
    }
    // Leaving out near copies bounds a cell's list, however many vertices crowd into it.
    if (nearest > tolerance / 4) {
      previousInCell[vertex] = lastInCell.put(key(cell(x), cell(y), cell(z)), vertex);
    }
  }

  /** Returns the distance to the nearest vertex in that cell. */
  private double weldWithin(long key, int vertex) {
    double nearest = Double.POSITIVE_INFINITY;
    for (int other = lastInCell.get(key); other != NONE; other = previousInCell[other]) {
      double distance = vertices.get(vertex).distanceTo(vertices.get(other));
      if (distance <= tolerance) {
        int mine = UnionFind.root(weldedTo, vertex);
        int theirs = UnionFind.root(weldedTo, other);
        weldedTo[Math.max(mine, theirs)] = Math.min(mine, theirs);
      }
      nearest = Math.min(nearest, distance);
    }
    return nearest;
  }

  private long cell(double coordinate) {
    return (long) Math.floor(coordinate / (2 * tolerance));
  }

  /** A mesh is at most half a million cells across, so 20 bits of each number tell them apart. */
  private static long key(long i, long j, long k) {
    long mask = (1 << 20) - 1;
    return (i & mask) << 40 | (j & mask) << 20 | (k & mask);
  }
}
