package dev.wayfield.map.mesh;

import dev.wayfield.events.Place;
import dev.wayfield.map.ArcLayout;
import dev.wayfield.map.Factors;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Network;
import dev.wayfield.map.Shapes;
import dev.wayfield.map.Spot;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Polygon;

/**
 * A navigation mesh as a map. Its nodes are its polygons, so tables and graph searches run on the
 * dual graph. Their weights only choose a corridor: the route through it has a cost of its own.
 */
public final class MeshLayout extends ArcLayout {
  private final NavMesh mesh;
  private final DualGraph dual;
  private final MeshIndex index;
  private final double widestPolygon;
  private final double meanPolygonWidth;

  public MeshLayout(NavMesh mesh) {
    this(mesh, new DualGraph(mesh));
  }

  private MeshLayout(NavMesh mesh, DualGraph dual) {
    super(dual.arcs);
    this.mesh = mesh;
    this.dual = dual;
    index = new MeshIndex(mesh);
    var widths =
        IntStream.range(0, mesh.polygonCount())
            .mapToDouble(polygon -> index.box(polygon).getDiameter())
            .summaryStatistics();
    widestPolygon = widths.getMax();
    meanPolygonWidth = widths.getAverage();
  }

  public NavMesh mesh() {
    return mesh;
  }

  /** A polygon's corners, anticlockwise, as answers give them. */
  public List<Place> corners(int polygon) {
    return mesh.corners(polygon).stream().map(corner -> place(corner.in(polygon))).toList();
  }

  @Override
  public int locate(Place place) {
    IntList polygons = polygonsAt(place);
    return polygons.isEmpty() ? OFF_MAP : polygons.getInt(0);
  }

  @Override
  public @Nullable Spot spot(Place place, IntPredicate isOpen) {
    IntList polygons = polygonsAt(place);
    return polygons.isEmpty()
        ? null
        : spotNear(
            polygons.intStream().filter(isOpen).findFirst().orElse(polygons.getInt(0)), place);
  }

  @Override
  public List<Spot> spots(Place place) {
    return polygonsAt(place).intStream().mapToObj(polygon -> spotNear(polygon, place)).toList();
  }

  private IntList polygonsAt(Place place) {
    return hasPoint(place)
        ? index.polygonsAt(point(place), place.getZ() == null ? 0 : place.getZ())
        : IntList.of();
  }

  @Override
  public Spot spotNear(int polygon, Place place) {
    return mesh.nearestIn(polygon, point(place)).in(polygon);
  }

  @Override
  public Place place(int polygon) {
    return place(centre(polygon));
  }

  @Override
  public Place place(Spot spot) {
    Double height = mesh.hasHeights() ? mesh.heightAt(spot.node(), Point.of(spot)) : null;
    return new Place(spot.x(), spot.y(), height, null);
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
    return widestPolygon;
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
  public int profile(double radius) {
    if (radius > 0) {
      throw new MapException(
          "radius is not supported on a mesh; use a mesh that was built for the agent's size");
    }
    return 0;
  }

  /** Height counts if the place has one, or a snap could jump to the floor below. */
  @Override
  protected double distance(Place place, int polygon) {
    Point nearest = mesh.nearestIn(polygon, point(place));
    Double height = place.getZ();
    return height == null || !mesh.hasHeights()
        ? nearest.distanceTo(point(place))
        : new Vertex(nearest, mesh.heightAt(polygon, nearest))
            .distanceTo(new Vertex(point(place), height));
  }

  @Override
  protected double firstReach() {
    return meanPolygonWidth;
  }

  @Override
  protected boolean forEachNear(Place place, double radius, IntConsumer visitor) {
    if (!hasPoint(place)) {
      return true;
    }
    IntList near = index.around(point(place), radius);
    near.forEach(visitor);
    return near.size() == nodeCount();
  }

  @Override
  protected void takeBox(Envelope box, IntConsumer polygons) {
    index.forEachOverlapping(box, polygons);
  }

  @Override
  protected void takePolygon(Polygon shape, IntConsumer polygons) {
    index.forEachOverlapping(shape, polygons);
  }

  @Override
  protected long weight(int arc, Network network) {
    return dual.unitsInTail[arc] * network.factor(arcs().tail(arc))
        + dual.unitsInHead[arc] * network.factor(arcs().head(arc));
  }

  @Override
  public long leastWeight(int arc) {
    return dual.unitsInTail[arc] + dual.unitsInHead[arc];
  }

  @Override
  protected double cost(long weight) {
    return (double) weight * dual.unit / Factors.ONE;
  }

  @Override
  protected double leastWeightPerLength() {
    return 1 / dual.unit;
  }

  private static boolean hasPoint(Place place) {
    return Double.isFinite(Shapes.x(place)) && Double.isFinite(Shapes.y(place));
  }

  private static Point point(Place place) {
    return new Point(Shapes.x(place) + 0.0, Shapes.y(place) + 0.0);
  }
}
