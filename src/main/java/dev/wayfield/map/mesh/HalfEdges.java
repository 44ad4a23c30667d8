package dev.wayfield.map.mesh;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;

/**
 * The sides of anticlockwise polygons, numbered polygon by polygon, each paired with the side that
 * runs the other way between the same two vertices.
 */
final class HalfEdges {
  final int[] firstOfPolygon;
  final int[] polygon;
  final int[] startVertex;
  final int[] twin;

  HalfEdges(List<int[]> polygons, List<Vertex> vertices) {
    firstOfPolygon = new int[polygons.size() + 1];
    startVertex = polygons.stream().flatMapToInt(Arrays::stream).toArray();
    polygon = new int[startVertex.length];
    twin = new int[startVertex.length];
    for (int p = 0; p < polygons.size(); p++) {
      firstOfPolygon[p + 1] = firstOfPolygon[p] + polygons.get(p).length;
      Arrays.fill(polygon, firstOfPolygon[p], firstOfPolygon[p + 1], p);
    }
    pair(vertices);
  }

  /** Sides that are paired already, and need no numbers for their vertices. */
  HalfEdges(int[] firstOfPolygon, int[] twin) {
    this.firstOfPolygon = firstOfPolygon;
    this.twin = twin;
    startVertex = new int[0];
    polygon = new int[twin.length];
    for (int p = 0; p < polygonCount(); p++) {
      Arrays.fill(polygon, firstOfPolygon[p], firstOfPolygon[p + 1], p);
    }
  }

  int polygonCount() {
    return firstOfPolygon.length - 1;
  }

  int next(int side) {
    return side + 1 < firstOfPolygon[polygon[side] + 1] ? side + 1 : firstOfPolygon[polygon[side]];
  }

  int previous(int side) {
    return (side > firstOfPolygon[polygon[side]] ? side : firstOfPolygon[polygon[side] + 1]) - 1;
  }

  int endVertex(int side) {
    return startVertex[next(side)];
  }

  /**
   * Where a ramp starts in the middle of a floor, two polygons leave one edge the same way. The
   * upper one gets the edge, since there is no headroom to step onto the other.
   */
  private void pair(List<Vertex> vertices) {
    Long2IntOpenHashMap owners = new Long2IntOpenHashMap(twin.length);
    owners.defaultReturnValue(NavMesh.NONE);
    for (int side = 0; side < twin.length; side++) {
      long edge = key(startVertex[side], endVertex(side));
      int owner = owners.get(edge);
      if (owner == NavMesh.NONE || slope(side, vertices) > slope(owner, vertices)) {
        owners.put(edge, side);
      }
    }
    for (int side = 0; side < twin.length; side++) {
      int opposite = owners.get(key(endVertex(side), startVertex[side]));
      boolean paired =
          opposite != NavMesh.NONE
              && polygon[opposite] != polygon[side]
              && owners.get(key(startVertex[side], endVertex(side))) == side;
      twin[side] = paired ? opposite : NavMesh.NONE;
    }
  }

  /** How steeply a polygon rises from one of its sides to the corner farthest from it. */
  private double slope(int side, List<Vertex> vertices) {
    Vertex start = vertices.get(startVertex[side]);
    Vertex end = vertices.get(endVertex(side));
    Point2 along = end.point().minus(start.point());
    double run = 0;
    double rise = 0;
    for (int other = next(side); other != side; other = next(other)) {
      Vertex corner = vertices.get(startVertex[other]);
      double offset = corner.point().offsetFrom(start.point(), end.point());
      if (offset > run) {
        double fraction = corner.point().minus(start.point()).dot(along) / along.dot(along);
        run = offset;
        rise = corner.height() - start.towards(end, fraction).height();
      }
    }
    return rise / run;
  }

  private static long key(int fromVertex, int toVertex) {
    return (long) fromVertex << 32 | toVertex;
  }
}
