package dev.wayfield.map;

import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.LongUnaryOperator;

/** The textbook algorithm with no tricks: the reference for everything tuned. */
public final class PlainDijkstra {
  private record Entry(int node, long weight) {}

  private PlainDijkstra() {}

  /** Each node's weight to the nearest open goal, or {@link Network#NO_WAY}. */
  public static long[] weightsTo(Network network, int... goals) {
    return weightsTo(network, Seeds.of(goals));
  }

  /** Likewise for each state, including the seed weight of the goal. */
  public static long[] weightsTo(StateNetwork network, Seeds goals) {
    return search(network, goals, weight -> weight);
  }

  /** Each node's fewest steps to an open goal, or {@link Network#NO_WAY}. */
  public static long[] stepsTo(StateNetwork network, int... goals) {
    return search(network, Seeds.of(goals), weight -> 1);
  }

  private static long[] search(StateNetwork network, Seeds goals, LongUnaryOperator price) {
    long[] best = new long[network.stateCount()];
    Arrays.fill(best, Network.NO_WAY);
    var queue = new PriorityQueue<>(Comparator.comparingLong(Entry::weight));
    for (int i = 0; i < goals.count(); i++) {
      if (network.isOpen(goals.state(i))) {
        queue.add(new Entry(goals.state(i), goals.weight(i)));
      }
    }
    var arcs = new ArcBuffer();
    while (!queue.isEmpty()) {
      Entry entry = queue.remove();
      if (best[entry.node] == Network.NO_WAY) {
        best[entry.node] = entry.weight;
        network.arcsInto(entry.node, arcs);
        for (int i = 0; i < arcs.count(); i++) {
          if (best[arcs.node(i)] == Network.NO_WAY) {
            queue.add(new Entry(arcs.node(i), entry.weight + price.applyAsLong(arcs.weight(i))));
          }
        }
      }
    }
    return best;
  }
}
