package dev.wayfield.map;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntPredicate;

/** The strongly connected components of some arcs, by Kosaraju's algorithm. It is immutable. */
public final class ComponentLabels {
  private final int[] componentOf;
  private final int count;

  public ComponentLabels(Adjacency arcs, IntPredicate usable) {
    componentOf = new int[arcs.nodeCount()];
    var finished = new IntArrayList(componentOf.length);
    var forwards = new DepthFirstWalk(arcs.leaving(), usable);
    for (int node = 0; node < componentOf.length; node++) {
      forwards.from(node, finished::add);
    }
    var backwards = new DepthFirstWalk(arcs.entering(), usable);
    int found = 0;
    while (!finished.isEmpty()) {
      int component = found;
      found += backwards.from(finished.popInt(), node -> componentOf[node] = component) ? 1 : 0;
    }
    count = found;
  }

  public int count() {
    return count;
  }

  public int of(int node) {
    return componentOf[node];
  }
}
