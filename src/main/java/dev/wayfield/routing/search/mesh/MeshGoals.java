package dev.wayfield.routing.search.mesh;

import dev.wayfield.map.Factors;
import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Point2;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.leg.LinkedLeg;
import dev.wayfield.routing.search.mesh.Polyanya.Found;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;

/** Chooses where a route ends when its goal is more than one point. */
public final class MeshGoals {
  private static final int MAX_CANDIDATES = 8;
  private static final int STEPS_PER_CANDIDATE = 5_000;

  private MeshGoals() {}

  /**
   * The given leg, or a cheaper one to a nearer goal. The dual graph knows only which polygon the
   * start is in, so from a large one it can overlook a goal that is a step away.
   */
  public static MeshLeg preferNearer(Network network, MeshLeg leg, List<Snap> goals) {
    WeightedMesh weighted = new WeightedMesh(network);
    Snap from = leg.line().from();
    MeshLeg best = leg;
    for (Snap goal : nearestFirst(goals, from).subList(0, Math.min(MAX_CANDIDATES, goals.size()))) {
      double cost = best.cost(network, 0) - weighted.mesh().epsilon();
      double longest = cost * Factors.ONE / network.cheapestFactor();
      if (!goal.equals(leg.last())
          && Polyanya.find(
                  weighted.open(), from, goal, longest, new SearchBudget(STEPS_PER_CANDIDATE))
              instanceof Found found) {
        MeshLeg candidate = MeshRouter.improve(weighted, found.path());
        best = candidate.cost(network, 0) < cost ? candidate : best;
      }
    }
    return best;
  }

  /** Ends a leg where it first enters an area, at the nearest point of the side that it crosses. */
  public static Leg stopAtBoundary(Network network, Leg leg, IntPredicate isInArea) {
    WeightedMesh weighted = new WeightedMesh(network);
    if (leg instanceof LinkedLeg linked) {
      List<Leg> parts = new ArrayList<>(linked.parts());
      parts.add(stopAtBoundary(network, parts.remove(parts.size() - 1), isInArea));
      return LinkedLeg.of(weighted.layout(), parts, linked.rides());
    }
    return new MeshLeg(
        weighted.layout(), stopAtBoundary(weighted, ((MeshLeg) leg).line(), isInArea));
  }

  /** Whether a point is in an area or on its rim. */
  public static boolean touches(MeshLayout layout, Snap point, IntPredicate isInArea) {
    return PolygonFilter.whole(layout.mesh()).around(point).keySet().intStream().anyMatch(isInArea);
  }

  static MeshLine stopAtBoundary(WeightedMesh weighted, MeshLine path, IntPredicate isInArea) {
    for (int i = 0; i < path.stretches().size(); i++) {
      int polygon = path.stretches().get(i).polygon();
      if (isInArea.test(polygon)) {
        MeshLine cut = path.upToEntering(i, weighted.mesh().epsilon());
        MeshLine nearer = i == 0 ? cut : toNearestOnLastSide(weighted.mesh(), cut);
        return weighted.cost(nearer) < weighted.cost(cut) ? nearer : cut;
      }
    }
    return path;
  }

  private static MeshLine toNearestOnLastSide(NavMesh mesh, MeshLine path) {
    int before = path.stretches().get(path.stretches().size() - 2).polygon();
    int side = mesh.sideBetween(before, path.to().node());
    Point2 end = path.lastCorner().nearestOn(mesh.start(side), mesh.end(side));
    return Funnel.pull(mesh, path.corridor(), path.start(), end);
  }

  static List<Snap> nearestFirst(List<Snap> goals, Snap from) {
    return goals.stream()
        .sorted(Comparator.comparingDouble(goal -> Point2.of(from).distanceTo(Point2.of(goal))))
        .toList();
  }
}
