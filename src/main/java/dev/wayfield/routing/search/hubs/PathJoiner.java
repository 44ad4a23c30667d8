package dev.wayfield.routing.search.hubs;

import dev.wayfield.routing.search.SearchQuery;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Joins paths into one with no loops. When it comes to a node that it has passed, it cuts out
 * everything since. So a route never goes up to a hub only to come back the same way.
 */
final class PathJoiner {
  private final IntArrayList nodes = new IntArrayList();

  /**
   * Each node's index in {@link #nodes}. It is never cleared: an entry is valid if that index holds
   * the node.
   */
  private int[] indexOf = {};

  void reset(int nodeCount) {
    if (indexOf.length < nodeCount) {
      indexOf = new int[nodeCount];
    }
    nodes.clear();
  }

  /** Appends a path that starts where this one ends. */
  void append(int[] path) {
    for (int node : path) {
      int index = indexOf[node];
      if (index < nodes.size() && nodes.getInt(index) == node) {
        nodes.size(index + 1);
      } else {
        indexOf[node] = nodes.size();
        nodes.add(node);
      }
    }
  }

  /** The path up to its first goal. It must have one. */
  int[] toFirstGoal(SearchQuery query) {
    int last = 0;
    while (!query.isGoal(nodes.getInt(last))) {
      last++;
    }
    nodes.size(last + 1);
    return nodes.toIntArray();
  }

  long bytes() {
    return 4L * indexOf.length;
  }
}
