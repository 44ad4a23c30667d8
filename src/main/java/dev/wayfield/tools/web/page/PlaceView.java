package dev.wayfield.tools.web.page;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.wayfield.events.Place;
import org.jspecify.annotations.Nullable;

/** A place as the page gets it. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record PlaceView(
    @Nullable Double x,
    @Nullable Double y,
    @Nullable Double z,
    @Nullable String node,
    @Nullable String floor,
    @Nullable String link) {
  static PlaceView of(Place place) {
    return new PlaceView(
        finite(place.getX()),
        finite(place.getY()),
        finite(place.getZ()),
        TextLimits.truncate(place.getNode()),
        TextLimits.truncate(place.getFloor()),
        TextLimits.truncate(place.getLink()));
  }

  static @Nullable PlaceView ofNullable(@Nullable Place place) {
    return place == null ? null : of(place);
  }

  PlaceView on(@Nullable String otherFloor) {
    return new PlaceView(x, y, z, node, otherFloor, null);
  }

  private static @Nullable Double finite(@Nullable Double value) {
    return value != null && Double.isFinite(value) ? value : null;
  }

  /** Whether this lies on the way from one position straight to another. */
  boolean liesBetween(PlaceView from, PlaceView to) {
    if (x == null
        || y == null
        || from.x == null
        || from.y == null
        || to.x == null
        || to.y == null) {
      return false;
    }
    double along = (x - from.x) * (to.x - x) + (y - from.y) * (to.y - y);
    double across = (x - from.x) * (to.y - y) - (y - from.y) * (to.x - x);
    return node == null && link == null && to.link == null && Math.abs(across) < 1e-6 * along;
  }
}
