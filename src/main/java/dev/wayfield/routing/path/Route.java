package dev.wayfield.routing.path;

import dev.wayfield.events.Place;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Snap;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.leg.NodeLeg;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A whole route: an exit leg if it starts inside a closure, a leg to each via, and one to the goal.
 *
 * @param hasExitLeg whether the first leg leads out of a closure
 * @param viaPassed how many of the request's via places were passed before it starts
 */
public record Route(List<Leg> legs, boolean hasExitLeg, int viaPassed) {
  /** A point of a route. The end of a leg counts as the start of the next. */
  public record Position(int leg, double offset) {
    public boolean isBefore(Position other) {
      return leg < other.leg || (leg == other.leg && offset < other.offset);
    }
  }

  public Position start() {
    return at(0, 0);
  }

  /** The position at an offset of a leg. */
  public Position at(int leg, double offset) {
    return leg + 1 < legs.size() && offset >= legs.get(leg).end()
        ? at(leg + 1, 0)
        : new Position(leg, offset);
  }

  public Snap pointAt(Position position) {
    return legs.get(position.leg).pointAt(position.offset);
  }

  /** The leg that an agent is on once it has passed this many of the request's via places. */
  public int legAfter(int vias) {
    return Math.min(legs.size() - 1, vias - viaPassed + (hasExitLeg ? 1 : 0));
  }

  /** Whether a path can start exactly here. On a smooth leg, it can start only at a corner. */
  public boolean canStartAt(Position position) {
    return legs.get(position.leg).offsetAfterCut(position.offset) == 0;
  }

  /** The rest as a route of its own. */
  public Route from(Position position) {
    List<Leg> rest = new ArrayList<>(legs.subList(position.leg, legs.size()));
    rest.set(0, rest.get(0).from(position.offset));
    return new Route(rest, hasExitLeg && position.leg == 0, viaPassedAt(position));
  }

  public int viaPassedAt(Position position) {
    return viaPassed + Math.max(0, position.leg - (hasExitLeg ? 1 : 0));
  }

  public Snap last() {
    return legs.get(legs.size() - 1).last();
  }

  public boolean isEnd(Position position) {
    return position.leg == legs.size() - 1 && position.offset >= legs.get(position.leg).end();
  }

  /** Whether it lists every node, as opposed to cutting across them. */
  public boolean listsEveryNode() {
    return legs.get(0).listsEveryNode();
  }

  /** What the rest costs now; infinite if any of it is closed. */
  public double cost(Position from, Network network) {
    double cost = 0;
    for (int leg = from.leg; leg < legs.size(); leg++) {
      cost += legs.get(leg).cost(network, offsetIn(leg, from));
    }
    return cost;
  }

  /** How long the rest is. */
  public double length(Position from) {
    return sum(from, Leg::length);
  }

  double sum(Position from, Leg.Measure measure) {
    double sum = 0;
    for (int leg = from.leg; leg < legs.size(); leg++) {
      sum += measure.from(legs.get(leg), offsetIn(leg, from));
    }
    return sum;
  }

  /** The same route, with the lengths that its links and edges have on a network. */
  public Route measuredOn(Network network) {
    return network.links().isEmpty() && network.layout().hasOneLengthPerStep()
        ? this
        : new Route(
            legs.stream().map(leg -> leg.measuredOn(network)).toList(), hasExitLeg, viaPassed);
  }

  /** Whether the rest takes no link, and is all on one floor. */
  public boolean staysOnFloor(Position from, Layout layout) {
    for (int leg = from.leg; leg < legs.size(); leg++) {
      if (legs.get(leg).takesLinkAfter(offsetIn(leg, from))) {
        return false;
      }
    }
    int end = last().node();
    boolean[] stays = {true};
    for (int leg = from.leg; leg < legs.size() && layout.hasSeveralFloors(); leg++) {
      legs.get(leg)
          .forEachNode(offsetIn(leg, from), node -> stays[0] &= layout.isSameFloor(node, end));
    }
    return stays[0];
  }

  /** Adds the places after a position, up to the first that is at least this far along. */
  public void addPlaces(Position from, double length, List<Place> places) {
    double left = length;
    for (int leg = from.leg; leg < legs.size(); leg++) {
      legs.get(leg).addPlaces(offsetIn(leg, from), left, places);
      if (leg + 1 < legs.size() && Double.isFinite(left)) {
        left -= legs.get(leg).length(offsetIn(leg, from));
        if (left <= 1e-9 * length) {
          return;
        }
      }
    }
  }

  /** Whether the rest has the same places as that of another route, whatever their legs. */
  public boolean continuesAs(Position from, Route other, Position otherFrom) {
    if (isOneLegOfCells() && other.isOneLegOfCells()) {
      int[] nodes = legs.get(0).nodes();
      int[] others = other.legs.get(0).nodes();
      return Arrays.equals(
          nodes, (int) from.offset, nodes.length, others, (int) otherFrom.offset, others.length);
    }
    return nodeAt(from) == other.nodeAt(otherFrom)
        && placesAfter(from).equals(other.placesAfter(otherFrom));
  }

  private boolean isOneLegOfCells() {
    return legs.size() == 1 && legs.get(0) instanceof NodeLeg;
  }

  private List<Place> placesAfter(Position from) {
    List<Place> places = new ArrayList<>();
    addPlaces(from, Double.POSITIVE_INFINITY, places);
    return places;
  }

  /** The place after a position, or null at the end. */
  public @Nullable Place next(Position from) {
    List<Place> next = new ArrayList<>(1);
    legs.get(from.leg).addPlaces(from.offset, 0, next);
    return next.isEmpty() ? null : next.get(0);
  }

  /** The node that an agent at a position is in. */
  public int nodeAt(Position position) {
    return legs.get(position.leg).nodeAt(position.offset);
  }

  /** An upper bound on the number of its places. */
  public int maxPlaceCount() {
    int places = 1;
    for (Leg leg : legs) {
      places += leg.nodes().length;
    }
    return places;
  }

  public void forEachNode(IntConsumer visitor) {
    legs.forEach(leg -> leg.forEachNode(0, visitor));
  }

  private static double offsetIn(int leg, Position from) {
    return leg == from.leg ? from.offset : 0;
  }
}
