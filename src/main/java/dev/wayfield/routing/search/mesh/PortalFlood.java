package dev.wayfield.routing.search.mesh;

import dev.wayfield.map.Factors;
import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Point2;
import java.util.BitSet;
import java.util.List;

/**
 * A {@link MeshFlood} on any network. It spreads over the points of a {@link PortalSearch}, whose
 * routes are a little too long. So where one just misses a polygon, it is pulled taut before that
 * is given up.
 */
final class PortalFlood {
  /** A rough route over this share more than the limit is not worth pulling taut. */
  private static final double MOST_SLACK = 0.25;

  private static final int STEPS_PER_POLYGON_PULLED = 20;

  private final WeightedMesh weighted;
  private final NavMesh mesh;
  private final SearchBudget budget = new SearchBudget(Long.MAX_VALUE);
  private final PortalSearch search;

  /** In the unit of the search. */
  private final double limit;

  private final BitSet reached;
  private long pullingSteps;

  /** It adds the polygons that it finds to {@code reached}. */
  PortalFlood(WeightedMesh weighted, double maxCost, BitSet reached) {
    this.weighted = weighted;
    this.reached = reached;
    mesh = weighted.mesh();
    limit = maxCost * Factors.ONE;
    search =
        PortalRouter.search(
            weighted,
            weighted.open(),
            new MeshTarget(weighted.network(), List.of(), new int[0]),
            budget);
  }

  void addStart(Snap start, double cost) {
    weighted
        .open()
        .pointsAround(start)
        .forEach(point -> search.addStart(point, cost * Factors.ONE));
  }

  /** Looks at one more point. False if none is left. */
  boolean step() {
    PortalSearch.Visit visit = search.next();
    if (visit == null) {
      return false;
    }
    budget.step();
    if (reached.get(visit.polygon()) || visit.cost() <= limit || isWithinOncePulled(visit)) {
      reached.set(visit.polygon());
      if (visit.cost() <= limit || visit.cost() <= limit + slackIn(visit.polygon())) {
        search.expand(visit);
      }
    }
    return true;
  }

  long steps() {
    return budget.steps() + pullingSteps;
  }

  private boolean isWithinOncePulled(PortalSearch.Visit visit) {
    if (visit.previous() == null || visit.cost() > limit + slackIn(visit.polygon())) {
      return false;
    }
    List<MeshLine> rough = PortalSearch.routeInto(visit).walks();
    double saved = 0;
    for (int i = 0; i < rough.size(); i++) {
      MeshLine walk = rough.get(i);
      MeshLine taut = pulled(walk, walk.end());
      double least = Math.min(weighted.cost(walk), weighted.cost(taut));
      if (i == rough.size() - 1 && taut.corners().size() > 1) {
        // The route may enter the polygon anywhere, so it aims for the nearest point.
        least =
            Math.min(
                least,
                weighted.cost(pulled(taut, mesh.nearestIn(visit.polygon(), taut.lastCorner()))));
      }
      saved += weighted.cost(walk) - least;
    }
    return visit.cost() - saved * Factors.ONE <= limit;
  }

  /** A taut line to a point of a walk's last polygon. It may go against a one-way area. */
  private MeshLine pulled(MeshLine walk, Point2 end) {
    pullingSteps += (long) STEPS_PER_POLYGON_PULLED * walk.stretches().size();
    MeshLine taut = Funnel.pull(mesh, walk.corridor(), walk.start(), end);
    return weighted.network().isUniform() ? MeshRouter.cheapen(weighted, taut) : taut;
  }

  /**
   * By how much a rough route into a polygon may be too costly. It can miss the best point of a
   * side.
   */
  private double slackIn(int polygon) {
    double longest = 0;
    for (int side = mesh.firstSide(polygon); side < mesh.firstSide(polygon + 1); side++) {
      int across = mesh.neighbour(side);
      if (across != NavMesh.NONE) {
        int factor = Math.max(weighted.factor(polygon), weighted.factor(across));
        longest = Math.max(longest, mesh.start(side).distanceTo(mesh.end(side)) * factor);
      }
    }
    return MOST_SLACK * (limit + longest);
  }
}
