package dev.wayfield.routing.path;

import static java.util.Objects.requireNonNull;

import dev.wayfield.map.IntSets;
import dev.wayfield.map.Layout;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.leg.LinkedLeg;
import dev.wayfield.state.Packer;
import dev.wayfield.state.Unpacker;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;

/**
 * A route as a trip keeps and stores it, in about a byte for each turn.
 *
 * <pre>
 * route: hasExitLeg (0 or 1), vias passed, leg count, legs
 * leg:   GRID_STEPS, cell count, first cell, then a byte for each run: length * 8 + direction
 *        or LINKED, link count, a leg, then for each link its name, its length and a leg
 *        or another {@link LegFormat}, then its nodes and its numbers as two arrays
 * </pre>
 */
public final class PackedRoute {
  /** A format is stored as its index here, so new ones go at the end. */
  private static final List<LegFormat> FORMATS =
      List.of(
          LegFormat.GRID_STEPS,
          LegFormat.NODES,
          LegFormat.SMOOTH,
          LegFormat.MESH,
          LegFormat.LINKED);

  /** What five bits hold. A longer run takes several bytes. */
  private static final int LONGEST_RUN = 31;

  private PackedRoute() {}

  public static void pack(Route route, Layout layout, Packer out) {
    out.putInt(route.hasExitLeg() ? 1 : 0);
    out.putInt(route.viaPassed());
    out.putInt(route.legs().size());
    route.legs().forEach(leg -> packLeg(leg, layout, out));
  }

  private static void packLeg(Leg leg, Layout layout, Packer out) {
    LegFormat format =
        leg instanceof LinkedLeg ? LegFormat.LINKED : PathShaper.of(layout).formatOf(leg);
    out.putInt(FORMATS.indexOf(format));
    if (leg instanceof LinkedLeg linked) {
      packLinked(linked, layout, out);
    } else if (format == LegFormat.GRID_STEPS) {
      packSteps(leg.nodes(), (GridLayout) layout, out);
    } else {
      out.putInts(leg.nodes());
      out.putDoubles(leg.numbers());
    }
  }

  private static void packLinked(LinkedLeg leg, Layout layout, Packer out) {
    out.putInt(leg.rides().size());
    packLeg(leg.parts().get(0), layout, out);
    for (int i = 0; i < leg.rides().size(); i++) {
      out.putText(leg.rides().get(i).name());
      out.putDoubles(new double[] {leg.rides().get(i).length()});
      packLeg(leg.parts().get(i + 1), layout, out);
    }
  }

  private static void packSteps(int[] cells, GridLayout grid, Packer out) {

    out.putInt(cells.length);
    out.putInt(cells[0]);
    for (int first = 0, last; first + 1 < cells.length; first = last) {
      int direction = grid.direction(cells[first + 1] - cells[first]);
      if (direction < 0) {
        throw new IllegalArgumentException("the route skips cells after cell " + cells[first]);
      }
      last = GridLayout.runEnd(cells, first);
      for (int left = last - first; left > 0; left -= LONGEST_RUN) {
        out.putByte(Math.min(left, LONGEST_RUN) << 3 | direction);
      }
    }
  }

  public static Route unpack(Unpacker in, Layout layout) {
    boolean hasExitLeg = in.nextInt() == 1;
    int viaPassed = in.nextInt();
    int count = in.nextInt();
    List<Leg> legs = new ArrayList<>(count);
    while (legs.size() < count) {
      legs.add(unpackLeg(in, layout));
    }
    return new Route(legs, hasExitLeg, viaPassed);
  }

  private static Leg unpackLeg(Unpacker in, Layout layout) {
    LegFormat format = FORMATS.get(in.nextInt());
    if (format == LegFormat.LINKED) {
      return unpackLinked(in, layout);
    }
    PathShaper shaper = PathShaper.of(layout);
    return format == LegFormat.GRID_STEPS
        ? shaper.restore(
            format, unpackSteps(in, (GridLayout) layout), ArrayUtils.EMPTY_DOUBLE_ARRAY)
        : shaper.restore(format, in.nextInts(), in.nextDoubles());
  }

  private static Leg unpackLinked(Unpacker in, Layout layout) {
    int count = in.nextInt();
    List<Leg> parts = new ArrayList<>(List.of(unpackLeg(in, layout)));
    List<LinkedLeg.Ride> rides = new ArrayList<>(count);
    while (rides.size() < count) {
      rides.add(new LinkedLeg.Ride(requireNonNull(in.nextText()), in.nextDoubles()[0]));
      parts.add(unpackLeg(in, layout));
    }
    return LinkedLeg.of(layout, parts, rides);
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
   * False only if the route passes none of these sorted nodes. Steps on a grid are scanned in their
   * packed form, and a run is walked only if it enters the rows of those nodes.
   */
  public static boolean mayPass(Unpacker in, Layout layout, int[] nodes) {
    in.nextInt();
    in.nextInt();
    for (int legs = in.nextInt(); legs > 0; legs--) {
      if (FORMATS.get(in.nextInt()) != LegFormat.GRID_STEPS
          || stepsPass(in, (GridLayout) layout, nodes)) {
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
