package dev.wayfield.simulation;

import static dev.wayfield.simulation.ReferenceLayout.NOWHERE;
import static dev.wayfield.simulation.ReferenceProgress.OFF_PATH;

import dev.wayfield.events.Place;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a trip remembers of the way that its agent came to a new position.
 *
 * @param path null if none is known
 * @param previous the position before, or null if that was not on this map
 * @param hasUnseenPath whether the trip has a path that it was not sent
 */
record ReferenceMemory(
    RequestSnapshot query, SentPath path, Place previous, boolean hasUnseenPath) {
  /** With a tolerance, a heading that is so near to its path's is noise. */
  private static final double NOISE_DEGREES = 45;

  /** Each way in which the agent may have come from where it was to where it is taken to be. */
  Stream<ReferenceProgress> readings(ReferenceProgress before, ReferenceProgress after) {
    Set<Integer> starts = query.standingAt(after.standsAt()).starts();
    if (after.index() == OFF_PATH) {
      Stream<ReferenceProgress> traced = traced(before, starts).map(after::coming);
      // A chaser that has arrived still has a path, which it came to as it set out.
      return path == null && query.paysForTurns()
          ? traced.flatMap(
              each -> Stream.concat(Stream.of(each), headings(each, each.setOut().heading())))
          : traced;
    }
    return starts.stream()
        .filter(start -> path.segmentsWith(start).anyMatch(segment -> segment == after.index()))
        .flatMap(start -> onPath(before, after, start));
  }

  /** A change may put a price on turns, and a noisy heading then counts as the path's. */
  Stream<ReferenceProgress> inPlace(ReferenceProgress progress) {
    if (progress.index() == OFF_PATH || !query.network().turns.priceAngles()) {
      return orSnapped(progress);
    }
    // On a graph, the position that a path starts from is matched to that path too.
    ReferenceProgress matched =
        progress.standsAt() == null
                && !query.map().layout.isGrid()
                && ReferenceTolerance.applies(query)
            ? progress.at(progress.index(), query.agent().getAt())
            : progress;
    return Stream.concat(
        orSnapped(progress),
        headings(matched, progress.came().heading()).filter(each -> !each.equals(matched)));
  }

  /**
   * A change of the map may snap or match an agent to another place of its path, as if it had gone
   * there.
   */
  private Stream<ReferenceProgress> orSnapped(ReferenceProgress progress) {
    RequestSnapshot there = query.standingAt(progress.standsAt());
    Stream<ReferenceProgress> snapped =
        there.starts().stream()
            .filter(
                start ->
                    start != there.here()
                        ? query.request().getSnap() > 0
                        : isOnOtherSegment(progress, start))
            .flatMap(start -> snapped(progress, there.here(), start));
    return Stream.concat(Stream.of(progress), snapped);
  }

  private boolean isOnOtherSegment(ReferenceProgress progress, int start) {
    return path != null
        && progress.index() != OFF_PATH
        && path.segmentsWith(start).noneMatch(segment -> segment == progress.index());
  }

  private Stream<ReferenceProgress> snapped(ReferenceProgress progress, int from, int to) {
    if (path == null) {
      // A chaser that has arrived was not sent the last steps of its path.
      return query.isChase() || hasUnseenPath
          ? traced(progress.came(), from, to).map(progress::coming)
          : Stream.of();
    }
    return path.segmentsWith(to)
        .boxed()
        .flatMap(
            segment ->
                bearingsAt(progress.setOut(), segment, to)
                    .map(progress.at(segment, progress.standsAt())::coming));
  }

  /** The way along an edge that a new map has dropped may still be remembered. */
  private Stream<Bearing> bearingsAt(Bearing atStart, int segment, int place) {
    Bearing known = path.bearingAt(atStart, segment, place);
    return segment > 0 && known.equals(Bearing.UNKNOWN)
        ? Stream.of(known, known.facing(path.headingAhead(segment - 1)))
        : Stream.of(known);
  }

  private Stream<ReferenceProgress> onPath(
      ReferenceProgress before, ReferenceProgress after, int start) {
    Bearing byPath = path.bearingAt(after.setOut(), after.index(), start);
    if (!query.paysForTurns()) {
      return Stream.of(after.coming(byPath));
    }
    boolean keepsItsHeading =
        query.network().turns.priceAngles()
            && after.index() == before.index()
            && lastPlaces(before).anyMatch(last -> last == start);
    ReferenceProgress following =
        after.coming(keepsItsHeading ? byPath.facing(lastBearing(before).heading()) : byPath);
    if (!mayBeBehind(before, after, start)) {
      // Beside a smooth line, a corner may stand in the way, so that the agent needs a new path.
      return query.isSmooth() && after.standsAt() == null
          ? Stream.of(following, following.at(OFF_PATH, null))
          : headings(following, byPath.heading());
    }
    // An agent that is behind its last point has turned back, unless that is noise.
    boolean mayBeNoise =
        after.index() == before.index() || (after.standsAt() != null && query.tolerance() > 0);
    return Stream.concat(
        mayBeNoise ? headings(following, byPath.heading()) : Stream.of(),
        traced(before, Set.of(start)).map(after.at(OFF_PATH, after.standsAt())::coming));
  }

  private boolean mayBeBehind(ReferenceProgress before, ReferenceProgress after, int start) {
    ReferenceLayout layout = query.map().layout;
    return after.index() < before.index()
        || (after.index() == before.index()
            && lastPlaces(before)
                .anyMatch(
                    last ->
                        last != NOWHERE
                            && path.along(after.index(), layout.place(start))
                                < path.along(after.index(), layout.place(last))));
  }

  /** A heading near the path's counts as the path's, where the agent has a tolerance. */
  private Stream<ReferenceProgress> headings(ReferenceProgress following, double came) {
    Place at = following.standsAt();
    if (at == null || at.getHeading() == null || query.tolerance() == 0) {
      return Stream.of(following);
    }

    double ahead = path == null ? Double.NaN : path.headingAhead(following.index());
    double toCame = Points.angle(came, at.getHeading());
    double toAhead = Points.angle(at.getHeading(), ahead);
    boolean isMidTurn = toCame + toAhead <= Points.angle(came, ahead) + 1e-5;
    List<Double> near =
        Stream.of(came, ahead)
            .filter(
                own -> !own.isNaN() && Points.angle(own, at.getHeading()) <= NOISE_DEGREES + 1e-6)
            .toList();
    Stream<ReferenceProgress> asThePath =
        near.stream()
            .map(
                own ->
                    following.at(following.index(), Place.newBuilder(at).setHeading(own).build()));
    return near.isEmpty() || isMidTurn || !query.network().turns.priceAngles()
        ? Stream.concat(asThePath, Stream.of(following))
        : asThePath;
  }

  /** How the agent came to its last place, and the way that it turned there. */
  private Bearing lastBearing(ReferenceProgress before) {
    return previous == null || !query.paysForTurns()
        ? before.came()
        : before
            .came()
            .facing(Points.heading(Objects.requireNonNullElse(before.standsAt(), previous)));
  }

  private Stream<Integer> lastPlaces(ReferenceProgress before) {
    return previous == null
        ? Stream.of(NOWHERE)
        : query
            .standingAt(Objects.requireNonNullElse(before.standsAt(), previous))
            .starts()
            .stream();
  }

  /** While turns are free, only a path remembers the way. They may get a price later. */
  private Stream<Bearing> traced(ReferenceProgress before, Set<Integer> starts) {
    if (query.paysForTurns()) {
      return afterOneStep(before, starts);
    }
    return hasUnseenPath
        ? Stream.concat(Stream.of(Bearing.UNKNOWN), afterOneStep(before, starts))
        : Stream.of(Bearing.UNKNOWN);
  }

  /** Off its path, an agent is remembered if it has gone at most one step. */
  private Stream<Bearing> afterOneStep(ReferenceProgress before, Set<Integer> starts) {
    Stream<Integer> unsnapped =
        previous == null
            ? Stream.of()
            : query
                .matcher()
                .match(Objects.requireNonNullElse(before.standsAt(), previous))
                .places()
                .stream();
    return Stream.concat(lastPlaces(before), unsnapped)
        .distinct()
        .flatMap(last -> starts.stream().flatMap(start -> traced(lastBearing(before), last, start)))
        .distinct();
  }

  private Stream<Bearing> traced(Bearing came, int last, int now) {
    ReferenceLayout layout = query.map().layout;
    if (last == NOWHERE || now == NOWHERE) {
      return Stream.of(Bearing.UNKNOWN);
    }
    if (last == now || isOneStep(last, now)) {
      return Stream.of(came.after(layout, last, now));
    }
    if (!(layout instanceof ReferenceGraph graph)) {
      boolean isBeside =
          layout.distance(layout.place(last), now) < 1.5 * layout.gridOf(now).resolution;
      return Stream.of(Bearing.UNKNOWN, isBeside ? came.after(layout, last, now) : Bearing.UNKNOWN);
    }
    // From or to a point on an edge, the step may be the one between the ends of the edges.
    Stream<Bearing> byTheEnds =
        graph.ends(last).stream()
            .flatMap(
                first ->
                    graph.ends(now).stream()
                        .filter(second -> first.equals(second) || isOneStep(first, second))
                        .map(
                            second ->
                                came.after(layout, last, first)
                                    .after(layout, first, second)
                                    .after(layout, second, now)));
    return Stream.concat(Stream.of(Bearing.UNKNOWN), byTheEnds);
  }

  private boolean isOneStep(int from, int to) {
    ReferenceLayout layout = query.map().layout;
    if (layout instanceof ReferenceGraph graph && (layout.isOnEdge(from) || layout.isOnEdge(to))) {
      return graph.ends(from).containsAll(graph.ends(to))
          || graph.ends(to).containsAll(graph.ends(from));
    }
    return layout.arcsFrom(from).stream().anyMatch(arc -> arc.to() == to);
  }
}
