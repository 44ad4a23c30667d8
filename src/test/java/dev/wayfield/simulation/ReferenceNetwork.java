package dev.wayfield.simulation;

import dev.wayfield.events.Op;
import dev.wayfield.simulation.ReferenceLayout.Arc;
import dev.wayfield.simulation.ReferenceLayout.Region;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/** Where one kind of agent can stand and step, on one version of a map. */
final class ReferenceNetwork {
  /** The cost and length of a step or of several. */
  record Way(double cost, double length) {
    static final Way NONE = new Way(0, 0);

    Way then(Way more) {
      return new Way(cost + more.cost, length + more.length);
    }

    /** Cheaper, or as cheap and shorter. */
    boolean beats(Way other) {
      return Costs.same(cost, other.cost) ? length < other.length - 1e-9 : cost < other.cost;
    }

    static Way better(Way one, Way other) {
      return other.beats(one) ? other : one;
    }
  }

  final ReferenceMap map;
  final ReferenceLayout layout;
  final ReferenceAgent agent;

  /** This network with only its permanent walls. */
  final ReferenceNetwork withoutClosures;

  private final Region closed;
  private final BitSet tooTight;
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
    return arc.edge() == null
        || (fits(arc) && agent.isAmong(arc.edge().getOnly(), arc.edge().getExcept()));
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
    List<Arc> entering = layout.arcs().stream().filter(arc -> arc.to() == place).toList();
    return !entering.isEmpty() && entering.stream().noneMatch(this::fits);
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
            .filter(arc -> mayUse(arc) && layout.clearsCorners(arc, openBeside))
            .toList();
  }

  /** The way along a share of an arc. */
  Way way(Arc arc, double share) {
    return new Way(share * arc.cost() * factor(arc), share * arc.length());
  }

  /** The cheapest step to each neighbour of an open place. */
  Map<Integer, Way> steps(int from) {
    Map<Integer, Way> steps = new HashMap<>();
    arcsFrom(from)
        .forEach(arc -> steps.merge(arc.to(), way(arc, 1 - layout.share(arc, from)), Way::better));
    return steps;
  }
}
