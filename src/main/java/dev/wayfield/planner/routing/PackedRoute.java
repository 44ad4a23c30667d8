package dev.wayfield.planner.routing;

import dev.wayfield.map.GridLayout;
import dev.wayfield.map.IntSets;
import dev.wayfield.map.Layout;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.planner.store.Packer;
import dev.wayfield.planner.store.Unpacker;
import dev.wayfield.search.Course;
import dev.wayfield.search.NodeCourse;
import dev.wayfield.search.SmoothCourse;
import dev.wayfield.search.mesh.MeshCourse;
import java.util.ArrayList;
import java.util.List;

/**
 * A route as a trip keeps and stores it, in about a byte for each turn.
 *
 * <pre>
 * route: escapes (0 or 1), vias passed, leg count, legs
 * leg:   STEPS, cell count, first cell, then a byte for each run: length * 8 + direction
 *        or another shape, its nodes, and its numbers, both as a {@link Packer} writes arrays
 * </pre>
 */
public final class PackedRoute {
  private static final int STEPS = 0;
  private static final int NODES = 1;
  private static final int SMOOTH = 2;
  private static final int MESH = 3;

  /** What five bits hold. A longer run takes several bytes. */
  private static final int LONGEST_RUN = 31;

  private PackedRoute() {}

  public static void pack(Route route, Layout layout, Packer out) {
    out.putInt(route.escapes() ? 1 : 0);
    out.putInt(route.viaPassed());
    out.putInt(route.legs().size());
    for (Course leg : route.legs()) {
      if (leg instanceof NodeCourse && layout instanceof GridLayout grid) {
        packSteps(leg.nodes(), grid, out);
      } else {
        out.putInt(leg instanceof NodeCourse ? NODES : leg instanceof SmoothCourse ? SMOOTH : MESH);
        out.putInts(leg.nodes());
        out.putDoubles(leg.numbers());
      }
    }
  }

  private static void packSteps(int[] cells, GridLayout grid, Packer out) {
    out.putInt(STEPS);
    out.putInt(cells.length);
    out.putInt(cells[0]);
    for (int first = 0, last = 1; last < cells.length; first = last++) {
      int offset = cells[last] - cells[first];
      int direction = grid.direction(offset);
      if (direction < 0) {
        throw new IllegalArgumentException("the route skips cells after cell " + cells[first]);
      }
      int farthest = Math.min(cells.length - 1, first + LONGEST_RUN);
      while (last < farthest && cells[last + 1] - cells[last] == offset) {
        last++;
      }
      out.putByte((last - first) << 3 | direction);
    }
  }

  public static Route unpack(Unpacker in, Layout layout) {
    boolean escapes = in.nextInt() == 1;
    int viaPassed = in.nextInt();
    int count = in.nextInt();
    List<Course> legs = new ArrayList<>(count);
    while (legs.size() < count) {
      legs.add(unpackLeg(in, layout));
    }
    return new Route(legs, escapes, viaPassed);
  }

  private static Course unpackLeg(Unpacker in, Layout layout) {
    int shape = in.nextInt();
    if (shape == STEPS) {
      return new NodeCourse(layout, unpackSteps(in, (GridLayout) layout));
    }
    int[] nodes = in.nextInts();
    double[] numbers = in.nextDoubles();
    return switch (shape) {
      case NODES -> new NodeCourse(layout, nodes);
      case SMOOTH -> new SmoothCourse((GridLayout) layout, nodes, numbers[0]);
      default -> MeshCourse.restore((MeshLayout) layout, nodes, numbers);
    };
  }

  private static int[] unpackSteps(Unpacker in, GridLayout grid) {
    int[] cells = new int[in.nextInt()];
    int cell = in.nextInt();
    cells[0] = cell;
    for (int index = 1; index < cells.length; ) {
      int run = in.nextByte();
      int offset = grid.offset(run & 7);
      for (int end = index + (run >> 3); index < end; index++) {
        cell += offset;
        cells[index] = cell;
      }
    }
    return cells;
  }

  /**
   * False only if a route passes none of some sorted nodes. For steps on a grid this unpacks
   * nothing, and looks along a run only if it comes into their rows.
   */
  public static boolean mayPass(Unpacker in, Layout layout, int[] nodes) {
    in.nextInt();
    in.nextInt();
    for (int legs = in.nextInt(); legs > 0; legs--) {
      if (in.nextInt() != STEPS || stepsPass(in, (GridLayout) layout, nodes)) {
        return true;
      }
    }
    return false;
  }

  private static boolean stepsPass(Unpacker in, GridLayout grid, int[] cells) {
    int lowest = cells[0];
    int highest = cells[cells.length - 1];
    int steps = in.nextInt() - 1;
    int cell = in.nextInt();
    while (steps > 0) {
      int run = in.nextByte();
      int offset = grid.offset(run & 7);
      int end = cell + offset * (run >> 3);
      if (Math.max(cell, end) >= lowest && Math.min(cell, end) <= highest) {
        for (; cell != end; cell += offset) {
          if (cell >= lowest && cell <= highest && IntSets.contains(cells, cell)) {
            return true;
          }
        }
      }
      cell = end;
      steps -= run >> 3;
    }
    return IntSets.contains(cells, cell);
  }
}
