package dev.wayfield.search.mesh;

import dev.wayfield.map.Factors;
import dev.wayfield.map.Network;
import dev.wayfield.map.Spot;
import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Point;
import dev.wayfield.search.mesh.Polyanya.Found;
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
  public static MeshCourse preferNearer(Network network, MeshCourse leg, List<Spot> goals) {
    Terrain weighted = new Terrain(network);
    Spot from = leg.track().from();
    MeshCourse best = leg;
    for (Spot goal : nearestFirst(goals, from).subList(0, Math.min(MAX_CANDIDATES, goals.size()))) {
      double cost = best.cost(network, 0) - weighted.mesh().grain();
      double longest = cost * Factors.ONE / network.cheapestFactor();
      if (!goal.equals(leg.last())
          && Polyanya.find(weighted.open(), from, goal, longest, new Effort(STEPS_PER_CANDIDATE))
              instanceof Found found) {
        MeshCourse candidate = MeshRoutes.improve(weighted, found.path());
        best = candidate.cost(network, 0) < cost ? candidate : best;
      }
    }
    return best;
  }

  /** Ends a leg where it first enters an area, at the nearest point of the side that it crosses. */
  public static MeshCourse stopAtRim(Network network, MeshCourse leg, IntPredicate isInArea) {
    Terrain weighted = new Terrain(network);
    return new MeshCourse(weighted.layout(), stopAtRim(weighted, leg.track(), isInArea));
  }

  static Track stopAtRim(Terrain weighted, Track path, IntPredicate isInArea) {
    for (int i = 0; i < path.stretches().size(); i++) {
      int polygon = path.stretches().get(i).polygon();
      if (isInArea.test(polygon)) {
        Track cut = path.upToEntering(i, weighted.mesh().grain());
        Track nearer = i == 0 ? cut : toNearestOnLastSide(weighted.mesh(), cut);
        return weighted.cost(nearer) < weighted.cost(cut) ? nearer : cut;
      }
    }
    return path;
  }

  private static Track toNearestOnLastSide(NavMesh mesh, Track path) {
    int before = path.stretches().get(path.stretches().size() - 2).polygon();
    int side = mesh.sideBetween(before, path.to().node());
    Point end = path.lastCorner().nearestOn(mesh.start(side), mesh.end(side));
    return Funnel.pull(mesh, path.corridor(), path.start(), end);
  }

  static List<Spot> nearestFirst(List<Spot> goals, Spot from) {
    return goals.stream()
        .sorted(Comparator.comparingDouble(goal -> Point.of(from).distanceTo(Point.of(goal))))
        .toList();
  }
}
