package dev.wayfield.routing.path;

import dev.wayfield.events.Place;
import dev.wayfield.map.Factors;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.search.mesh.MeshRouter;
import dev.wayfield.routing.search.mesh.MeshTarget;
import dev.wayfield.routing.search.mesh.PortalRouter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The legs out of a closure on a mesh, ordered by their cost from where the agent stands. The order
 * of the search would not do: it measures from the centre of the agent's polygon.
 */
final class MeshExits implements PathShaper.ExitLegs {
  /** Until its leg is shaped, an exit is queued under a lower bound on its cost. */
  private record Exit(int node, double cost, @Nullable Leg leg) {}

  private final MeshPathShaper shaper;
  private final ClosureExits.Search search;
  private final WorkMeter meter;
  private final PriorityQueue<Exit> exits =
      new PriorityQueue<>(Comparator.comparingDouble(Exit::cost).thenComparingInt(Exit::node));

  MeshExits(MeshPathShaper shaper, ClosureExits.Search search, WorkMeter meter) {
    this.shaper = shaper;
    this.search = search;
    this.meter = meter;
    Place start = shaper.layout().place(search.start());
    int cheapestFactor = search.withoutClosures().cheapestFactor();
    for (int[] tied = search.next(); tied.length > 0; tied = search.next()) {
      for (int node : tied) {
        double distance =
            Waypoint.distance(search.start(), shaper.layout().locations().snapToNode(node, start));
        exits.add(new Exit(node, distance * cheapestFactor / Factors.ONE, null));
      }
    }
  }

  @Override
  public List<Leg> next() {
    Network inside = search.withoutClosures();
    List<Leg> legs = new ArrayList<>();
    double limit = Double.POSITIVE_INFINITY;
    while (!exits.isEmpty() && exits.element().cost() <= limit) {
      Exit exit = exits.remove();
      if (exit.leg() == null) {
        int[] corridor = search.pathTo(exit.node());
        meter.add(shaper.shapingWork(corridor.length));
        Leg leg = MeshRouter.wayOut(inside, search.network()::isOpen, corridor, search.start());
        if (inside.hasOneWays() && Double.isInfinite(leg.cost(inside, 0))) {
          leg = allowedWayTo(exit.node());
        }
        if (leg != null) {
          exits.add(new Exit(exit.node(), leg.cost(inside, 0), leg));
        }
      } else {
        legs.add(exit.leg());
        limit = Math.min(limit, exit.cost() + shaper.costTolerance(inside, search.start()));
      }
    }
    return legs;
  }

  /** A way through the closure that obeys its one-way areas, if there is one. */
  private @Nullable Leg allowedWayTo(int exit) {
    Network inside = search.withoutClosures();
    MeshRouter.Outcome outcome =
        PortalRouter.within(
            inside,
            polygon ->
                polygon == exit || (inside.isOpen(polygon) && !search.network().isOpen(polygon)),
            search.start(),
            new MeshTarget(inside, List.of(), new int[] {exit}));
    MeshPathShaper.count(outcome.work(), meter);
    return outcome instanceof MeshRouter.Reached way ? way.leg() : null;
  }
}
