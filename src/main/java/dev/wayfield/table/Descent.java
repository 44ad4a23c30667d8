package dev.wayfield.table;

import dev.wayfield.map.Arcs;
import dev.wayfield.map.GridMoves;
import dev.wayfield.map.GridView;
import dev.wayfield.map.Network;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntPredicate;

/** Walks down a table. On a grid it keeps its direction while it can, so routes are straight. */
final class Descent {
  private Descent() {}

  /** Goes on from the last node of {@code path}, which is reached, to a goal or a stop. */
  static void extend(IntArrayList path, Network network, Distances distances, IntPredicate stop) {
    var arcs = new Arcs();
    int node = path.topInt();
    while (distances.get(node) > 0 && !stop.test(node)) {
      int next = firstStepDown(network, distances, node, arcs);
      path.add(next);
      if (network instanceof GridView grid) {
        keepStraight(path, grid, distances, grid.layout().direction(next - node), stop);
      }
      node = path.topInt();
    }
  }

  static boolean isStepDown(Network network, Distances distances, int from, int to) {
    long step = network.weight(from, to);
    return step < Network.NO_WAY && step + distances.get(to) == distances.get(from);
  }

  private static int firstStepDown(Network network, Distances distances, int node, Arcs arcs) {
    long weight = distances.get(node);
    network.arcsFrom(node, arcs);
    for (int i = 0; i < arcs.count(); i++) {
      if (arcs.weight(i) + distances.get(arcs.node(i)) == weight) {
        return arcs.node(i);
      }
    }
    throw new IllegalStateException("the table has no way down from node " + node);
  }

  private static void keepStraight(
      IntArrayList path, GridView grid, Distances distances, int direction, IntPredicate stop) {
    int offset = grid.layout().offset(direction);
    long length = GridMoves.weight(direction);
    int node = path.topInt();
    long weight = distances.get(node);
    while (!stop.test(node) && (grid.exits(node) >> direction & 1) != 0) {
      node += offset;
      weight -= length * grid.factor(node);
      if (weight != distances.get(node)) {
        return;
      }
      path.add(node);
    }
  }
}
