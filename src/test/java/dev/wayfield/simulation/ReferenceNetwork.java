package dev.wayfield.simulation;

import dev.wayfield.simulation.ReferenceLayout.Link;
import dev.wayfield.simulation.ReferenceLayout.Region;
import java.util.BitSet;
import java.util.HashMap;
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
  final double radius;

  /** This network with only its permanent walls. */
  final ReferenceNetwork withoutClosures;

  private final Region closed;
  private final BitSet tooTight;
  private final Map<Integer, Map<Integer, Way>> steps = new HashMap<>();

  ReferenceNetwork(
      ReferenceMap map, Region closed, double radius, ReferenceNetwork withoutClosures) {
    this.map = map;
    this.layout = map.layout;
    this.closed = closed;
    this.radius = radius;
    this.withoutClosures = withoutClosures == null ? this : withoutClosures;
    tooTight = layout.tooTight(closed.places(), radius);
  }

  /** Whether the agent fits there. */
  boolean isOpen(int place) {
    return place != ReferenceLayout.NOWHERE && !tooTight.get(place);
  }

  /** Whether a place is closed to agents of any size. */
  boolean isSolid(int place) {
    return place == ReferenceLayout.NOWHERE || closed.places().get(place);
  }

  /** The cheapest step to each neighbour of an open place. */
  Map<Integer, Way> steps(int from) {
    return steps.computeIfAbsent(from, unused -> steps(from, this::isOpen));
  }

  /**
   * The steps of an agent that is caught in a closure. The contract leaves open whether it may pass
   * diagonally between closed cells.
   */
  Map<Integer, Way> stepsOut(int from, boolean closuresBarDiagonals) {
    return closuresBarDiagonals
        ? withoutClosures.steps(from, this::isOpen)
        : withoutClosures.steps(from);
  }

  private Map<Integer, Way> steps(int from, IntPredicate openBeside) {
    Map<Integer, Way> found = new HashMap<>();
    for (Link link : layout.linksFrom(from)) {
      if (isOpen(link.to())
          && !closed.links().get(link.id())
          && link.width() >= 2 * radius
          && layout.clearsCorners(link, openBeside)) {
        found.merge(
            link.to(), new Way(link.length() * map.factor(link), link.length()), Way::better);
      }
    }
    return found;
  }
}
