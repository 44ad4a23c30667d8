package dev.wayfield.simulation;

import static dev.wayfield.simulation.ReferenceLayout.NOWHERE;

import dev.wayfield.events.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The points of its path that a noisy position may be taken for. */
final class ReferenceTolerance {
  /** Covers rounding, and the share of an edge within which a point is its node. */
  private static final double HAIR = 1e-7;

  /**
   * The nearest point to the position on one segment.
   *
   * @param along the length of path from the agent's last point; negative behind that, and NaN
   *     beyond a link
   */
  private record Foot(int segment, double share, Place point, double distance, double along) {}

  private final RequestSnapshot query;
  private final ReferenceLayout layout;
  private final SentPath path;
  private final Place position;
  private final double tolerance;
  private final int index;
  private final double moved;
  private final List<Foot> feet = new ArrayList<>();

  /** The nearest points of their stretches, which no reading of the contract rules out. */
  private final List<Foot> certain;

  /**
   * @param index with {@code last}, where on its path the agent was
   * @param surely the segments that the agent may surely be on, as far as its stops go
   */
  ReferenceTolerance(
      RequestSnapshot query, SentPath path, int index, Place last, IntPredicate surely) {
    this.query = query;
    this.path = path;
    this.index = index;
    layout = query.map().layout;
    position = layout.measured(query.agent().getAt());
    tolerance = query.tolerance();
    moved = Points.distance(layout.measured(last), position);
    if (applies(query)) {
      findFeet(path.along(index, last));
      path.cuts.forEach(cut -> addFeetAt(cut, path.along(index, last)));
    }
    certain =
        feet.stream()
            .filter(
                foot ->
                    surely.test(foot.segment())
                        && foot.distance() <= Math.max(tolerance - HAIR, HAIR / 100))
            .filter(this::isNearestOfItsStretch)
            .filter(
                foot ->
                    foot.segment() + 1 < path.size()
                        || path.size() == 1
                        || path.agrees(foot.segment() - 1, Points.heading(query.agent().getAt())))
            .filter(foot -> places(foot).findAny().isPresent())
            .filter(foot -> places(foot).allMatch(place -> sees(place) && leadsOn(foot, place)))
            .toList();
  }

  /** A position with a node is taken at its word. */
  static boolean applies(RequestSnapshot query) {
    return query.map().layout.isGrid()
        ? query.tolerance() > 0
        : query.agent().getAt().getNode() == null;
  }

  /** The ends of a link, and the end of the path, count as segments with no length. */
  private void findFeet(double origin) {
    for (int segment = 0; segment < path.size(); segment++) {
      boolean leadsOn = segment + 1 < path.size() && path.length(segment) >= 0;
      if (leadsOn && path.agrees(segment, Points.heading(query.agent().getAt()))) {
        addFoot(segment, segment + 1, origin);
      }
      if (!leadsOn || (segment > 0 && !(path.length(segment - 1) >= 0))) {
        addFoot(segment, segment, origin);
      }
    }
  }

  private void addFoot(int segment, int end, double origin) {
    Place from = path.places.get(segment);
    Place to = path.places.get(end);
    if (Points.distance(position, from) >= 0) {
      double share = Points.share(from, to, position);
      Place point = Points.between(from, to, share);
      double distance = Points.distance(position, point);
      double along =
          path.isUnbroken(index, segment) ? path.along(segment, point) - origin : Double.NaN;
      if (distance <= tolerance + HAIR) {
        feet.add(new Foot(segment, share, point, distance, along));
      }
    }
  }

  private void addFeetAt(Place cut, double origin) {
    double distance = Points.distance(position, cut);
    if (distance <= tolerance + HAIR) {
      path.segmentsWith(query.locate(cut))
          .forEach(
              segment ->
                  feet.add(
                      new Foot(segment, 0.5, cut, distance, path.along(segment, cut) - origin)));
    }
  }

  /** Whether the position must be taken for some point of the path. */
  boolean isSurelyOnPath() {
    return !certain.isEmpty();
  }

  Stream<ReferenceProgress> readings(ReferenceProgress before) {
    return feet.stream()
        .filter(this::mayBeChosen)
        .flatMap(
            foot ->
                places(foot)
                    .filter(this::sees)
                    .boxed()
                    .flatMap(
                        place ->
                            path.segmentsWith(place)
                                .filter(
                                    at ->
                                        query.isSmooth()
                                            || at == foot.segment()
                                            || at == foot.segment() + 1)
                                .mapToObj(at -> before.at(at, standingPlace(query, place)))));
  }

  /** A point of the map, with the heading that the agent reported. */
  static Place standingPlace(RequestSnapshot query, int place) {
    return Place.newBuilder(query.map().layout.place(place))
        .setHeading(query.agent().getAt().getHeading())
        .build();
  }

  /** A point that the agent could have reached comes first, then one ahead, and then one behind. */
  private boolean mayBeChosen(Foot foot) {
    List<Foot> stretches = feet.stream().filter(this::isNearestOfItsStretch).toList();
    if (feet.stream().noneMatch(other -> Double.isNaN(other.along()))
        && certain.containsAll(stretches)
        && stretches.stream()
            .allMatch(other -> Points.distance(other.point(), stretches.get(0).point()) < HAIR)
        && !stretches.contains(foot)) {
      return false;
    }
    double slack =
        2 * Math.max(tolerance, query.via().isEmpty() ? 0 : query.request().getArriveWithin())
            + margin();
    boolean mayBeReached =
        !(foot.along() < -2 * tolerance - margin()) && !(foot.along() > 2 * moved + slack);
    List<Foot> ahead = certain.stream().filter(other -> other.along() > margin()).toList();
    List<Foot> reached =
        ahead.stream().filter(other -> other.along() < 2 * (moved + tolerance) - margin()).toList();
    if (!reached.isEmpty()) {
      return mayBeReached && isAsNearAs(foot, reached);
    }
    return mayBeReached || ahead.isEmpty() || (foot.along() > 0 && isAsNearAs(foot, ahead));
  }

  /** On a smooth path, an agent's last point is known only to within its cell. */
  private double margin() {
    return query.isSmooth() ? 3 * layout.gridOf(0).resolution * layout.grids().size() : HAIR;
  }

  private static boolean isAsNearAs(Foot foot, List<Foot> others) {
    return others.stream().allMatch(other -> foot.distance() <= other.distance() + 1e-6);
  }

  /** False if the path comes nearer just before or after. */
  private boolean isNearestOfItsStretch(Foot foot) {
    int neighbour = foot.segment() + (foot.share() < HAIR ? -1 : foot.share() > 1 - HAIR ? 1 : 0);
    return feet.stream()
        .noneMatch(
            other ->
                (other.segment() == neighbour || other.segment() == foot.segment())
                    && path.isUnbroken(other.segment(), foot.segment())
                    && other.distance() < foot.distance() * (1 - 2 * HAIR) - HAIR / 1000);
  }

  /**
   * The places that answers may give for a foot. On a grid that is its cell, or either of two on
   * their rim.
   */
  private IntStream places(Foot foot) {
    int first = path.number(foot.segment());
    int second = path.number(Math.min(foot.segment() + 1, path.size() - 1));
    if (foot.share() == 0 && first != NOWHERE) {
      return IntStream.of(first);
    }
    if (layout instanceof ReferenceGraph graph) {
      return graph.match(foot.point(), graph.arcs(), HAIR).stream().mapToInt(place -> place);
    }

    if (first == NOWHERE || second == NOWHERE) {
      return IntStream.of(NOWHERE);
    }
    if (!query.isSmooth()) {
      return IntStream.concat(
          foot.share() < 0.5 + HAIR ? IntStream.of(first) : IntStream.empty(),
          foot.share() > 0.5 - HAIR ? IntStream.of(second) : IntStream.empty());
    }
    ReferenceGrid grid = layout.gridOf(first);
    return grid.cells()
        .filter(
            cell ->
                Math.max(
                        Math.abs(grid.place(cell).getX() - foot.point().getX()),
                        Math.abs(grid.place(cell).getY() - foot.point().getY()))
                    < grid.resolution / 2 + HAIR);
  }

  /** False where the path is closed for good, in the direction that it takes. */
  private boolean leadsOn(Foot foot, int place) {
    double heading = path.headingAhead(Math.max(0, Math.min(foot.segment(), path.size() - 2)));
    return query.network().withoutClosures.isOpen(place, heading);
  }

  private boolean sees(int place) {
    return place != NOWHERE
        && ReferenceSight.isClear(query.network(), query.agent().getAt(), place);
  }
}
