package dev.wayfield.simulation;

import dev.wayfield.events.Place;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * A path, or the rest of one, in numbered places.
 *
 * @param links for each place after the first, the link that leads to it, or null
 * @param cornerBehind if the first place is not a corner but lies along a smooth line, the corner
 *     at which that line starts; else {@link ReferenceLayout#NOWHERE}
 * @param shareBehind how much of that line lies behind the agent
 */
record NumberedPath(
    List<Integer> places,
    List<String> links,
    boolean smooth,
    int cornerBehind,
    double shareBehind) {
  /** A path that starts at a corner. */
  NumberedPath(List<Integer> places, List<String> links, boolean smooth) {
    this(places, links, smooth, ReferenceLayout.NOWHERE, 0);
  }

  static NumberedPath of(int place) {
    return new NumberedPath(List.of(place), List.of(), false);
  }

  static List<String> linksOf(List<Place> path) {
    return path.stream().skip(1).map(Place::getLink).toList();
  }

  int end() {
    return places.get(places.size() - 1);
  }

  NumberedPath upTo(int index) {
    return new NumberedPath(
        places.subList(0, index + 1), links.subList(0, index), smooth, cornerBehind, shareBehind);
  }

  boolean isSameWayAs(NumberedPath other) {
    return places.equals(other.places) && links.equals(other.links);
  }

  boolean hasOnlyFreeLines(ReferenceNetwork network) {
    return !places.contains(ReferenceLayout.NOWHERE)
        && network.isOpen(places.get(0))
        && links.stream().allMatch(Objects::isNull)
        && IntStream.range(1, places.size()).allMatch(i -> lineTo(i, network).isFree());
  }

  private StraightLine lineTo(int index, ReferenceNetwork network) {
    return index == 1 && cornerBehind != ReferenceLayout.NOWHERE
        ? new StraightLine(network, cornerBehind, places.get(1)).beyond(shareBehind, places.get(0))
        : new StraightLine(network, places.get(index - 1), places.get(index));
  }
}
