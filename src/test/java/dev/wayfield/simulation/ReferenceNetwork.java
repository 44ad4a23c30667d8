package dev.wayfield.simulation;

import dev.wayfield.events.Edit;
import dev.wayfield.events.Op;
import dev.wayfield.simulation.ReferenceLayout.Arc;
import dev.wayfield.simulation.ReferenceLayout.Region;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;

/** Where one kind of agent can stand and step, on one version of a map. */
final class ReferenceNetwork {
  /** One direction of a link. */
  record Ride(String name, int from, int to, double cost) {}

  final ReferenceMap map;
  final ReferenceLayout layout;
  final ReferenceAgent agent;

  /** This network with only its permanent walls. */
  final ReferenceNetwork withoutClosures;

  final ReferenceTurns turns;

  private final Region closed;
  private final Map<Boolean, StateSpace> spaces = new HashMap<>();
  private final BitSet tooTight;
  private final BitSet againstTheFlow = new BitSet();
  private final List<Ride> rides = new ArrayList<>();
  final double topSpeed;
  private final List<ReferenceMap.Named> slowZones;
  private final Map<Integer, List<Arc>> arcs = new HashMap<>();

  ReferenceNetwork(
      ReferenceMap map, Region closed, ReferenceAgent agent, ReferenceNetwork withoutClosures) {
    this.map = map;
    this.layout = map.layout;
    this.closed = closed;
    this.agent = agent;
    slowZones = map.overlays(Op.COST, agent).toList();
    this.withoutClosures = withoutClosures == null ? this : withoutClosures;
    tooTight = layout.tooTight(closed.places(), agent.radius());
    turns = new ReferenceTurns(layout, agent);
    topSpeed = speeds().filter(Double::isFinite).max().orElse(agent.speed());
    map.overlays(Op.LINK, agent).forEach(link -> addRides(link.edit()));
    for (ReferenceMap.Named area : map.overlays(Op.ONE_WAY, agent).toList()) {
      layout.arcs().stream()
          .filter(
              arc ->
                  area.region().touches(arc)
                      && !Points.agree(layout.heading(arc), area.edit().getHeading()))
          .forEach(arc -> againstTheFlow.set(arc.id()));
    }
  }

  private void addRides(Edit link) {
    int from = layout.locate(link.getFrom());
    int to = layout.locate(link.getTo());
    double cost = Math.round(link.getCost() * 1000) / 1000.0;
    rides.add(new Ride(link.getName(), from, to, cost));
    if (!link.getOneWay()) {
      rides.add(new Ride(link.getName(), to, from, cost));
    }
  }

  /** The agent's speed on each edge that is meant for it. */
  private DoubleStream speeds() {
    return layout.arcs().stream()
        .map(Arc::edge)
        .filter(agent::hasAccessTo)
        .mapToDouble(agent::speedOn);
  }

  /** For {@code closuresBarDiagonals}, see {@link #arcsOut}. */
  StateSpace states(boolean closuresBarDiagonals) {
    return spaces.computeIfAbsent(closuresBarDiagonals, bar -> new StateSpace(this, bar));
  }

  boolean knowsASpeed() {
    return Double.isFinite(topSpeed);
  }

  boolean knowsEverySpeed() {
    return knowsASpeed() && speeds().allMatch(Double::isFinite);
  }

  /** The links that are open at both ends. */
  List<Ride> rides() {
    return rides.stream().filter(ride -> isOpen(ride.from()) && isOpen(ride.to())).toList();
  }

  boolean hasOneWayArea() {
    return !againstTheFlow.isEmpty();
  }

  /** Whether a one-way area bars a line with this heading from a cell. */
  boolean isAgainstTheFlow(int cell, double heading) {
    return map.overlays(Op.ONE_WAY, agent)
        .anyMatch(
            area ->
                area.region().places().get(cell)
                    && !Points.agree(heading, area.edit().getHeading()));
  }

  /** Whether the agent fits there. */
  boolean isOpen(int place) {
    return isOpen(place, Double.NaN);
  }

  /** A point on an edge is open only if a direction that agrees with the heading is. */
  boolean isOpen(int place, double heading) {
    return layout.isOnEdge(place)
        ? arcsFrom(place).stream().anyMatch(arc -> Points.agree(layout.heading(arc), heading))
        : place != ReferenceLayout.NOWHERE && !tooTight.get(place);
  }

  /** Whether a place is closed to agents of any size. */
  boolean isSolid(int place) {
    return place == ReferenceLayout.NOWHERE || closed.places().get(place);
  }

  /** Whether an arc is for this kind of agent, closed or not. */
  boolean mayUse(Arc arc) {
    return fits(arc) && agent.hasAccessTo(arc.edge());
  }

  private boolean fits(Arc arc) {
    return arc.width() >= 2 * agent.radius();
  }

  /** Whether only its size keeps the agent from a cell, or from the edges into a node. */
  boolean isTooTight(int place) {
    if (layout.isOnEdge(place) || isSolid(place)) {
      return false;
    }
    if (layout.isGrid()) {
      return !isOpen(place);
    }
    List<Arc> entering =
        layout.arcs().stream()
            .filter(arc -> arc.to() == place && agent.hasAccessTo(arc.edge()))
            .toList();
    return !entering.isEmpty()
        && entering.stream().noneMatch(this::fits)
        && rides().stream().noneMatch(ride -> ride.to() == place);
  }

  double factor(Arc arc) {
    double product = map.permanentFactor(arc);
    for (ReferenceMap.Named zone : slowZones) {
      product *= zone.region().scales(arc) ? zone.edit().getFactor() : 1;
    }
    return Math.max(0.01, Math.min(10_000, Math.round(product * 100) / 100.0));
  }

  /** The open arcs that leave a place, or that pass it if it is on an edge. */
  List<Arc> arcsFrom(int place) {
    return arcs.computeIfAbsent(place, unused -> arcsFrom(place, this::isOpen));
  }

  /**
   * The arcs of an agent that is caught in a closure. The contract leaves open whether it may pass
   * diagonally between closed cells.
   */
  List<Arc> arcsOut(int place, boolean closuresBarDiagonals) {
    return closuresBarDiagonals
        ? withoutClosures.arcsFrom(place, this::isOpen)
        : withoutClosures.arcsFrom(place);
  }

  private List<Arc> arcsFrom(int place, IntPredicate openBeside) {
    return (layout.isOnEdge(place) ? layout.arcsThrough(place) : layout.arcsFrom(place))
        .stream()
            .filter(arc -> isOpen(arc.from()) && isOpen(arc.to()) && !closed.arcs().get(arc.id()))
            .filter(
                arc ->
                    mayUse(arc)
                        && !againstTheFlow.get(arc.id())
                        && layout.clearsCorners(arc, openBeside))
            .toList();
  }

  /** The way along a share of an arc. */
  Way way(Arc arc, double share) {
    Way way =
        travel(
            share * arc.cost() * factor(arc),
            share * arc.length(),
            share * arc.length() * factor(arc),
            agent.speedOn(arc.edge()));
    boolean leavesFloor =
        !layout.isGrid()
            && !Objects.equals(
                layout.place(arc.from()).getFloor(), layout.place(arc.to()).getFloor());
    return new Way(way.cost(), way.length(), way.seconds(), leavesFloor);
  }

  Way way(Ride ride) {
    Way way = atTopSpeed(ride.cost(), ride.cost());
    return new Way(way.cost(), way.length(), way.seconds(), true);
  }

  /** A turn, a link or a line across a grid. Each takes its cost at the agent's top speed. */
  Way atTopSpeed(double cost, double length) {
    return cost == 0 ? new Way(0, length, 0, false) : travel(cost, length, cost, topSpeed);
  }

  private Way travel(double cost, double length, double effort, double speed) {
    double seconds = Double.isFinite(speed) ? effort / speed : Double.POSITIVE_INFINITY;
    return new Way(agent.fastest() ? seconds : cost, length, seconds, false);
  }

  /** The cheapest step to each neighbour of an open place. */
  Map<Integer, Way> steps(int from) {
    Map<Integer, Way> steps = new HashMap<>();
    arcsFrom(from)
        .forEach(arc -> steps.merge(arc.to(), way(arc, 1 - layout.share(arc, from)), Way::better));
    return steps;
  }
}
