package dev.wayfield.engine.trips;

import static java.util.Objects.requireNonNull;

import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Snap;
import dev.wayfield.map.network.Links;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.path.Route;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.quadtree.Quadtree;

/**
 * Finds the trips without a table for which an edit may have opened a cheaper route. Any cheaper
 * route lies within an ellipse round the agent and its goal, and that ellipse only shrinks as the
 * agent moves on. Trips are indexed when the first edit asks, so a map on which nothing opens or
 * gets cheaper pays nothing.
 */
final class ShortcutIndex {
  /** Widens each ellipse, since weights are rounded. */
  private static final double SLACK = 1.001;

  /** A longer ellipse would rule nothing out, and could overflow in the tree. */
  private static final double MAX_LENGTH = 1e100;

  private final Set<TrackedTrip> unindexed = new ObjectOpenHashSet<>();
  private final Map<TrackedTrip, Envelope> indexed = new HashMap<>();
  private final Quadtree tree = new Quadtree();

  /** The least cost of a unit of length with which the ellipses were drawn. */
  private double costPerLength = Double.POSITIVE_INFINITY;

  /** The speed to which overlays had raised edges when the ellipses were drawn. */
  private double peakSpeed;

  /** The links that no trip with an ellipse could gain by. */
  private Links links = Links.NONE;

  /** The trip has a new route or cost. */
  void refresh(TrackedTrip trip) {
    remove(trip);
    unindexed.add(trip);
  }

  void remove(TrackedTrip trip) {
    unindexed.remove(trip);
    Envelope bounds = indexed.remove(trip);
    if (bounds != null) {
      tree.remove(bounds, trip);
    }
  }

  /**
   * Visits at least the trips that could gain by passing one of these nodes. They and the ends of
   * the {@code present} links are nodes of the map as it was defined.
   */
  void forEachNear(
      int[] nodes,
      Network network,
      Links present,
      Predicate<TrackedTrip> needsIndex,
      ToDoubleFunction<TrackedTrip> costOf,
      Consumer<TrackedTrip> visitor) {
    if (network.leastCostPerLength() < costPerLength
        || !present.equals(links)
        || network.peakSpeed().speed() != peakSpeed) {
      links = present;
      peakSpeed = network.peakSpeed().speed();
      Set.copyOf(indexed.keySet()).forEach(this::refresh);
      costPerLength = network.leastCostPerLength();
    }
    Layout layout = network.layout().uncut();
    unindexed.removeIf(
        trip -> !needsIndex.test(trip) || index(trip, costOf.applyAsDouble(trip), layout));
    unindexed.forEach(visitor);
    var window = new Envelope();
    for (int node : nodes) {
      window.expandToInclude(layout.planeX(node), layout.planeY(node));
    }
    tree.query(
        window,
        item -> {
          if (requireNonNull(indexed.get((TrackedTrip) item)).intersects(window)) {
            visitor.accept((TrackedTrip) item);
          }
        });
  }

  /**
   * False if the trip has no ellipse: its goal moves, lengths do not bound costs on this map, or a
   * link is near enough to take it out of the ellipse.
   */
  private boolean index(TrackedTrip trip, double cost, Layout layout) {
    double length = cost / costPerLength + 4 * layout.nodeSpan();
    if (!trip.hasRoute() || trip.isChase() || !(length < MAX_LENGTH)) {
      return false;
    }
    Route route = trip.route(layout);
    int start = route.nodeAt(trip.position());
    // Any place of a named goal may become the nearest, so that is a circle round the agent.
    boolean fixedEnd = trip.request().getGoal() == null && !trip.mayEndElsewhere();
    int end = fixedEnd ? route.last().node() : start;
    double margin =
        edgeLength(route.pointAt(trip.position()), layout) + edgeLength(route.last(), layout);
    double overLinks =
        links.leastOver(
            entrance -> costPerLength * layout.straightLine(start, entrance.node()),
            exit -> fixedEnd ? costPerLength * layout.straightLine(exit.node(), end) : 0);
    if (!(overLinks > SLACK * costPerLength * (length + margin))) {
      return false;
    }
    double x = (layout.planeX(start) + layout.planeX(end)) / 2;
    double y = (layout.planeY(start) + layout.planeY(end)) / 2;
    var bounds = new Envelope(x, x, y, y);
    bounds.expandBy(SLACK * (fixedEnd ? length / 2 : length));
    bounds.expandBy(margin);
    tree.insert(bounds, trip);
    indexed.put(trip, bounds);
    return true;
  }

  /** A point on an edge is at most this far from the node that stands for it. */
  private static double edgeLength(Snap point, Layout layout) {
    EdgePoint edge = point.edge();
    return edge == null ? 0 : layout.straightLine(edge.from(), edge.to());
  }
}
