package dev.wayfield.map.mesh;

import dev.wayfield.events.Place;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LocationIndex;
import dev.wayfield.map.Shapes;
import dev.wayfield.map.Snap;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Finds the polygons at or near a place. Its height, if it has one, picks the floor. */
final class MeshLocationIndex extends LocationIndex {
  private final NavMesh mesh;
  private final MeshIndex index;
  private final double meanPolygonWidth;

  MeshLocationIndex(MeshLayout layout, MeshIndex index, double meanPolygonWidth) {
    super(layout);
    this.mesh = layout.mesh();
    this.index = index;
    this.meanPolygonWidth = meanPolygonWidth;
  }

  @Override
  public int locate(Place place) {
    IntList polygons = polygonsAt(place);
    return polygons.isEmpty() ? Layout.OFF_MAP : polygons.getInt(0);
  }

  @Override
  public @Nullable Snap snap(Place place, IntPredicate isOpen) {
    IntList polygons = polygonsAt(place);
    return polygons.isEmpty()
        ? null
        : snapToNode(
            polygons.intStream().filter(isOpen).findFirst().orElse(polygons.getInt(0)), place);
  }

  @Override
  public List<Snap> snapAll(Place place) {
    return polygonsAt(place).intStream().mapToObj(polygon -> snapToNode(polygon, place)).toList();
  }

  @Override
  public Snap snapToNode(int polygon, Place place) {
    return mesh.nearestIn(polygon, point(place)).in(polygon);
  }

  /** Height counts if the place has one, or a snap could jump to the floor below. */
  @Override
  protected double distance(Place place, int polygon) {
    Point2 nearest = mesh.nearestIn(polygon, point(place));
    Double height = place.getZ();
    return height == null || !mesh.hasHeights()
        ? nearest.distanceTo(point(place))
        : new Vertex(nearest, mesh.heightAt(polygon, nearest))
            .distanceTo(new Vertex(point(place), height));
  }

  @Override
  protected double initialRadius() {
    return meanPolygonWidth;
  }

  @Override
  protected boolean forEachNear(Place place, double radius, IntConsumer visitor) {
    if (!hasPoint(place)) {
      return true;
    }
    IntList near = index.around(point(place), radius);
    near.forEach(visitor);
    return near.size() == mesh.polygonCount();
  }

  private IntList polygonsAt(Place place) {
    return hasPoint(place)
        ? index.polygonsAt(point(place), place.getZ() == null ? 0 : place.getZ())
        : IntList.of();
  }

  private static boolean hasPoint(Place place) {
    return Double.isFinite(Shapes.x(place)) && Double.isFinite(Shapes.y(place));
  }

  private static Point2 point(Place place) {
    return new Point2(Shapes.x(place) + 0.0, Shapes.y(place) + 0.0);
  }
}
