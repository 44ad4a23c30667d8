package dev.wayfield.map.mesh;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.locationtech.jts.geom.Envelope;

/** Splits and joins sides, so that two polygons that meet along a line share exactly one side. */
final class TJunctions {
  private TJunctions() {}

  /**
   * Splits each unpaired side where another one ends on it. Sides that overlap in part then have a
   * piece with the same two vertices, while a corner that only touches a side still joins nothing.
   */
  static HalfEdges splitAtJunctions(HalfEdges sides, List<Vertex> vertices, double tolerance) {
    BitSet onBorder = new BitSet();
    for (int side = 0; side < sides.twin.length; side++) {
      if (sides.twin[side] == NavMesh.NONE) {
        onBorder.set(sides.startVertex[side]);
        onBorder.set(sides.endVertex(side));
      }
    }
    BoxIndex border = new BoxIndex(onBorder.stream(), v -> BoxIndex.box(vertices.get(v).point()));

    List<int[]> polygons = new ArrayList<>();
    boolean[] inPolygon = new boolean[vertices.size()];
    for (int p = 0; p < sides.polygonCount(); p++) {
      int first = sides.firstOfPolygon[p];
      int end = sides.firstOfPolygon[p + 1];
      for (int side = first; side < end; side++) {
        inPolygon[sides.startVertex[side]] = true;
      }
      IntArrayList corners = new IntArrayList();
      for (int side = first; side < end; side++) {
        corners.add(sides.startVertex[side]);
        if (sides.twin[side] == NavMesh.NONE) {
          Vertex from = vertices.get(sides.startVertex[side]);
          Vertex to = vertices.get(sides.endVertex(side));
          for (int junction : lyingBetween(from, to, border, vertices, tolerance)) {
            if (!inPolygon[junction]) {
              inPolygon[junction] = true;
              corners.add(junction);
            }
          }
        }
      }
      corners.forEach((int corner) -> inPolygon[corner] = false);
      polygons.add(corners.toIntArray());
    }
    return new HalfEdges(polygons, vertices);
  }

  private static List<Integer> lyingBetween(
      Vertex from, Vertex to, BoxIndex border, List<Vertex> vertices, double tolerance) {
    Envelope box = BoxIndex.box(from.point(), to.point());
    box.expandBy(tolerance);
    List<Integer> found = new ArrayList<>();
    for (int candidate : border.overlapping(box)) {
      Vertex vertex = vertices.get(candidate);
      double fraction = vertex.point().fractionAlong(from.point(), to.point());
      if (fraction > 0
          && fraction < 1
          && vertex.distanceTo(from.towards(to, fraction)) <= tolerance) {
        found.add(candidate);
      }
    }
    found.sort(Comparator.comparingDouble(v -> vertices.get(v).point().distanceTo(from.point())));
    return found;
  }

  /** Drops each collinear corner that has the same neighbour on both of its sides. */
  static HalfEdges joinRuns(HalfEdges sides, List<Vertex> vertices) {
    List<int[]> polygons = new ArrayList<>();
    for (int p = 0; p < sides.polygonCount(); p++) {
      IntArrayList corners = new IntArrayList();
      for (int side = sides.firstOfPolygon[p]; side < sides.firstOfPolygon[p + 1]; side++) {
        int twin = sides.twin[side];
        if (twin == NavMesh.NONE || sides.next(twin) != sides.twin[sides.previous(side)]) {
          corners.add(sides.startVertex[side]);
        }
      }
      // Fewer corners remain only for a sliver that one neighbour almost surrounds.
      if (corners.size() >= 3) {
        polygons.add(corners.toIntArray());
      }
    }
    return new HalfEdges(polygons, vertices);
  }
}
