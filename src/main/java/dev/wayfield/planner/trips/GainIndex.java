package dev.wayfield.planner.trips;

import static java.util.Objects.requireNonNull;

import dev.wayfield.map.Layout;
import dev.wayfield.map.Network;
import dev.wayfield.planner.routing.Route;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.quadtree.Quadtree;

/**
 * For trips that no table serves, where a change could open a cheaper way. Such a way is too short
 * to leave an ellipse round the agent and its goal, and that ellipse only shrinks as the agent
 * moves on. Trips are entered when a change first asks, so a map that never gets easier pays
 * nothing.
 */
final class GainIndex {
  private final Set<Trip> unplaced = new ObjectOpenHashSet<>();
  private final Map<Trip, Envelope> placed = new HashMap<>();
  private final Quadtree tree = new Quadtree();

  /** The least cost of a unit of length with which the ellipses were drawn. */
  private double costPerLength = Double.POSITIVE_INFINITY;

  /** The trip has a new route or cost. */
  void refresh(Trip trip) {
    remove(trip);
    unplaced.add(trip);
  }

  void remove(Trip trip) {
    unplaced.remove(trip);
    Envelope bounds = placed.remove(trip);
    if (bounds != null) {
      tree.remove(bounds, trip);
    }
  }

  /**
   * Visits at least the trips that could gain by passing one of these nodes.
   *
   * @param belongs whether a trip needs this index
   */
  void forEachNear(int[] nodes, Network network, Predicate<Trip> belongs, Consumer<Trip> visitor) {
    if (network.leastCostPerLength() < costPerLength) {
      Set.copyOf(placed.keySet()).forEach(this::refresh);
      costPerLength = network.leastCostPerLength();
    }
    Layout layout = network.layout();
    unplaced.removeIf(trip -> !belongs.test(trip) || place(trip, layout));
    unplaced.forEach(visitor);
    var window = new Envelope();
    for (int node : nodes) {
      window.expandToInclude(layout.planeX(node), layout.planeY(node));
    }
    tree.query(
        window,
        item -> {
          if (requireNonNull(placed.get((Trip) item)).intersects(window)) {
            visitor.accept((Trip) item);
          }
        });
  }

  /** False if nothing bounds the trip: its goal moves, or the map's lengths say nothing of cost. */
  private boolean place(Trip trip, Layout layout) {
    Route route = trip.route(layout);
    double length = trip.progress.getCost() / costPerLength + 4 * layout.nodeSpan();
    if (route == null || trip.isChase() || !(length < 1e100)) {
      return false;
    }
    int start = route.nodeAt(trip.position());
    // Any place of a named goal may become the nearest, so that is a circle round the agent.
    boolean fixedEnd = trip.request().getGoal() == null && trip.request().getSnap() == 0;
    int end = fixedEnd ? route.last().node() : start;
    double x = (layout.planeX(start) + layout.planeX(end)) / 2;
    double y = (layout.planeY(start) + layout.planeY(end)) / 2;
    var bounds = new Envelope(x, x, y, y);
    bounds.expandBy(1.001 * (fixedEnd ? length / 2 : length));
    tree.insert(bounds, trip);
    placed.put(trip, bounds);
    return true;
  }
}
