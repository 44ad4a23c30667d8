package dev.wayfield.simulation;

import dev.wayfield.events.Place;
import java.util.List;

/**
 * A path, or the rest of one, in numbered places.
 *
 * @param links for each place after the first, the link that leads to it, or null
 * @param cornerBehind if the first place is not a corner but lies along a smooth line, the corner
 *     at which that line starts; else {@link ReferenceLayout#NOWHERE}
 */
record NumberedPath(List<Integer> places, List<String> links, boolean smooth, int cornerBehind) {
  static NumberedPath of(int place) {
    return new NumberedPath(List.of(place), List.of(), false, ReferenceLayout.NOWHERE);
  }

  static List<String> linksOf(List<Place> path) {
    return path.stream().skip(1).map(Place::getLink).toList();
  }

  int end() {
    return places.get(places.size() - 1);
  }

  NumberedPath upTo(int index) {
    return new NumberedPath(
        places.subList(0, index + 1), links.subList(0, index), smooth, cornerBehind);
  }

  boolean isSameWayAs(NumberedPath other) {
    return places.equals(other.places) && links.equals(other.links);
  }
}
