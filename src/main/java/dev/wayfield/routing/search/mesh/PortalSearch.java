package dev.wayfield.routing.search.mesh;

import dev.wayfield.map.Factors;
import dev.wayfield.map.Link;
import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Point2;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A* over a few points on each shared side. Unlike the dual graph, it sees that a route can clip
 * the corner of a large slow polygon, how far off a link starts, and which way each step points.
 *
 * <p>In a one-way area, a route may have to cross at right angles to the heading, and so reach a
 * side between those points. The ends of the part of a side that can be reached are therefore tried
 * too. The outermost of them are always kept, since they lead to all that the others do. {@link
 * Approaches} adds such points from the other end.
 *
 * <p>Where areas overlap, the outermost points no longer lead to all that the others do: opposite
 * headings leave only parallel lines. So before the search gives up, it adds the approaches to the
 * corners of such polygons, and starts again.
 */
final class PortalSearch {
  private static final int PIECES_PER_SIDE = 4;

  /** Of the ends that are not outermost, it keeps the cheapest in each such share of a side. */
  private static final int BUCKETS_PER_SIDE = 16;

  /** The key of the visit that ends the search. Those of links are below it. */
  private static final long GOAL = -1;

  /** The key of a visit that no other can replace. */
  private static final long UNIQUE = Long.MAX_VALUE;

  /** {@code link} is the one that led to it, from the previous visit's polygon. */
  record Visit(
      long key,
      int polygon,
      Point2 point,
      double cost,
      double estimate,
      @Nullable Link link,
      @Nullable Visit previous) {}

  private final WeightedMesh weighted;
  private final NavMesh mesh;
  private final PolygonFilter filter;
  private final MeshTarget target;
  private final @Nullable MeshLinks links;
  private final int cheapestFactor;
  private final SearchBudget budget;
  private final Approaches approaches;
  private final List<Visit> starts = new ArrayList<>();
  private final Long2DoubleOpenHashMap costs = new Long2DoubleOpenHashMap();
  private final Long2DoubleOpenHashMap bucketCosts = new Long2DoubleOpenHashMap(0);
  private final Int2ObjectMap<Flow.Span> outermost = new Int2ObjectOpenHashMap<>(0);
  private final PriorityQueue<Visit> queue =
      new PriorityQueue<>(
          Comparator.comparingDouble(Visit::estimate).thenComparingLong(Visit::key));

  /** {@code cheapestFactor} is that of the filter's polygons, or with links the network's. */
  PortalSearch(
      WeightedMesh weighted,
      PolygonFilter filter,
      MeshTarget target,
      @Nullable MeshLinks links,
      int cheapestFactor,
      SearchBudget budget) {
    this.weighted = weighted;
    this.mesh = weighted.mesh();
    this.filter = filter;
    this.target = target;
    this.links = links;
    this.cheapestFactor = cheapestFactor;
    this.budget = budget;
    approaches = new Approaches(weighted, filter, budget);
    if (weighted.network().hasOneWays()) {
      target.points().forEach(approaches::addThoseOf);
      if (links != null) {
        links.all().forEach(entrance -> approaches.addThoseOf(entrance.link.from()));
      }
    }
    costs.defaultReturnValue(Double.POSITIVE_INFINITY);
    bucketCosts.defaultReturnValue(Double.POSITIVE_INFINITY);
  }

  /**
   * A rough route, with a corner on every side. Empty if there is none, or the budget is spent.
   *
   * @param reached is told of each point that the search goes on from
   */
  Optional<LinkedLine> from(List<Snap> points, Consumer<Snap> reached) {
    points.forEach(start -> addStart(start, 0));
    for (Visit visit = next(); visit != null; visit = next()) {
      if (visit.key() == GOAL) {
        return Optional.of(routeTo(visit));
      }
      reached.accept(visit.point().in(visit.polygon()));
      expand(visit);
    }
    return Optional.empty();
  }

  /** Its costs are lengths times factors in hundredths. */
  void addStart(Snap start, double cost) {
    var visit = new Visit(UNIQUE, start.node(), Point2.of(start), cost, cost, null, null);
    starts.add(visit);
    queue.add(visit);
  }

  /** The most promising visit that is left; null if there is none, or the budget is spent. */
  @Nullable Visit next() {
    while (!budget.isSpent() && (!queue.isEmpty() || startAgain())) {
      Visit visit = queue.remove();
      if (visit.key() == GOAL || visit.key() == UNIQUE || visit.cost() == costs.get(visit.key())) {
        return visit;
      }
    }
    return null;
  }

  /** False if that would try no new point. */
  private boolean startAgain() {
    if (!approaches.addThoseOfNotedCorners()) {
      return false;
    }
    costs.clear();
    bucketCosts.clear();
    outermost.clear();
    return queue.addAll(starts);
  }

  void expand(Visit visit) {
    int polygon = visit.polygon();
    Flow flow = weighted.flow(polygon);
    if (flow.headings().size() > 1) {
      approaches.noteCornersOf(polygon);
    }
    if (target.takesAllOf(polygon)) {
      offer(visit, GOAL, polygon, visit.point());
    }
    for (Point2 goal : target.pointsIn(polygon)) {
      if (flow.allows(visit.point(), goal)) {
        offer(visit, GOAL, polygon, goal);
      }
    }
    for (MeshLinks.Entrance entrance : entrancesIn(polygon)) {
      budget.step();
      if (flow.allows(visit.point(), entrance.point)) {
        ride(visit, entrance);
      }
    }
    for (int side = mesh.firstSide(polygon); side < mesh.firstSide(polygon + 1); side++) {
      Flow.Span span =
          filter.across(side) == NavMesh.NONE
              ? null
              : flow.reach(visit.point(), mesh.start(side), mesh.end(side));
      if (span != null) {
        cross(visit, side, span);
      }
    }
  }

  private void cross(Visit visit, int side, Flow.Span span) {
    for (int piece = 0; piece <= PIECES_PER_SIDE; piece++) {
      budget.step();
      offerOnSide(visit, side, (double) piece / PIECES_PER_SIDE, span);
    }
    if (span.low() > 0) {
      offerEnd(visit, side, span.low());
    }
    if (span.high() < 1) {
      offerEnd(visit, side, span.high());
    }
    DoubleList fractions = approaches.on(side);
    for (int i = 0; i < fractions.size(); i++) {
      budget.step();
      offerOnSide(visit, side, fractions.getDouble(i), span);
    }
  }

  private void offerOnSide(Visit from, int side, double fraction, Flow.Span span) {
    if (span.contains(fraction)) {
      offer(
          from,
          key(side, (int) (fraction * (1 << 30))),
          mesh.neighbour(side),
          pointOn(side, fraction));
    }
  }

  private void offerEnd(Visit from, int side, double fraction) {
    Point2 point = pointOn(side, fraction);
    double cost = costTo(from, point);
    double step = mesh.epsilon() / mesh.start(side).distanceTo(mesh.end(side));
    Flow.Span known = outermost.get(side);
    boolean widens =
        known == null || fraction < known.low() - step || fraction > known.high() + step;
    if (widens) {
      outermost.put(
          side,
          known == null
              ? new Flow.Span(fraction, fraction)
              : new Flow.Span(Math.min(fraction, known.low()), Math.max(fraction, known.high())));
    }
    long bucket = key(side, (int) (fraction * BUCKETS_PER_SIDE));
    if (widens || cost < bucketCosts.get(bucket)) {
      bucketCosts.put(bucket, Math.min(cost, bucketCosts.get(bucket)));
      queue.add(
          new Visit(UNIQUE, mesh.neighbour(side), point, cost, cost + rest(point), null, from));
    }
  }

  private void offer(Visit from, long key, int polygon, Point2 point) {
    double cost = costTo(from, point);
    if (cost < costs.get(key)) {
      costs.put(key, cost);
      queue.add(new Visit(key, polygon, point, cost, cost + rest(point), null, from));
    }
  }

  private void ride(Visit from, MeshLinks.Entrance entrance) {
    double cost = costTo(from, entrance.point) + entrance.link.cost() * Factors.ONE;
    long key = GOAL - 1 - entrance.number;
    if (cost < costs.get(key)) {
      costs.put(key, cost);
      Point2 exit = Point2.of(entrance.link.to());
      for (int polygon : filter.around(entrance.link.to()).keySet()) {
        queue.add(new Visit(key, polygon, exit, cost, cost + rest(exit), entrance.link, from));
      }
    }
  }

  private List<MeshLinks.Entrance> entrancesIn(int polygon) {
    return links == null ? List.of() : links.in(polygon);
  }

  private double costTo(Visit from, Point2 point) {
    return from.cost() + from.point().distanceTo(point) * weighted.factor(from.polygon());
  }

  private double rest(Point2 point) {
    double direct = target.distanceFrom(point);
    return (links == null ? direct : links.lower(direct, point::distanceTo)) * cheapestFactor;
  }

  private Point2 pointOn(int side, double fraction) {
    return mesh.start(side).towards(mesh.end(side), fraction);
  }

  private static long key(int side, int position) {
    return (long) side << 32 | position;
  }

  /** The rough route to a visit, which ends in its polygon. */
  static LinkedLine routeInto(Visit visit) {
    return routeTo(new Visit(GOAL, visit.polygon(), visit.point(), visit.cost(), 0, null, visit));
  }

  private static LinkedLine routeTo(Visit goal) {
    List<MeshLine> walks = new ArrayList<>();
    List<Link> rides = new ArrayList<>();
    List<MeshLine.Stretch> stretches = new ArrayList<>();
    Point2 end = goal.point();
    for (Visit visit = goal.previous(); visit != null; visit = visit.previous()) {
      stretches.add(new MeshLine.Stretch(visit.polygon(), end, true));
      end = visit.point();
      Link link = visit.link();
      if (link != null || visit.previous() == null) {
        Collections.reverse(stretches);
        walks.add(0, new MeshLine(end, List.copyOf(stretches)));
        stretches.clear();
      }
      if (link != null) {
        rides.add(0, link);
        end = Point2.of(link.from());
      }
    }
    return new LinkedLine(walks, rides);
  }
}
