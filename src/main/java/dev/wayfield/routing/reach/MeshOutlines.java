package dev.wayfield.routing.reach;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Place;
import dev.wayfield.map.Shapes;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.NavMesh;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.locationtech.jts.algorithm.ConvexHull;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;

/**
 * Draws a set of polygons along the sides that lead to none of the others. It follows the mesh's
 * own sides, so floors that overlap stay apart.
 */
final class MeshOutlines {
  private final MeshLayout layout;
  private final NavMesh mesh;
  private final BitSet polygons;
  private final BitSet sidesDrawn = new BitSet();

  MeshOutlines(MeshLayout layout, BitSet polygons) {
    this.layout = layout;
    this.mesh = layout.mesh();
    this.polygons = polygons;
  }

  /** With too many corners, it draws the convex hull of each part. */
  Outlines draw(int maxCorners) {
    List<List<List<Place>>> parts = new ArrayList<>();
    var left = (BitSet) polygons.clone();
    for (int first = left.nextSetBit(0); first >= 0; first = left.nextSetBit(first)) {
      parts.add(takePart(first, left));
    }
    List<List<Place>> rings = parts.stream().flatMap(List::stream).toList();
    return rings.stream().mapToLong(List::size).sum() <= maxCorners
        ? new Outlines(rings, false)
        : new Outlines(hullsOf(parts), true);
  }

  /**
   * The rings of the polygons that are joined to one. The largest comes first, and its holes next.
   */
  private List<List<Place>> takePart(int first, BitSet left) {
    List<List<Place>> rings = new ArrayList<>();
    left.clear(first);
    for (var stack = IntArrayList.of(first); !stack.isEmpty(); ) {
      int polygon = stack.popInt();
      for (int side = mesh.firstSide(polygon); side < mesh.firstSide(polygon + 1); side++) {
        if (isRim(side)) {
          trace(side, rings);
        } else if (left.get(mesh.neighbour(side))) {
          left.clear(mesh.neighbour(side));
          stack.add(mesh.neighbour(side));
        }
      }
    }
    rings.sort(Comparator.comparingDouble(Shapes::signedArea));
    Collections.rotate(rings, 1);
    return rings;
  }

  /** Follows the rim from a side. Where that touches itself, the loop becomes a ring of its own. */
  private void trace(int first, List<List<Place>> rings) {
    List<Place> open = new ArrayList<>();
    Map<Place, Integer> indexes = new HashMap<>();
    for (int side = first; !sidesDrawn.get(side); side = nextOnRim(side)) {
      sidesDrawn.set(side);
      Place corner = layout.place(mesh.start(side).in(mesh.polygonOf(side)));
      Integer earlier = indexes.get(corner);
      if (earlier != null) {
        List<Place> loop = open.subList(earlier, open.size());
        addRing(loop, rings);
        loop.forEach(indexes::remove);
        loop.clear();
      }
      indexes.put(corner, open.size());
      open.add(corner);
    }
    addRing(open, rings);
  }

  /** Turns round the side's end, through the polygons of the set. */
  private int nextOnRim(int side) {
    int next = mesh.nextSide(side);
    while (!isRim(next)) {
      next = mesh.nextSide(mesh.twin(next));
    }
    return next;
  }

  private boolean isRim(int side) {
    return mesh.neighbour(side) == NavMesh.NONE || !polygons.get(mesh.neighbour(side));
  }

  private static void addRing(List<Place> corners, List<List<Place>> rings) {
    if (corners.size() > 2) {
      rings.add(List.copyOf(corners));
    }
  }

  private static List<List<Place>> hullsOf(List<List<List<Place>>> parts) {
    List<List<Place>> rings = new ArrayList<>();
    for (List<List<Place>> part : parts) {
      Map<Coordinate, Place> corners = new TreeMap<>();
      part.stream()
          .flatMap(List::stream)
          .forEach(
              corner -> corners.put(new Coordinate(Shapes.x(corner), Shapes.y(corner)), corner));
      var hull = new ConvexHull(corners.keySet().toArray(Coordinate[]::new), new GeometryFactory());
      if (hull.getConvexHull() instanceof Polygon polygon) {
        Outlines.addRings(polygon, corner -> requireNonNull(corners.get(corner)), rings);
      }
    }
    return rings;
  }
}
