package dev.wayfield.routing.reach;

import dev.wayfield.events.Place;
import dev.wayfield.map.Shapes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;

/**
 * Rings of places, whose first is not repeated. An outer ring turns from +x toward +y. Its holes
 * follow it, and turn the other way.
 *
 * @param coarse whether detail was left out to save corners
 */
public record Outlines(List<List<Place>> rings, boolean coarse) {
  /** Adds the rings of a polygon, each turned the right way once its corners are on the map. */
  static void addRings(
      Polygon polygon, Function<Coordinate, Place> onMap, List<List<Place>> rings) {
    for (int hole = -1; hole < polygon.getNumInteriorRing(); hole++) {
      LinearRing ring = hole < 0 ? polygon.getExteriorRing() : polygon.getInteriorRingN(hole);
      List<Place> corners = new ArrayList<>();
      Arrays.stream(ring.getCoordinates()).skip(1).map(onMap).forEach(corners::add);
      if ((Shapes.signedArea(corners) > 0) != (hole < 0)) {
        Collections.reverse(corners);
      }
      rings.add(corners);
    }
  }
}
