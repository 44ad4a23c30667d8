package dev.wayfield.routing.path;

import dev.wayfield.events.Area;
import dev.wayfield.events.Place;
import dev.wayfield.map.Factors;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.search.mesh.MeshGoals;
import dev.wayfield.routing.search.mesh.MeshLeg;
import dev.wayfield.routing.search.mesh.MeshRouter;
import dev.wayfield.routing.search.mesh.MeshSight;
import dev.wayfield.routing.search.mesh.MeshTarget;
import dev.wayfield.routing.search.mesh.PortalRouter;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;

/** On a mesh, the nodes are a corridor of polygons, and a leg is a taut line between two points. */
record MeshPathShaper(MeshLayout layout) implements PathShaper {
  /** Shaping takes about as long as this many expansions for each polygon. */
  private static final int WORK_PER_POLYGON = 50;

  /** Polyanya counts polygon sides, and visits about this many in the time of one expansion. */
  private static final int SIDES_PER_WORK = 2;

  @Override
  public boolean supportsPolyanya() {
    return true;
  }

  /** The shortest line is the cheapest only while all polygons have one factor. */
  @Override
  public Optional<AnyAngleSearch> anyAngleSearch(Network network) {
    return network.isUniform() ? Optional.of(MeshPathShaper::polyanya) : Optional.empty();
  }

  private static LegResult polyanya(
      Network network, Snap from, Waypoint to, IntConsumer observer, WorkMeter meter) {
    List<Snap> goals = to.openPoints(network, from);
    MeshRouter.Outcome outcome =
        MeshRouter.shortest(network, from, goals, MeshRouter.MAX_POLYANYA_SIDES, observer);
    count(outcome.work(), meter);
    if (outcome instanceof MeshRouter.Reached found) {
      Leg leg = endOnEntering(to, network, found.leg());
      return new LegResult.Found(leg, leg.cost(network, 0), to.hasPointInEachNode(), false);
    }
    return outcome instanceof MeshRouter.Unreachable
        ? LegResult.UNREACHABLE
        : new LegResult.OverBudget("polyanya met its limit of work on this mesh; use auto");
  }

  @Override
  public Leg shape(Network network, int[] corridor, Snap from, Waypoint to, PathOptions options) {
    Snap end = to.pointIn(corridor[corridor.length - 1], from);
    MeshLeg leg = MeshRouter.along(network, corridor, from, end);
    if (to.nodes().length > 1 || to.points().size() > 1) {
      leg = MeshGoals.preferNearer(network, leg, to.openPoints(network, from));
    }
    return endOnEntering(to, network, leg);
  }

  /** A goal that is a whole polygon is reached on entering it. */
  private static Leg endOnEntering(Waypoint goal, Network network, Leg leg) {
    return goal.hasPointInEachNode()
        ? leg
        : MeshGoals.stopAtBoundary(network, leg, goal::containsAllOf);
  }

  /**
   * All searches ignore one-way areas, so a leg that happens to obey them is as good as it was said
   * to be. Those over nodes know only roughly where links start.
   */
  @Override
  public LegResult amend(
      Network network, LegResult.Found found, Snap from, Waypoint to, WorkMeter meter) {
    boolean isBarred = network.hasOneWays() && Double.isInfinite(found.cost());
    if (!isBarred && (found.exact() || network.links().isEmpty())) {
      return found;
    }
    var target =
        new MeshTarget(network, to.points(), to.wholeNodes().filter(network::isOpen).toArray());
    MeshRouter.Outcome outcome =
        isBarred
            ? PortalRouter.within(network, network::isOpen, from, target)
            : PortalRouter.overLinksNear(network, found.leg(), from, target);
    count(outcome.work(), meter);
    if (outcome instanceof MeshRouter.Reached other) {
      double cost = other.leg().cost(network, 0);
      if (cost < found.cost() - layout.mesh().tolerance()) {
        return new LegResult.Found(other.leg(), cost, false, found.fromTable() && !isBarred);
      }
    }
    if (!isBarred) {
      return found;
    }
    return outcome instanceof MeshRouter.OverBudget
        ? new LegResult.OverBudget(
            "the way round the one-way areas of this mesh takes too much searching")
        : LegResult.UNREACHABLE;
  }

  static void count(long steps, WorkMeter meter) {
    meter.add(steps / SIDES_PER_WORK);
  }

  @Override
  public long shapingWork(int nodeCount) {
    return (long) nodeCount * WORK_PER_POLYGON;
  }

  @Override
  public boolean keepsEveryNode(PathOptions options) {
    return false;
  }

  @Override
  public ExitLegs exitLegs(ClosureExits.Search search, PathOptions options, WorkMeter meter) {
    return new MeshExits(this, search, meter);
  }

  @Override
  public List<Snap> goalPoints(Area area) {
    return area.getPlaces().stream()
        .flatMap(place -> layout.locations().snapAll(place).stream())
        .toList();
  }

  @Override
  public boolean reaches(Snap end, Waypoint waypoint) {
    return waypoint.points().stream().anyMatch(point -> layout.isSamePoint(point, end))
        || waypoint.containsAllOf(end.node())
        || (!waypoint.hasPointInEachNode()
            && MeshGoals.touches(layout, end, waypoint::containsAllOf));
  }

  @Override
  public boolean sees(Network network, Place place, Snap point) {
    return MeshSight.exists(network, place, point);
  }

  /** An agent within the mesh's tolerance of its route counts as on it. */
  @Override
  public double costTolerance(Network network, Snap snap) {
    return 2 * layout.mesh().tolerance() * network.factor(snap.node()) / Factors.ONE;
  }

  @Override
  public Optional<Leg> transfer(Leg leg, double offset, Layout old) {
    return Optional.ofNullable(((MeshLeg) leg).movedTo(layout, offset));
  }

  @Override
  public LegFormat formatOf(Leg leg) {
    return LegFormat.MESH;
  }

  @Override
  public Leg restore(LegFormat format, int[] nodes, double[] numbers) {
    return MeshLeg.restore(layout, nodes, numbers);
  }
}
