package dev.wayfield.map.mesh;

import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.ArcLayout;
import dev.wayfield.map.AreaSelector;
import dev.wayfield.map.ElementFactors;
import dev.wayfield.map.Factors;
import dev.wayfield.map.LocationIndex;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Profile;
import dev.wayfield.map.Snap;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A navigation mesh as a map. Its nodes are its polygons, so tables and graph searches run on the
 * dual graph. Their weights only choose a corridor: the route through it has a cost of its own.
 */
public final class MeshLayout extends ArcLayout {
  private final NavMesh mesh;
  private final DualGraph dual;

  private final double widestPolygon;
  private final LocationIndex locations;
  private final AreaSelector areas;

  public MeshLayout(NavMesh mesh) {
    this(mesh, new DualGraph(mesh));
  }

  private MeshLayout(NavMesh mesh, DualGraph dual) {
    super(dual.arcs);
    this.mesh = mesh;
    this.dual = dual;
    var index = new MeshIndex(mesh);
    var widths =
        IntStream.range(0, mesh.polygonCount())
            .mapToDouble(polygon -> index.box(polygon).getDiameter())
            .summaryStatistics();
    widestPolygon = widths.getMax();
    locations = new MeshLocationIndex(this, index, widths.getAverage());
    areas = new MeshAreaSelector(this, index);
  }

  public NavMesh mesh() {
    return mesh;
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
  public Profile profile(double radius) {
    if (radius > 0) {
      throw new MapException(
          "radius is not supported on a mesh; use a mesh that was built for the agent's size");
    }
    return Profile.POINT;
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
}
