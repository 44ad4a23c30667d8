package dev.wayfield.routing.hierarchy;

import java.util.BitSet;

/**
 * Takes the dead ends and the chains between junctions out of a graph. They are most of a road map,
 * and contracting one of their vertices adds at most one shortcut.
 *
 * <p>No two neighbours go in the same round. So a chain is halved each time, and a search climbs
 * out of it in a few steps.
 */
final class ChainElimination {
  private static final int MAX_ROUNDS = 16;

  /** A round that takes less than one vertex in this many is the last. */
  private static final int LEAST_SHARE = 64;

  private final BitSet eliminated = new BitSet();
  private final int[] order;
  private int count;
  private UndirectedGraph core;

  ChainElimination(UndirectedGraph graph) {
    core = graph;
    order = new int[graph.size()];
    for (int round = 0; round < MAX_ROUNDS; round++) {
      int before = count;
      eliminateSome();
      core = withoutEliminated();

      if (count - before <= (order.length - count) / LEAST_SHARE) {
        break;
      }
    }
    int place = count;
    for (int vertex = 0; vertex < order.length; vertex++) {
      if (!eliminated.get(vertex)) {
        order[place++] = vertex;
      }
    }
  }

  /** The eliminated vertices in their order, and then the others. */
  int[] order() {
    return order;
  }

  int eliminatedCount() {
    return count;
  }

  /** The rest of the graph, with an edge for each chain. Its vertices keep their numbers. */
  UndirectedGraph core() {
    return core;
  }

  private void eliminateSome() {
    var staying = new BitSet(order.length);
    for (int vertex = 0; vertex < order.length; vertex++) {
      if (core.degree(vertex) <= 2 && !eliminated.get(vertex) && !staying.get(vertex)) {
        eliminated.set(vertex);
        order[count++] = vertex;
        for (int i = core.first[vertex]; i < core.first[vertex + 1]; i++) {
          staying.set(core.neighbours[i]);
        }
      }
    }
  }

  private UndirectedGraph withoutEliminated() {
    var rest = new UndirectedGraph.Builder(core.size(), core.neighbours.length);
    for (int vertex = 0; vertex < order.length; vertex++) {
      for (int i = core.first[vertex]; i < core.first[vertex + 1] && !eliminated.get(vertex); i++) {
        int neighbour = core.neighbours[i];
        if (!eliminated.get(neighbour)) {
          rest.add(neighbour);
        } else if (core.degree(neighbour) == 2) {
          int one = core.neighbours[core.first[neighbour]];
          rest.add(one != vertex ? one : core.neighbours[core.first[neighbour] + 1]);
        }
      }
      rest.endVertex();
    }
    return rest.build();
  }
}
