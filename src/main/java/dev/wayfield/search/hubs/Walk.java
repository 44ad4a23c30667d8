package dev.wayfield.search.hubs;

import dev.wayfield.search.Query;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Strings paths together into one that never doubles back. Whenever it comes to a node that it has
 * passed, all since then is cut out. So it turns off where it meets the goal's own way to its hub,
 * and never goes up to a hub only to come back the same way.
 */
final class Walk {
  private final IntArrayList nodes = new IntArrayList();

  /** Where each node is in the walk. It is never cleared: an entry counts if the walk agrees. */
  private int[] indexOf = {};

  void reset(int nodeCount) {
    if (indexOf.length < nodeCount) {
      indexOf = new int[nodeCount];
    }
    nodes.clear();
  }

  /** Goes on along a path that starts where the walk ends. */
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

  /** The walk up to the first goal on it. It must end at one. */
  int[] toFirstGoal(Query query) {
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
