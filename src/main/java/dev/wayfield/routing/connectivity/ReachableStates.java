package dev.wayfield.routing.connectivity;

import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.StateNetwork;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.function.IntConsumer;

/** Finds where an agent can get to if some turns are forbidden, which components cannot tell. */
public final class ReachableStates {
  private ReachableStates() {}

  /**
   * The nodes of all states that can be reached from some. {@code visitor} is told of each state.
   */
  public static BitSet nodesFrom(StateNetwork states, int[] sources, IntConsumer visitor) {
    var reached = new BitSet();
    var nodes = new BitSet();
    var stack = new IntArrayList(sources);
    var arcs = new ArcBuffer();
    stack.forEach((int source) -> reached.set(source));
    while (!stack.isEmpty()) {
      int state = stack.popInt();
      visitor.accept(state);
      if (states.mayEndIn(state)) {
        nodes.set(states.nodeOf(state));
      }
      states.arcsFrom(state, arcs);
      for (int i = 0; i < arcs.count(); i++) {
        if (!reached.get(arcs.node(i))) {
          reached.set(arcs.node(i));
          stack.add(arcs.node(i));
        }
      }
    }
    return nodes;
  }
}
