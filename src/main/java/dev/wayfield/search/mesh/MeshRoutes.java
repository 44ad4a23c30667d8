package dev.wayfield.search.mesh;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Place;
import dev.wayfield.map.Network;
import dev.wayfield.map.Spot;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.Point;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Makes routes on a mesh: from a path of the dual graph, or by an exact search. */
public final class MeshRoutes {
  /** How an exact search ended. Its work is the number of polygon sides that it looked at. */
  public sealed interface Outcome {
    long work();
  }

  public record Shortest(MeshCourse course, long work) implements Outcome {}

  public record Unreachable(long work) implements Outcome {}

  /** The search stopped early; a route may still exist. */
  public record OverBudget(long work) implements Outcome {}

  private MeshRoutes() {}

  /**
   * A short route, which costs no more than the taut line through the given polygons. It may leave
   * them for any that are open in the network.
   *
   * @param path neighbouring polygons, from that of {@code from} to that of {@code to}
   */
  public static MeshCourse along(Network network, int[] path, Spot from, Spot to) {
    Terrain weighted = new Terrain(network);
    Track taut =
        Funnel.pull(weighted.mesh(), IntArrayList.wrap(path), Point.of(from), Point.of(to));
    return improve(weighted, taut);
  }

  static MeshCourse improve(Terrain weighted, Track taut) {
    Track line =
        weighted.network().isUniform()
            ? Shortcuts.shorten(weighted.open(), taut)
            : new Detours(weighted).cheapen(taut);
    return new MeshCourse(weighted.layout(), line);
  }

  /**
   * A short way out of a closure, to the boundary of the path's last polygon.
   *
   * @param inside the network with the closure open
   * @param isOutside the polygons that are really open, of which the route enters only its last
   */
  public static MeshCourse wayOut(Network inside, IntPredicate isOutside, int[] path, Spot from) {
    Terrain weighted = new Terrain(inside);
    int exit = path[path.length - 1];
    Point nearest = weighted.mesh().nearestIn(exit, Point.of(from));
    Track taut = Funnel.pull(weighted.mesh(), IntArrayList.wrap(path), Point.of(from), nearest);
    Floor closure =
        new Floor(
            weighted.mesh(),
            polygon -> polygon == exit || (inside.isOpen(polygon) && !isOutside.test(polygon)));
    Track shortened = Shortcuts.shorten(closure, taut);
    Track way = weighted.cost(shortened) <= weighted.cost(taut) ? shortened : taut;
    return new MeshCourse(
        weighted.layout(), MeshGoals.stopAtRim(weighted, way, polygon -> polygon == exit));
  }

  /** The straight lines that join some places, open or not; null if they leave the mesh. */
  static @Nullable MeshCourse through(MeshLayout layout, List<Place> places) {
    List<Track.Stretch> segments = new ArrayList<>();
    Spot start = layout.locations().snap(places.get(0), polygon -> true);
    Spot from = start;
    for (Place place : places) {
      Spot to = layout.locations().snap(place, polygon -> true);
      Track line =
          from == null || to == null
              ? null
              : Shortcuts.straightLine(Floor.whole(layout.mesh()), from, to);
      if (line == null) {
        return null;
      }
      segments.addAll(line.stretches());
      from = to;
    }
    Track line =
        Track.withTrueCorners(Point.of(requireNonNull(start)), segments, layout.mesh().grain());
    return new MeshCourse(layout, line);
  }

  /**
   * The shortest route to the nearest of some goals, by Polyanya. It is the cheapest too if all
   * open polygons have one factor. A goal that is cut off costs a search of all that can be
   * reached.
   *
   * @param onExpand is given a polygon each time that the search looks across it
   */
  public static Outcome shortest(
      Network network, Spot from, List<Spot> goals, long maxWork, IntConsumer onExpand) {
    Terrain weighted = new Terrain(network);
    Effort budget = new Effort(maxWork, onExpand);
    // With the likeliest goal first, its length rules out most of the others with no search.
    Track best = null;
    for (Spot goal : MeshGoals.nearestFirst(goals, from)) {
      double bound =
          best == null ? Double.POSITIVE_INFINITY : best.length() - weighted.mesh().grain();
      Polyanya.Result result = Polyanya.find(weighted.open(), from, goal, bound, budget);
      if (result instanceof Polyanya.Found found) {
        best = found.path();
      } else if (result instanceof Polyanya.OutOfWork) {
        return new OverBudget(budget.steps());
      }
    }
    return best == null
        ? new Unreachable(budget.steps())
        : new Shortest(new MeshCourse(weighted.layout(), best), budget.steps());
  }
}
