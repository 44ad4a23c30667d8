package dev.wayfield.map.mesh;

import dev.wayfield.events.Mesh;
import dev.wayfield.events.Walkable;
import dev.wayfield.map.MapException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The unchanging geometry of a navigation mesh: convex polygons and the sides that they share.
 *
 * <p>A polygon's sides have consecutive numbers and run anticlockwise. To someone leaving through a
 * side, its start is on the right and its end on the left. A shared side has a <em>twin</em> in the
 * neighbour, which runs the other way. Polygons that touch only at a vertex are not neighbours.
 *
 * <pre>
 *   +------+------+
 *   |    ^ | |    |
 *   |    | | v    |
 *   | side | twin |
 *   +------+------+
 * </pre>
 */
public final class NavMesh {
  /** Stands for no side or polygon. */
  public static final int NONE = -1;

  private final HalfEdges sides;
  private final MeshTolerance tolerances;
  private final Point2[] sideStart;
  private final double[] sideStartHeight;
  private final Point2[] centre;
  private final boolean hasHeights;

  /** The mesh as it was defined, which has the heights, and how this one is cut from it. */
  private final NavMesh uncut;

  private final CutMesh cuts;

  NavMesh(List<Vertex> vertices, HalfEdges sides, MeshTolerance tolerances) {
    this.sides = sides;
    this.tolerances = tolerances;
    sideStart =
        Arrays.stream(sides.startVertex)
            .mapToObj(v -> vertices.get(v).point())
            .toArray(Point2[]::new);
    sideStartHeight =
        Arrays.stream(sides.startVertex).mapToDouble(v -> vertices.get(v).height()).toArray();
    centre =
        IntStream.range(0, polygonCount())
            .mapToObj(p -> new PolygonRing(corners(p)).centre())
            .toArray(Point2[]::new);
    hasHeights = vertices.stream().anyMatch(vertex -> vertex.height() != 0);
    uncut = this;
    cuts = new CutMesh(polygonCount());
  }

  /** A mesh whose polygons are the pieces of another's. */
  NavMesh(NavMesh uncut, CutMesh cuts, HalfEdges sides, Point2[] sideStart, Point2[] centre) {
    this.uncut = uncut;
    this.cuts = cuts;
    this.sides = sides;
    this.sideStart = sideStart;
    this.centre = centre;
    tolerances = uncut.tolerances;
    hasHeights = uncut.hasHeights;
    sideStartHeight = new double[0];
  }

  private NavMesh(NavMesh cut) {
    sides = cut.sides;
    sideStart = cut.sideStart;
    centre = cut.centre;
    tolerances = cut.tolerances;
    hasHeights = false;
    sideStartHeight = new double[0];
    uncut = this;
    cuts = new CutMesh(polygonCount());
  }

  /** The same polygons with no heights, as if they had been defined so. */
  public NavMesh asDefinition() {
    return new NavMesh(this);
  }

  /**
   * Welds, winds and joins the given polygons.
   *
   * @throws MapException if one is not convex, has no area or names a missing vertex
   */
  public static NavMesh of(Mesh mesh) {
    return MeshBuilder.build(mesh);
  }

  /**
   * Tessellates an outline with holes.
   *
   * @throws MapException if a ring crosses itself, or a hole is not inside the outline
   */
  public static NavMesh of(Walkable walkable) {
    return of(Tessellator.tessellate(walkable));
  }

  /** How far the input may be off: a millionth of the mesh's size. */
  public double tolerance() {
    return tolerances.tolerance();
  }

  /** How far a computed point may be off. Lengths below it are rounding noise. */
  public double epsilon() {
    return tolerances.epsilon();
  }

  CutMesh cuts() {
    return cuts;
  }

  /**
   * How far the corner of a piece may be off. It is more than {@link #epsilon}, since a cut extends
   * lines between points that were computed themselves.
   */
  public double cutError() {
    return Math.min(100 * epsilon(), tolerance() / 4);
  }

  public boolean hasHeights() {
    return hasHeights;
  }

  /** Whether two heights at one point are of one floor, which may be steep and slightly off. */
  public boolean isSameFloor(double height, double otherHeight) {
    return Math.abs(height - otherHeight) <= 100 * tolerance();
  }

  public int polygonCount() {
    return sides.polygonCount();
  }

  public int sideCount() {
    return sideStart.length;
  }

  /** A polygon's sides run from this up to, but not including, the next polygon's first. */
  public int firstSide(int polygon) {
    return sides.firstOfPolygon[polygon];
  }

  public int nextSide(int side) {
    return sides.next(side);
  }

  public int previousSide(int side) {
    return sides.previous(side);
  }

  public int polygonOf(int side) {
    return sides.polygon[side];
  }

  /** The neighbour's side along the same edge, or {@link #NONE} at a wall. */
  public int twin(int side) {
    return sides.twin[side];
  }

  /** The polygon across a side, or {@link #NONE} at a wall. */
  public int neighbour(int side) {
    int twin = sides.twin[side];
    return twin == NONE ? NONE : sides.polygon[twin];
  }

  /** The side through which one polygon is left for another, or {@link #NONE}. */
  public int sideBetween(int from, int to) {
    for (int side = firstSide(from); side < firstSide(from + 1); side++) {
      if (neighbour(side) == to) {
        return side;
      }
    }
    return NONE;
  }

  public Point2 start(int side) {
    return sideStart[side];
  }

  public Point2 end(int side) {
    return sideStart[sides.next(side)];
  }

  public boolean isOnSide(int side, Point2 point) {
    return point.distanceTo(start(side), end(side)) <= epsilon();
  }

  /** A polygon's corners, anticlockwise. */
  public List<Point2> corners(int polygon) {
    return List.of(Arrays.copyOfRange(sideStart, firstSide(polygon), firstSide(polygon + 1)));
  }

  /** A polygon's centre of gravity. */
  public Point2 centre(int polygon) {
    return centre[polygon];
  }

  public double area(int polygon) {
    return new PolygonRing(corners(polygon)).signedArea();
  }

  /** The point itself if it is in the polygon, or else the nearest point of its boundary. */
  public Point2 nearestIn(int polygon, Point2 point) {
    Point2 nearest = point;
    double nearestDistance = Double.POSITIVE_INFINITY;
    boolean inside = false;
    for (int side = firstSide(polygon); side < firstSide(polygon + 1); side++) {
      Point2 start = start(side);
      Point2 end = end(side);
      // Ray casting, because it stays right where welding has left a polygon slightly concave.
      if ((start.y() > point.y()) != (end.y() > point.y())
          && (end.minus(start).cross(point.minus(start)) > 0) == (end.y() > start.y())) {
        inside = !inside;
      }
      Point2 candidate = point.nearestOn(start, end);
      double distance = point.distanceTo(candidate);
      if (distance < nearestDistance) {
        nearest = candidate;
        nearestDistance = distance;
      }
    }
    return inside || nearestDistance <= epsilon() ? point : nearest;
  }

  /**
   * The height of a polygon at a point in it, by Floater's mean value coordinates. They are exact
   * on a plane, and even on a warped polygon neighbours agree on the side that they share.
   */
  public double heightAt(int polygon, Point2 point) {
    return hasHeights ? uncut.interpolateHeight(cuts.polygonOf(polygon), point) : 0;
  }

  private double interpolateHeight(int polygon, Point2 point) {
    double base = sideStartHeight[firstSide(polygon)];
    double weightedRise = 0;
    double weights = 0;
    for (int side = firstSide(polygon); side < firstSide(polygon + 1); side++) {
      double startHeight = sideStartHeight[side];
      double endHeight = sideStartHeight[nextSide(side)];
      if (isOnSide(side, point)) {
        double fraction = point.fractionAlong(start(side), end(side));
        return fraction == 1 ? endHeight : startHeight + (endHeight - startHeight) * fraction;
      }
      Point2 a = start(side).minus(point);
      Point2 b = end(side).minus(point);
      double lengths = a.length() * b.length();
      double halfAngleTangent =
          a.dot(b) > 0 ? a.cross(b) / (lengths + a.dot(b)) : (lengths - a.dot(b)) / a.cross(b);
      weightedRise +=
          halfAngleTangent * ((startHeight - base) / a.length() + (endHeight - base) / b.length());
      weights += halfAngleTangent * (1 / a.length() + 1 / b.length());
    }
    return base + weightedRise / weights;
  }
}
