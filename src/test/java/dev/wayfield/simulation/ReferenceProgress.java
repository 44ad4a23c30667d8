package dev.wayfield.simulation;

import dev.wayfield.events.Place;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How far a trip has come. The contract does not always say, as when an agent jumps to a place that
 * its path visits twice, so the checker keeps every possibility until an answer rules it out.
 *
 * @param made how many stops the agent has made
 * @param index the last place that it has reached of the path that it was sent, or {@link
 *     #OFF_PATH}
 * @param standsAt the point of that path that its noisy position was taken for, or null
 * @param setOut how it came to the start of that path
 * @param came how it came to where it is
 * @param verdict the last verdict on the rest of that path
 */
record ReferenceProgress(
    int made, int index, Place standsAt, Bearing setOut, Bearing came, PathQuality verdict) {
  static final int OFF_PATH = -1;
  static final ReferenceProgress START =
      new ReferenceProgress(
          0, OFF_PATH, null, Bearing.UNKNOWN, Bearing.UNKNOWN, PathQuality.NO_PATH);

  ReferenceProgress having(int stopsMade) {
    return new ReferenceProgress(stopsMade, index, standsAt, setOut, came, verdict);
  }

  ReferenceProgress at(int newIndex, Place point) {
    return new ReferenceProgress(made, newIndex, point, setOut, came, verdict);
  }

  ReferenceProgress coming(Bearing way) {
    return new ReferenceProgress(made, index, standsAt, setOut, way, verdict);
  }

  /** At the start of a new path. */
  ReferenceProgress settingOut(Bearing way) {
    return new ReferenceProgress(made, 0, standsAt, way, way, verdict);
  }

  ReferenceProgress judged(PathQuality newVerdict) {
    return new ReferenceProgress(made, index, standsAt, setOut, came, newVerdict);
  }

  /** An agent that gave only coordinates may be matched again, and never moves with a node. */
  Stream<ReferenceProgress> afterChangeOf(ReferenceLayout layout) {
    if (standsAt == null || standsAt.getNode() == null) {
      return Stream.of(this);
    }
    Place point = Place.newBuilder(standsAt).setNode(null).build();
    int node = layout.locate(standsAt);
    return node != ReferenceLayout.NOWHERE && layout.distance(point, node) == 0
        ? Stream.of(this, at(index, point))
        : Stream.of(at(index, point));
  }

  /** A trip need not have remembered more of its way than its turns depended on. */
  Stream<ReferenceProgress> forgetting() {
    List<String> trail = came.trail();
    return IntStream.rangeClosed(0, trail.size())
        .boxed()
        .flatMap(
            lost ->
                Stream.of(came.heading(), Double.NaN)
                    .map(heading -> new Bearing(trail.subList(lost, trail.size()), heading)))
        .flatMap(
            left ->
                Stream.of(
                    coming(left),
                    new ReferenceProgress(made, index, standsAt, Bearing.UNKNOWN, left, verdict)));
  }
}
