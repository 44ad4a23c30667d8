package dev.wayfield.planner.routing;

import dev.wayfield.map.Factors;
import dev.wayfield.map.GridLayout;
import dev.wayfield.map.GridView;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Network;
import dev.wayfield.map.Spot;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.search.Course;
import dev.wayfield.search.NodeCourse;
import dev.wayfield.search.SmoothCourse;
import dev.wayfield.search.mesh.MeshCourse;
import dev.wayfield.search.mesh.MeshGoals;
import dev.wayfield.search.mesh.MeshRoutes;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The one place that knows which shape of course goes with which map and request. */
public final class Courses {
  /** Shaping a route on a mesh takes about as long as this many expansions for each polygon. */
  static final int WORK_PER_POLYGON = 50;

  private Courses() {}

  /** Shapes a path to a stop. */
  static Course along(Wish wish, Network network, int[] path, Spot from, Stop stop) {
    if (!(network.layout() instanceof MeshLayout)) {
      return byNodes(wish, network, path);
    }
    MeshCourse course =
        MeshRoutes.along(network, path, from, stop.spotIn(path[path.length - 1], from));
    if (stop.nodes().length > 1 || stop.spots().size() > 1) {
      course = MeshGoals.preferNearer(network, course, stop.openSpots(network, from));
    }
    return atRimOf(stop, network, course);
  }

  /** A goal that is an area of a mesh is reached on entering it. */
  static MeshCourse atRimOf(Stop stop, Network network, MeshCourse course) {
    return stop.isPointed() ? course : MeshGoals.stopAtRim(network, course, stop::holdsAllOf);
  }

  /**
   * What two costs from about this spot may differ by and be the same. On a mesh, an agent that is
   * a hair beside its route counts as on it.
   */
  public static double noise(Network network, Spot spot) {
    return network.layout() instanceof MeshLayout layout
        ? 2 * layout.mesh().tolerance() * network.factor(spot.node()) / Factors.ONE
        : 0;
  }

  /** Every node of a graph is a corner, so only a grid has anything to smooth. */
  static Course byNodes(Wish wish, Network network, int[] path) {
    return wish.request().getSmooth() && network instanceof GridView grid
        ? SmoothCourse.of(grid, path, wish.request().getRadius())
        : new NodeCourse(network.layout(), path);
  }

  /**
   * The rest of a course from a mark on, on the layout that replaced its own; null unless all its
   * places are places of the new one, and on a grid, its steps are still steps.
   */
  public static @Nullable Course transplant(Course course, double mark, Layout old, Layout fresh) {
    if (old.getClass() != fresh.getClass()) {
      return null;
    }
    if (course instanceof MeshCourse line) {
      return line.movedTo((MeshLayout) fresh, mark);
    }
    int first = (int) mark;
    int[] nodes = new int[course.nodes().length - first];
    for (int i = 0; i < nodes.length; i++) {
      var place = old.place(course.nodes()[first + i]);
      nodes[i] = fresh.locate(place);
      if (nodes[i] == Layout.OFF_MAP || !fresh.place(nodes[i]).equals(place)) {
        return null;
      }
    }
    if (course instanceof SmoothCourse) {
      return new SmoothCourse((GridLayout) fresh, nodes, course.numbers()[0]);
    }
    return fresh instanceof GridLayout grid && skipsCells(nodes, grid)
        ? null
        : new NodeCourse(fresh, nodes);
  }

  /** A finer grid can have all the centres of a coarser one, with cells between them. */
  private static boolean skipsCells(int[] cells, GridLayout grid) {
    return IntStream.range(1, cells.length)
        .anyMatch(i -> grid.direction(cells[i] - cells[i - 1]) < 0);
  }
}
