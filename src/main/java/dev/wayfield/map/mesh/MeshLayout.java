package dev.wayfield.map.mesh;

import dev.wayfield.events.Area;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.ArcLayout;
import dev.wayfield.map.AreaSelector;
import dev.wayfield.map.ElementFactors;
import dev.wayfield.map.Factors;
import dev.wayfield.map.LocationIndex;
import dev.wayfield.map.Profile;
import dev.wayfield.map.Snap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * A navigation mesh as a map. Its nodes are its polygons, so tables and graph searches run on the
 * dual graph. Their weights only choose a corridor: the route through it has a cost of its own.
 *
 * <p>A layout can also be {@linkplain #cut cut} from that of a definition. Its nodes are then the
 * pieces of that one's polygons.
 */
public final class MeshLayout extends ArcLayout {
  /** Each wall makes about five pieces for each radius, so this bounds their time and memory. */
  private static final int MAX_WALLS_WITH_RADIUS = 100_000;

  private final MeshLayout uncut;
  private final NavMesh mesh;
  private final DualGraph dual;
  private final MeshIndex index;
  private final DoubleSummaryStatistics polygonWidths;
  private final LocationIndex locations;
  private final MeshAreaSelector areas;

  public MeshLayout(NavMesh mesh) {
    this(mesh, new DualGraph(mesh), null);
  }

  private MeshLayout(NavMesh mesh, DualGraph dual, @Nullable MeshLayout uncut) {
    super(dual.arcs);
    this.uncut = uncut == null ? this : uncut;
    this.mesh = mesh;
    this.dual = dual;
    index = uncut == null ? new MeshIndex(mesh) : new MeshIndex(mesh, uncut.index);
    polygonWidths = uncut == null ? index.widths() : uncut.polygonWidths;
    locations = new MeshLocationIndex(this, index, polygonWidths.getAverage());
    areas = new MeshAreaSelector(this, index);
  }

  /** The layout whose nodes are these pieces of the definition's polygons. */
  public MeshLayout cut(CutMesh cuts) {
    if (cuts.isWhole()) {
      return uncut;
    }
    NavMesh pieces = MeshStitcher.stitch(uncut.mesh, cuts);
    // With a finer unit than the definition's, the weights of links could overflow.
    double meanPart = Math.max(polygonWidths.getAverage() / 2, uncut.dual.meanPart);
    return new MeshLayout(pieces, new DualGraph(pieces, meanPart), uncut);
  }

  @Override
  public MeshLayout uncut() {
    return uncut;
  }

  /** Which polygon of the definition each node is a piece of. */
  public CutMesh cuts() {
    return mesh.cuts();
  }

  public NavMesh mesh() {
    return mesh;
  }

  /**
   * The ground that an edit of this area acts on.
   *
   * @param strict whether a place that is not on the map is refused, or else skipped
   */
  public MeshCover cover(Area area, Op op, boolean strict) {
    return areas.cover(area, op, strict);
  }

  /** Whether a polygon of the definition is in pieces, or has gained corners from a neighbour's. */
  public boolean isReshaped(int polygon) {
    NavMesh defined = uncut.mesh;
    return cuts().pieceCount(polygon) > 1
        || mesh.firstSide(polygon + 1) - mesh.firstSide(polygon)
            != defined.firstSide(polygon + 1) - defined.firstSide(polygon);
  }

  /** A point of a polygon of the definition, in the first of its pieces that is nearest. */
  public Snap pieceAt(int polygon, Point2 point) {
    return pieceAt(polygon, point, piece -> 0);
  }

  /** The same, but of the pieces that hold the point it takes one of the lowest rank. */
  public Snap pieceAt(int polygon, Point2 point, IntUnaryOperator rank) {
    if (cuts().pieceCount(polygon) == 1) {
      return point.in(polygon);
    }
    Envelope box = BoxIndex.box(point);
    box.expandBy(2 * mesh.tolerance());
    var near = new IntArrayList();
    cuts().forEachPieceNear(polygon, box, near::add);
    int nearest = polygon;
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < near.size() && (least > 0 || rank.applyAsInt(nearest) > 0); i++) {
      double distance = point.distanceTo(mesh.nearestIn(near.getInt(i), point));
      if (distance < least
          || (distance == least && rank.applyAsInt(near.getInt(i)) < rank.applyAsInt(nearest))) {
        nearest = near.getInt(i);
        least = distance;
      }
    }
    return point.in(nearest);
  }

  /** At least the polygons that touch these, or their margins for a radius. Sorted. */
  public int[] polygonsWithin(int[] polygons, double radius) {
    var found = new BitSet();
    Arrays.stream(polygons).forEach(found::set);
    for (int i = 0; i < polygons.length && found.nextClearBit(0) < nodeCount(); i++) {
      Envelope box = index.box(polygons[i]);
      box.expandBy(MarginFinder.reach(radius) + mesh.tolerance());
      index.overlapping(box).forEach(found::set);
    }
    return found.stream().toArray();
  }

  /** The radius that a profile stands for. */
  public double radius(Profile profile) {
    return profile.size() == 0 ? 0 : MeshRadius.decode(profile.size());
  }

  @Override
  public int[] nodesAround(int[] elements, Profile profile) {
    return profile.size() == 0
        ? super.nodesAround(elements, profile)
        : polygonsWithin(elements, radius(profile));
  }

  /** A polygon's corners, anticlockwise, as answers give them. */
  public List<Place> corners(int polygon) {
    return mesh.corners(polygon).stream().map(corner -> place(corner.in(polygon))).toList();
  }

  @Override
  public LocationIndex locations() {
    return locations;
  }

  @Override
  public AreaSelector areas() {
    return areas;
  }

  @Override
  public Place place(int polygon) {
    return place(centre(polygon));
  }

  @Override
  public Place place(Snap snap) {
    Double height = mesh.hasHeights() ? mesh.heightAt(snap.node(), Point2.of(snap)) : null;
    return Places.of(snap.x(), snap.y(), height, null);
  }

  @Override
  public double x(int polygon) {
    return mesh.centre(polygon).x();
  }

  @Override
  public double y(int polygon) {
    return mesh.centre(polygon).y();
  }

  @Override
  public double nodeSpan() {
    return polygonWidths.getMax();
  }

  @Override
  public boolean isTwoWay() {
    return true;
  }

  @Override
  public String kind() {
    return "mesh";
  }

  @Override
  public Profile profile(double radius) {
    int walls = uncut.mesh.sideCount() - uncut.arcs().arcCount();
    if (radius > mesh.tolerance()) {
      MeshBuilder.checkLimit(
          "for a radius, the mesh", walls, "sides on its border", MAX_WALLS_WITH_RADIUS);
    }
    // No disc that is wider than the whole mesh fits anywhere, so they are all alike.
    double widest = index.bounds(0).getDiameter();
    return radius <= mesh.tolerance()
        ? Profile.POINT
        : new Profile(MeshRadius.encode(Math.min(radius, widest)));
  }

  @Override
  public long weight(int arc, ElementFactors factors) {
    return dual.unitsInTail[arc] * factors.factor(arcs().tail(arc))
        + dual.unitsInHead[arc] * factors.factor(arcs().head(arc));
  }

  @Override
  public long leastWeight(int arc) {
    return dual.unitsInTail[arc] + dual.unitsInHead[arc];
  }

  @Override
  public double cost(long weight) {
    return (double) weight * dual.unit / Factors.ONE;
  }

  @Override
  public double leastWeightPerLength() {
    return 1 / dual.unit;
  }

  @Override
  public double distanceFromCentre(Snap point) {
    return mesh.centre(point.node()).distanceTo(Point2.of(point));
  }

  /** A point on a border lies in several polygons, so this compares coordinates, and floors. */
  @Override
  public boolean isSamePoint(Snap one, Snap other) {
    return Point2.of(one).distanceTo(Point2.of(other)) <= mesh.tolerance()
        && mesh.isSameFloor(
            mesh.heightAt(one.node(), Point2.of(one)),
            mesh.heightAt(other.node(), Point2.of(other)));
  }
}
