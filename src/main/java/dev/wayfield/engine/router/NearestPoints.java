package dev.wayfield.engine.router;

import dev.wayfield.events.Place;
import dev.wayfield.map.Layout;
import dev.wayfield.map.NearestNodes;
import dev.wayfield.map.Shapes;
import dev.wayfield.map.Snap;
import dev.wayfield.routing.path.Waypoint;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** Snaps places to the nearest points of a map that are acceptable. */
final class NearestPoints {
  private NearestPoints() {}

  /** The points in accepted nodes that tie for being nearest to any of the places. */
  static List<Snap> find(Layout layout, List<Place> places, double within, IntPredicate accept) {
    return findFor(layout, places, within, place -> accept);
  }

  /** The same, where each place accepts other nodes. */
  static List<Snap> findFor(
      Layout layout, List<Place> places, double within, Function<Place, IntPredicate> accept) {
    if (places.isEmpty()) {
      return List.of();
    }
    NearestNodes nearest =
        layout.locations().nearest(places.get(0), within, accept.apply(places.get(0)));
    for (Place place : places.subList(1, places.size())) {
      nearest.merge(
          layout
              .locations()
              .nearest(place, Math.min(within, nearest.distance()), accept.apply(place)));
    }
    return Arrays.stream(nearest.nodes()).mapToObj(node -> pointIn(layout, node, places)).toList();
  }

  private static Snap pointIn(Layout layout, int node, List<Place> places) {
    Comparator<Place> byDistance =
        Comparator.comparingDouble(
            place ->
                Waypoint.distance(
                    layout.locations().snapToNode(node, place),
                    new Snap(node, Shapes.x(place), Shapes.y(place))));
    return layout.locations().snapToNode(node, places.stream().min(byDistance).orElseThrow());
  }
}
