package dev.wayfield.events.internal;

import dev.wayfield.events.Place;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Makes places. Avro's builder is slow, and its constructor changes with each new field. */
public final class Places {
  private Places() {}

  public static Place at(@Nullable Double x, @Nullable Double y) {
    return of(x, y, null, null);
  }

  public static Place node(String id) {
    return of(null, null, null, id);
  }

  public static Place of(
      @Nullable Double x, @Nullable Double y, @Nullable Double z, @Nullable String node) {
    var place = new Place();
    place.setX(x);
    place.setY(y);
    place.setZ(z);
    place.setNode(node);
    return place;
  }

  /** How many characters its names have together. */
  public static int nameLength(Place place) {
    return StringUtils.length(place.getNode())
        + StringUtils.length(place.getFloor())
        + StringUtils.length(place.getLink());
  }
}
