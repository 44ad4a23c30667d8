package dev.wayfield.map.network;

import java.util.function.IntConsumer;

/**
 * What searches and tables run on: states, joined by directed arcs of positive weight.
 *
 * <p>A state is a node, together with whatever else decides the cost of going on from it, such as
 * the arc by which the agent came. Where nothing else does, the states are the nodes, which is why
 * a {@link Network} is a state network itself.
 *
 * <p>A route over states must follow a route over {@link #nodes} and weigh at least as much. Then
 * every heuristic and every test of connectivity on the nodes holds for the states too.
 */
public interface StateNetwork {
  /** The network that the states lie on. */
  Network nodes();

  /** One more than the highest state. */
  int stateCount();

  int nodeOf(int state);

  /** On a grid, a number that divides the weight of every arc. */
  default long commonWeight() {
    return nodes().commonFactor();
  }

  /** A state is open only if its node is. A closed state has no arcs. */
  boolean isOpen(int state);

  /** Fills {@code arcs} with the arcs that leave a state, always in the same order. */
  void arcsFrom(int state, ArcBuffer arcs);

  /** Fills {@code arcs} with the arcs that enter a state, always in the same order. */
  void arcsInto(int state, ArcBuffer arcs);

  /**
   * Adapts a visitor of nodes to states. It is told of each node from which a route can begin in
   * such a state.
   */
  default IntConsumer atNodes(IntConsumer visitor) {
    return state -> visitor.accept(nodeOf(state));
  }

  /** Whether an agent in a state counts as having reached its node. */
  default boolean mayEndIn(int state) {
    return true;
  }

  /** Whether {@link #packedArcs} serves it. */
  default boolean hasPackedArcs() {
    return false;
  }

  /**
   * Its arcs as they are now, for the fast paths. They are all there unless {@link #isNearLink}.
   */
  default PackedArcs packedArcs(boolean backwards) {
    throw new UnsupportedOperationException();
  }

  /** The same arcs as they were defined. It needs {@link #hasPackedArcs}. */
  default DefinedArcs definedArcs() {
    throw new UnsupportedOperationException();
  }

  /** Whether a link gives a state any arcs. */
  default boolean isNearLink(int state) {
    return nodes().links().touches(nodeOf(state));
  }

  /** The arcs that enter a state if a search runs backwards, and else those that leave it. */
  default void arcsAt(int state, boolean backwards, ArcBuffer arcs) {
    if (backwards) {
      arcsInto(state, arcs);
    } else {
      arcsFrom(state, arcs);
    }
  }

  /**
   * The states that an edit affects, given the nodes that it added to the {@link ChangeLog}. They
   * include each state that opened or closed, and both ends of each arc that changed.
   */
  int[] affectedStates(int[] touchedNodes);
}
