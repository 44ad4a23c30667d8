package dev.wayfield.tools.web.fleet;

import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which place a place is. Its link and heading only say how it is reached. */
record PlaceKey(
    @Nullable Double x, @Nullable Double y, @Nullable String node, @Nullable String floor) {

  static PlaceKey of(Place place) {
    return new PlaceKey(place.getX(), place.getY(), place.getNode(), place.getFloor());
  }

  Place place() {
    Place place = Places.of(x, y, null, node);
    place.setFloor(floor);
    return place;
  }

  /** Or -1. */
  static int indexOf(List<Place> places, Place wanted) {
    PlaceKey key = of(wanted);
    for (int i = 0; i < places.size(); i++) {
      if (of(places.get(i)).equals(key)) {
        return i;
      }
    }
    return -1;
  }
}
