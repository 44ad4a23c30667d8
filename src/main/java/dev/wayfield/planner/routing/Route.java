package dev.wayfield.planner.routing;

import dev.wayfield.events.Place;
import dev.wayfield.map.Network;
import dev.wayfield.map.Spot;
import dev.wayfield.search.Course;
import dev.wayfield.search.NodeCourse;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A whole route: perhaps a way out of a closure, then a leg to each via, then one to the goal.
 *
 * @param escapes whether the first leg leads out of a closure
 * @param viaPassed how many of the request's via places were passed before it starts
 */
public record Route(List<Course> legs, boolean escapes, int viaPassed) {
  /** A point of a route. The end of a leg counts as the start of the next. */
  public record Position(int leg, double mark) {
    public boolean isBefore(Position other) {
      return leg < other.leg || (leg == other.leg && mark < other.mark);
    }
  }

  public Position start() {
    return settle(0, 0);
  }

  /**
   * Where an agent at this spot is, or null if it has left the route. A route may pass a spot in
   * several legs, so the first that is still to be done counts.
   */
  public @Nullable Position find(Spot spot, Position last) {
    for (int leg = last.leg; leg < legs.size(); leg++) {
      double mark = legs.get(leg).markOf(spot);
      if (!Double.isNaN(mark)) {
        return settle(leg, mark);
      }
    }
    // Unlike a via, the way out of a closure is not done with once the agent has left it.
    double back = escapes && last.leg == 1 ? legs.get(0).markOf(spot) : Double.NaN;
    return Double.isNaN(back) ? null : settle(0, back);
  }

  /** The rest as a route of its own. */
  public Route from(Position position) {
    List<Course> rest = new ArrayList<>(legs.subList(position.leg, legs.size()));
    rest.set(0, rest.get(0).from(position.mark));
    return new Route(rest, escapes && position.leg == 0, viaPassedAt(position));
  }

  private Position settle(int leg, double mark) {
    return leg + 1 < legs.size() && mark >= legs.get(leg).end()
        ? settle(leg + 1, 0)
        : new Position(leg, mark);
  }

  public int viaPassedAt(Position position) {
    return viaPassed + Math.max(0, position.leg - (escapes ? 1 : 0));
  }

  public Spot last() {
    return legs.get(legs.size() - 1).last();
  }

  public boolean isEnd(Position position) {
    return position.leg == legs.size() - 1 && position.mark >= legs.get(position.leg).end();
  }

  /** Whether it lists every node, as opposed to cutting across them. */
  public boolean goesByNodes() {
    return legs.get(0) instanceof NodeCourse;
  }

  /** What the rest costs now; infinite if any of it is closed. */
  public double cost(Position from, Ends ends) {
    return escapeCost(from, ends)
        + costOutsideClosures(from, ends.network(), isEscaping(from, ends));
  }

  /** What the rest costs an agent that is not being led out. */
  public double cost(Position from, Network network) {
    return costOutsideClosures(from, network, false);
  }

  /** What is left of the way out of a closure; 0 if the agent is in none. */
  public double escapeCost(Position from, Ends ends) {
    return isEscaping(from, ends) ? legs.get(0).cost(ends.withoutClosures(), from.mark) : 0;
  }

  private boolean isEscaping(Position from, Ends ends) {
    return escapes && from.leg == 0 && ends.isCaught();
  }

  private double costOutsideClosures(Position from, Network network, boolean skipFirst) {
    double cost = 0;
    for (int leg = skipFirst ? 1 : from.leg; leg < legs.size(); leg++) {
      cost += legs.get(leg).cost(network, markIn(leg, from));
    }
    return cost;
  }

  public double length(Position from) {
    double length = 0;
    for (int leg = from.leg; leg < legs.size(); leg++) {
      length += legs.get(leg).length(markIn(leg, from));
    }
    return length;
  }

  /** Whether its legs still end at the stops that are left, and where {@code fresh} may end. */
  public boolean serves(Ends ends, Position from, @Nullable Plan fresh) {
    List<Stop> stops = ends.stops();
    int firstLeg = legs.size() - stops.size();
    if (firstLeg != Math.max(from.leg, escapes ? 1 : 0)) {
      return false;
    }
    for (int i = 0; i < stops.size(); i++) {
      Stop stop = fresh != null && i == stops.size() - 1 ? fresh.end() : stops.get(i);
      if (!stop.holds(legs.get(firstLeg + i).last())) {
        return false;
      }
    }
    return true;
  }

  /** Adds the places after a position, up to the first that is at least this far along. */
  public void addPlaces(Position from, double length, List<Place> places) {
    double left = length;
    for (int leg = from.leg; leg < legs.size(); leg++) {
      legs.get(leg).addPlaces(markIn(leg, from), left, places);
      if (leg + 1 < legs.size() && Double.isFinite(left)) {
        left -= legs.get(leg).length(markIn(leg, from));
        if (left <= 1e-9 * length) {
          return;
        }
      }
    }
  }

  /** Whether the rest is that of another route, however each is cut into legs. */
  public boolean goesOnAs(Position from, Route other, Position otherFrom) {
    if (goesByNodes() && other.goesByNodes() && legs.size() == 1 && other.legs.size() == 1) {
      int[] nodes = legs.get(0).nodes();
      int[] others = other.legs.get(0).nodes();
      return Arrays.equals(
          nodes, (int) from.mark, nodes.length, others, (int) otherFrom.mark, others.length);
    }
    return nodeAt(from) == other.nodeAt(otherFrom)
        && placesAfter(from).equals(other.placesAfter(otherFrom));
  }

  private List<Place> placesAfter(Position from) {
    List<Place> places = new ArrayList<>();
    addPlaces(from, Double.POSITIVE_INFINITY, places);
    return places;
  }

  /** The place after a position, or null at the end. */
  public @Nullable Place next(Position from) {
    List<Place> next = new ArrayList<>(1);
    legs.get(from.leg).addPlaces(from.mark, 0, next);
    return next.isEmpty() ? null : next.get(0);
  }

  /** The node that an agent at a position is in. */
  public int nodeAt(Position position) {
    Course leg = legs.get(position.leg);
    if (leg instanceof NodeCourse) {
      return leg.nodes()[(int) position.mark];
    }
    var nodes = new IntArrayList();
    leg.forEachNode(position.mark, nodes::add);
    return nodes.getInt(0);
  }

  /** At least as many as it has places. */
  public int mostPlaces() {
    int places = 1;
    for (Course leg : legs) {
      places += leg.nodes().length;
    }
    return places;
  }

  public void forEachNode(IntConsumer visitor) {
    legs.forEach(leg -> leg.forEachNode(0, visitor));
  }

  private static double markIn(int leg, Position from) {
    return leg == from.leg ? from.mark : 0;
  }
}
