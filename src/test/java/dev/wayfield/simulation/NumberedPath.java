package dev.wayfield.simulation;

import java.util.List;

/**
 * A path, or the rest of one, in numbered places.
 *
 * @param cornerBehind if the first place is not a corner but lies along a smooth line, the corner
 *     at which that line starts; else {@link ReferenceLayout#NOWHERE}
 */
record NumberedPath(List<Integer> places, boolean smooth, int cornerBehind) {
  int end() {
    return places.get(places.size() - 1);
  }

  NumberedPath upTo(int index) {
    return new NumberedPath(places.subList(0, index + 1), smooth, cornerBehind);
  }

  static NumberedPath of(int place) {
    return new NumberedPath(List.of(place), false, ReferenceLayout.NOWHERE);
  }
}
