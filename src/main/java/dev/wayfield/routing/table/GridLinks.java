package dev.wayfield.routing.table;

import dev.wayfield.map.Link;
import dev.wayfield.map.network.Network;

/** Lets the fast paths for a narrow table pass its weights on over links. */
final class GridLinks {
  /** Queues a cell whose weight was just lowered to this many units. */
  interface Frontier {
    void enqueue(int cell, int units);
  }

  private GridLinks() {}

  /** Lowers the cells whose links lead into a settled one. False if a weight would not fit. */
  static boolean relax(Network network, WeightArray distances, int cell, Frontier frontier) {
    int[] weights = distances.narrow();
    for (int index : network.links().entering(cell)) {
      Link link = network.links().get(index);
      int from = link.from().node();
      long viaCell = weights[cell] + link.weight() / distances.unit();
      if (!network.isOpen(from)) {
        continue;
      }
      if (viaCell < weights[from]) {
        weights[from] = (int) viaCell;
        frontier.enqueue(from, (int) viaCell);
      } else if (weights[from] == WeightArray.UNREACHED) {
        return false;
      }
    }
    return true;
  }
}
