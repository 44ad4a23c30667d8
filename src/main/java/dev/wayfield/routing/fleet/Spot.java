package dev.wayfield.routing.fleet;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.Floors;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LocalPlane;
import dev.wayfield.map.graph.GraphLayout;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;

/**
 * A place that a member holds. It need not lie on the map, so that no new map can take a hold away.
 * Two spots are equal only if they are the same object.
 */
public final class Spot {
  private final Place place;
  private final int node;
  private final boolean exact;

  /** In the map's unit of length. NaN if it has no coordinates. */
  final Coordinate point;

  final @Nullable String floor;

  private Spot(Layout layout, Place place, int node, boolean exact) {
    this.place = place;
    this.node = node;
    this.exact = exact;
    floor = place.getFloor();
    double x = requireNonNullElse(place.getX(), Double.NaN);
    double y = requireNonNullElse(place.getY(), Double.NaN);
    point = layout instanceof GraphLayout graph ? graph.toPlane(x, y) : new Coordinate(x, y);
  }

  /** A node, which is reached over a link if one is named. */
  public static Spot at(Layout layout, int node, @Nullable String link) {
    Place place = layout.place(node);
    place.setLink(link);
    return new Spot(layout, place, node, true);
  }

  /** Any place. It is a node's own only if that is just how answers give the node. */
  public static Spot of(Layout layout, Place place) {
    boolean betweenNodes = layout instanceof GraphLayout && place.getNode() == null;
    int node =
        betweenNodes || Floors.isAmbiguous(place, layout) ? Layout.OFF_MAP : layout.locate(place);
    Place own = node == Layout.OFF_MAP ? null : layout.place(node);
    if (own != null) {
      own.setLink(place.getLink());
    }
    return new Spot(layout, place, node, Objects.equals(place, own));
  }

  /** The point at a fraction of the way to another spot of the same floor. */
  Spot toward(Spot other, double fraction, Layout layout) {
    double x = requireNonNull(place.getX());
    double y = requireNonNull(place.getY());
    double dx = requireNonNull(other.place.getX()) - x;
    Place between =
        Places.at(
            layout.isGeographic()
                ? LocalPlane.wrap(x + fraction * LocalPlane.wrap(dx))
                : x + fraction * dx,
            y + fraction * (requireNonNull(other.place.getY()) - y));
    between.setFloor(floor);
    return of(layout, between);
  }

  /** As answers give it. Not to be changed. */
  public Place place() {
    return place;
  }

  /** The node that it is, or the cell that it lies in; else {@link Layout#OFF_MAP}. */
  public int node() {
    return node;
  }

  /** Whether it is its node itself, as opposed to a point in, between or off the nodes. */
  public boolean isNode() {
    return exact;
  }

  /** Whether it is the same place as another, however each is reached. */
  public boolean coincides(Spot other) {
    if (exact && other.exact) {
      return node == other.node;
    }
    return hasCoordinates()
        ? point.equals2D(other.point) && mayShareFloor(other)
        : Objects.equals(place.getNode(), other.place.getNode());
  }

  /** Infinite if either has no coordinates, or they are on different floors. */
  public double distance(Spot other) {
    double dx = point.x - other.point.x;
    double dy = point.y - other.point.y;
    return hasCoordinates() && other.hasCoordinates() && mayShareFloor(other)
        ? Math.sqrt(dx * dx + dy * dy)
        : Double.POSITIVE_INFINITY;
  }

  /** Whether a robot passes every point on its way here from another spot. */
  boolean continuesFrom(Spot before) {
    return place.getLink() == null
        && hasCoordinates()
        && before.hasCoordinates()
        && Objects.equals(floor, before.floor);
  }

  boolean hasCoordinates() {
    return !Double.isNaN(point.x + point.y);
  }

  /** A spot with no floor could be on any. */
  boolean mayShareFloor(Spot other) {
    return floor == null || other.floor == null || floor.equals(other.floor);
  }
}
