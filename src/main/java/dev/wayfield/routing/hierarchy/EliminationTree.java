package dev.wayfield.routing.hierarchy;

/** Works out the elimination tree of an order without contracting anything (Liu, 1986). */
final class EliminationTree {
  private static final int NONE = -1;

  private EliminationTree() {}

  /**
   * An order that gives the same shortcuts, and in which each subtree is one range. Vertices that
   * are near each other on the map are then near each other in memory.
   */
  static int[] postorder(UndirectedGraph graph, int[] order) {
    int[] parents = parents(graph, order);
    int[] sizes = new int[order.length];
    for (int rank = 0; rank < order.length; rank++) {
      sizes[rank]++;
      if (parents[rank] != NONE) {
        sizes[parents[rank]] += sizes[rank];
      }
    }
    int[] postorder = new int[order.length];
    // The end of the room that is left for the children of each vertex, and for the roots.
    int[] room = new int[order.length];
    int roomForRoots = order.length;
    for (int rank = order.length - 1; rank >= 0; rank--) {
      if (parents[rank] == NONE) {
        room[rank] = roomForRoots - 1;
        roomForRoots -= sizes[rank];
      } else {
        room[rank] = room[parents[rank]] - 1;
        room[parents[rank]] -= sizes[rank];
      }
      postorder[room[rank]] = order[rank];
    }
    return postorder;
  }

  static int[] inverse(int[] order) {
    int[] ranks = new int[order.length];
    for (int rank = 0; rank < order.length; rank++) {
      ranks[order[rank]] = rank;
    }
    return ranks;
  }

  /** Each vertex adopts the roots of the trees that hold its lower neighbours. */
  private static int[] parents(UndirectedGraph graph, int[] order) {
    int[] ranks = inverse(order);
    int[] parents = new int[order.length];
    int[] ancestors = new int[order.length];
    for (int rank = 0; rank < order.length; rank++) {
      parents[rank] = NONE;
      ancestors[rank] = NONE;
      for (int i = graph.first[order[rank]]; i < graph.first[order[rank] + 1]; i++) {
        for (int lower = ranks[graph.neighbours[i]]; lower != NONE && lower < rank; ) {
          int next = ancestors[lower];
          ancestors[lower] = rank;
          if (next == NONE) {
            parents[lower] = rank;
          }
          lower = next;
        }
      }
    }
    return parents;
  }
}
