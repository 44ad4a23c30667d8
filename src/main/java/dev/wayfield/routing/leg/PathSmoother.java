package dev.wayfield.routing.leg;

import dev.wayfield.map.network.GridNetwork;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Picks the cells of a grid path between which straight lines are free, and cost no more. */
final class PathSmoother {
  private final GridNetwork network;
  private final int[] path;
  private final double radius;

  /** The path's weight up to each of its cells. */
  private final long[] weightTo;

  PathSmoother(GridNetwork network, int[] path, double radius) {
    this.network = network;
    this.path = path;
    this.radius = radius;
    weightTo = new long[path.length];
    for (int i = 1; i < path.length; i++) {
      weightTo[i] = weightTo[i - 1] + network.weightOfStep(path[i - 1], path[i]);
    }
  }

  int[] corners() {
    int last = path.length - 1;
    if (path[0] == path[last]) {
      return new int[] {path[0]};
    }
    if (isShortcut(0, last)) {
      return new int[] {path[0], path[last]};
    }
    var corners = IntArrayList.of(path[0]);
    for (int index = 0; index < last; ) {
      index = farthestShortcut(index);
      addCorner(corners, path[index]);
    }
    return corners.toIntArray();
  }

  /** Tries each turn of the path until one has no shortcut, then bisects the run before it. */
  private int farthestShortcut(int from) {
    int visible = nextTurn(from);
    int hidden = nextTurn(visible);
    while (hidden > visible && isShortcut(from, hidden)) {
      visible = hidden;
      hidden = nextTurn(visible);
    }
    while (hidden - visible > 1) {
      int middle = (visible + hidden) >>> 1;
      if (isShortcut(from, middle)) {
        visible = middle;
      } else {
        hidden = middle;
      }
    }
    return visible;
  }

  /** Drops the earlier corners that a straight line to the new one makes needless. */
  private void addCorner(IntArrayList corners, int cell) {
    while (corners.size() > 1) {
      double viaCorner = cost(corners.peekInt(1), corners.topInt()) + cost(corners.topInt(), cell);
      if (!costsNoMore(cost(corners.peekInt(1), cell), viaCorner)) {
        break;
      }
      corners.popInt();
    }
    // Cutting off a loop can leave the path at the corner that it was at.
    if (cell != corners.topInt()) {
      corners.add(cell);
    }
  }

  private int nextTurn(int from) {
    int index = Math.min(from + 1, path.length - 1);
    while (index + 1 < path.length
        && path[index + 1] - path[index] == path[index] - path[index - 1]) {
      index++;
    }
    return index;
  }

  private boolean isShortcut(int from, int to) {
    return costsNoMore(cost(path[from], path[to]), network.cost(weightTo[to] - weightTo[from]));
  }

  private double cost(int fromCell, int toCell) {
    return new GridLine(network.layout(), fromCell, toCell).cost(network, 0, radius);
  }

  private static boolean costsNoMore(double cost, double than) {
    return cost <= than * (1 + 1e-12);
  }
}
