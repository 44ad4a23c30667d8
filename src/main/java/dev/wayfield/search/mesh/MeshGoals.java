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
  private static final int MAX_RIVALS = 8;
  private static final int STEPS_PER_RIVAL = 5_000;

  private MeshGoals() {}

  /**
   * The course, or a cheaper one to a nearer goal. The dual graph knows only which polygon the
   * start is in, so from a large one it can pass over a goal that is a step away.
   */
  public static MeshCourse preferNearer(Network network, MeshCourse course, List<Spot> goals) {
    Terrain terrain = new Terrain(network);
    Spot from = course.track().from();
    MeshCourse best = course;
    for (Spot goal : nearestFirst(goals, from).subList(0, Math.min(MAX_RIVALS, goals.size()))) {
      double cost = best.cost(network, 0) - terrain.mesh().grain();
      double longest = cost * Factors.ONE / network.cheapestFactor();
      if (!goal.equals(course.last())
          && Polyanya.find(terrain.open(), from, goal, longest, new Effort(STEPS_PER_RIVAL))
              instanceof Found found) {
        MeshCourse rival = MeshRoutes.improve(terrain, found.track());
        best = rival.cost(network, 0) < cost ? rival : best;
      }
    }
    return best;
  }

  /** Ends a course where it first enters an area, at the point of that side that is nearest. */
  public static MeshCourse stopAtRim(Network network, MeshCourse course, IntPredicate isInArea) {
    Terrain terrain = new Terrain(network);
    return new MeshCourse(terrain.layout(), stopAtRim(terrain, course.track(), isInArea));
  }

  static Track stopAtRim(Terrain terrain, Track track, IntPredicate isInArea) {
    for (int i = 0; i < track.stretches().size(); i++) {
      int polygon = track.stretches().get(i).polygon();
      if (isInArea.test(polygon)) {
        Track cut = track.upToEntering(i, terrain.mesh().grain());
        Track nearer = i == 0 ? cut : toNearestOnLastSide(terrain.mesh(), cut);
        return terrain.cost(nearer) < terrain.cost(cut) ? nearer : cut;
      }
    }
    return track;
  }

  private static Track toNearestOnLastSide(NavMesh mesh, Track track) {
    int before = track.stretches().get(track.stretches().size() - 2).polygon();
    int side = mesh.sideBetween(before, track.to().node());
    Point end = track.lastCorner().nearestOn(mesh.start(side), mesh.end(side));
    return Funnel.pull(mesh, track.corridor(), track.start(), end);
  }

  static List<Spot> nearestFirst(List<Spot> goals, Spot from) {
    return goals.stream()
        .sorted(Comparator.comparingDouble(goal -> Point.of(from).distanceTo(Point.of(goal))))
        .toList();
  }
}
