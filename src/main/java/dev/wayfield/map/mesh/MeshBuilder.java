package dev.wayfield.map.mesh;

import dev.wayfield.events.Mesh;
import dev.wayfield.events.Place;
import dev.wayfield.map.MapException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Checks a mesh as it was given, and brings it into the form that {@link NavMesh} promises. */
final class MeshBuilder {
  static final int MAX_POLYGONS = 500_000;
  private static final int MAX_CORNERS = 4_000_000;

  private MeshBuilder() {}

  static NavMesh build(Mesh mesh) {
    checkSize(mesh);
    List<Vertex> vertices = new ArrayList<>();
    List<int[]> given = readPolygons(mesh, vertices);
    MeshTolerance tolerances = MeshTolerance.of(vertices);
    int[] weldedTo = VertexWelder.weld(vertices, tolerances.tolerance());

    List<int[]> polygons = new ArrayList<>();
    Set<IntArrayList> seen = new HashSet<>();
    for (int number = 0; number < given.size(); number++) {
      int[] corners =
          weld(anticlockwise(number, given.get(number), vertices, tolerances), weldedTo, vertices);
      // Welding may close a sliver, and a double-sided export lists each face twice.
      PolygonRing ring = PolygonRing.of(corners, vertices);
      if (ring.signedArea() > 0
          && !ring.isFlat(tolerances.epsilon())
          && seen.add(sorted(corners))) {
        polygons.add(corners);
      }
    }
    if (polygons.isEmpty()) {
      throw new MapException("every polygon is thinner than a millionth of the mesh's size");
    }
    HalfEdges sides = new HalfEdges(polygons, vertices);
    sides = TJunctions.splitAtJunctions(sides, vertices, tolerances.tolerance());
    return new NavMesh(vertices, TJunctions.joinRuns(sides, vertices), tolerances);
  }

  private static void checkSize(Mesh mesh) {
    if (mesh.getPolygons().isEmpty()) {
      throw new MapException("the mesh has no polygons");
    }
    checkLimit("the mesh", mesh.getPolygons().size(), "polygons", MAX_POLYGONS);
    long corners = mesh.getPolygons().stream().mapToLong(List::size).sum();
    checkLimit("the mesh", corners, "polygon corners", MAX_CORNERS);
  }

  static void checkLimit(String owner, long count, String what, int limit) {
    if (count > limit) {
      throw new MapException(
          String.format(
              Locale.ROOT, "%s has %,d %s, but the limit is %,d", owner, count, what, limit));
    }
  }

  /** Collects only the vertices in use, so that a stray one does not widen the tolerance. */
  private static List<int[]> readPolygons(Mesh mesh, List<Vertex> used) {
    List<Place> places = mesh.getVertices();
    int[] renumbered = new int[places.size()];
    Arrays.fill(renumbered, -1);
    List<int[]> polygons = new ArrayList<>();
    for (List<Integer> indexes : mesh.getPolygons()) {
      if (indexes.size() < 3) {
        throw new MapException(
            "polygon %s has %s corners, but needs 3 or more"
                .formatted(polygons.size(), indexes.size()));
      }
      IntArrayList corners = new IntArrayList(indexes.size());
      for (int index : indexes) {
        if (index < 0 || index >= places.size()) {
          throw new MapException(
              "polygon %s names vertex %s, but the mesh has %s vertices, numbered from 0"
                  .formatted(polygons.size(), index, places.size()));
        }
        if (renumbered[index] < 0) {
          renumbered[index] = used.size();
          used.add(Vertex.of(places.get(index), () -> "vertex " + index));
        }
        corners.add(renumbered[index]);
      }
      polygons.add(corners.toIntArray());
    }
    return polygons;
  }

  private static int[] anticlockwise(
      int number, int[] corners, List<Vertex> vertices, MeshTolerance tolerances) {
    PolygonRing ring = PolygonRing.of(corners, vertices);
    Point2 first = vertices.get(corners[0]).point();
    if (ring.isFlat(tolerances.epsilon())) {
      throw new MapException(
          "polygon %s, at %s, has no area on the ground plane: it is a line, stands upright or crosses itself"
              .formatted(number, first));
    }
    Point2 concaveCorner = ring.concaveCorner(tolerances.tolerance());
    if (concaveCorner != null) {
      throw new MapException(
          "polygon %s is not convex at %s; split it, or give the area as a walkable outline"
              .formatted(number, concaveCorner));
    }
    if (ring.windsTwice()) {
      throw new MapException("polygon " + number + ", at " + first + ", crosses itself");
    }
    return ring.signedArea() > 0 ? corners : IntArrays.reverse(corners);
  }

  /** Leaves out corners that fall on the one before, so that every side has a length. */
  private static int[] weld(int[] corners, int[] weldedTo, List<Vertex> vertices) {
    IntArrayList welded = new IntArrayList(corners.length);
    Point2 previous = vertices.get(weldedTo[corners[corners.length - 1]]).point();
    for (int corner : corners) {
      Point2 point = vertices.get(weldedTo[corner]).point();
      if (!point.equals(previous)) {
        welded.add(weldedTo[corner]);
      }
      previous = point;
    }
    return welded.toIntArray();
  }

  private static IntArrayList sorted(int[] corners) {
    return IntArrayList.wrap(Arrays.stream(corners).sorted().toArray());
  }
}
