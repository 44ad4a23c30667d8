package dev.wayfield.planner.routing;

import dev.wayfield.events.internal.CourseShape;
import dev.wayfield.events.internal.StoredLeg;
import dev.wayfield.map.GridLayout;
import dev.wayfield.map.GridView;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Network;
import dev.wayfield.map.Spot;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.planner.store.Packed;
import dev.wayfield.search.Course;
import dev.wayfield.search.NodeCourse;
import dev.wayfield.search.SmoothCourse;
import dev.wayfield.search.mesh.MeshCourse;
import dev.wayfield.search.mesh.MeshRoutes;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The one place that knows which shape of course goes with which map and request. */
public final class Courses {
  private Courses() {}

  /** Shapes a path to a stop. */
  static Course along(Wish wish, Network network, int[] path, Spot from, Stop stop) {
    return network.layout() instanceof MeshLayout
        ? MeshRoutes.along(network, path, from, stop.spotIn(path[path.length - 1], from))
        : byNodes(wish, network, path);
  }

  /** Shapes a path out of a closure. On a mesh it must not stray into another. */
  static Course wayOut(Wish wish, Network inside, int[] path, Spot from, Spot exit) {
    return inside.layout() instanceof MeshLayout
        ? MeshRoutes.within(inside, path, from, exit)
        : byNodes(wish, inside, path);
  }

  /** Every node of a graph is a corner, so only a grid has anything to smooth. */
  private static Course byNodes(Wish wish, Network network, int[] path) {
    return wish.request().getSmooth() && network instanceof GridView grid
        ? SmoothCourse.of(grid, path, wish.request().getRadius())
        : new NodeCourse(network.layout(), path);
  }

  public static StoredLeg store(Course course) {
    CourseShape shape =
        course instanceof NodeCourse
            ? CourseShape.NODES
            : course instanceof SmoothCourse ? CourseShape.SMOOTH : CourseShape.MESH;
    return new StoredLeg(
        shape,
        ByteBuffer.wrap(Packed.ofInts(course.nodes())),
        DoubleArrayList.wrap(course.numbers()));
  }

  public static Course restore(StoredLeg leg, Layout layout) {
    int[] nodes = Packed.toInts(leg.getNodes());
    return switch (leg.getShape()) {
      case NODES -> new NodeCourse(layout, nodes);
      case SMOOTH -> new SmoothCourse((GridLayout) layout, nodes, leg.getNumbers().get(0));
      case MESH ->
          MeshCourse.restore(
              (MeshLayout) layout, nodes, new DoubleArrayList(leg.getNumbers()).toDoubleArray());
    };
  }

  /**
   * The rest of a course from node index {@code first} on, on the layout that replaced its own;
   * null unless all its places are places of the new one.
   */
  public static @Nullable Course transplant(Course course, int first, Layout old, Layout fresh) {
    if (old instanceof MeshLayout || old.getClass() != fresh.getClass()) {
      return null;
    }
    int[] nodes = new int[course.nodes().length - first];
    for (int i = 0; i < nodes.length; i++) {
      var place = old.place(course.nodes()[first + i]);
      nodes[i] = fresh.locate(place);
      if (nodes[i] == Layout.OFF_MAP || !fresh.place(nodes[i]).equals(place)) {
        return null;
      }
    }
    return course instanceof SmoothCourse
        ? new SmoothCourse((GridLayout) fresh, nodes, course.numbers()[0])
        : new NodeCourse(fresh, nodes);
  }
}
