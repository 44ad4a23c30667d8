package dev.wayfield.search.mesh;

import dev.wayfield.map.Network;
import dev.wayfield.map.Spot;
import dev.wayfield.map.mesh.Point;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;

/** The two ways to a route on a mesh: from a path of the dual graph, or by an exact search. */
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
    Terrain terrain = new Terrain(network);
    Track taut = Funnel.pull(terrain.mesh(), IntArrayList.wrap(path), Point.of(from), Point.of(to));
    Track track =
        network.isUniform()
            ? Shortcuts.shorten(terrain.open(), taut)
            : new Detours(terrain).cheapen(taut);
    return new MeshCourse(terrain.layout(), track);
  }

  /** The taut line through exactly these polygons, open or not. */
  public static MeshCourse within(Network network, int[] path, Spot from, Spot to) {
    Terrain terrain = new Terrain(network);
    Track taut = Funnel.pull(terrain.mesh(), IntArrayList.wrap(path), Point.of(from), Point.of(to));
    return new MeshCourse(terrain.layout(), taut);
  }

  /**
   * The shortest route to the nearest of some goals, by Polyanya. It is the cheapest too if all
   * open polygons have one factor. A goal that is cut off costs a search of all that can be
   * reached.
   *
   * @param onExpand told of a polygon each time that the search looks across it
   */
  public static Outcome shortest(
      Network network, Spot from, List<Spot> goals, long maxWork, IntConsumer onExpand) {
    Terrain terrain = new Terrain(network);
    Effort effort = new Effort(maxWork, onExpand);
    // With the likeliest goal first, its length rules out most of the others unsearched.
    Comparator<Spot> byDistance =
        Comparator.comparingDouble(goal -> Point.of(from).distanceTo(Point.of(goal)));
    Track best = null;
    for (Spot goal : goals.stream().sorted(byDistance).toList()) {
      double bound =
          best == null ? Double.POSITIVE_INFINITY : best.length() - terrain.mesh().grain();
      Polyanya.Result result = Polyanya.find(terrain.open(), from, goal, bound, effort);
      if (result instanceof Polyanya.Found found) {
        best = found.track();
      } else if (result instanceof Polyanya.OutOfWork) {
        return new OverBudget(effort.steps());
      }
    }
    return best == null
        ? new Unreachable(effort.steps())
        : new Shortest(new MeshCourse(terrain.layout(), best), effort.steps());
  }
}
