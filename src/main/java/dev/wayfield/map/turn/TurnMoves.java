package dev.wayfield.map.turn;

import dev.wayfield.map.Adjacency;
import dev.wayfield.map.graph.UsableEdges;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Every allowed step from one of a graph's {@link TurnStates} to another, as it was defined. */
public final class TurnMoves {
  private final Adjacency graph;
  private final int[] arcs;

  TurnMoves(TurnStates states, Adjacency nodes, UsableEdges edges) {
    var tails = new IntArrayList();
    var heads = new IntArrayList();
    var taken = new IntArrayList();
    Adjacency.Index leaving = nodes.leaving();
    for (int state = 0; state < states.count(); state++) {
      if (states.isOnlyForLinks(state)) {
        continue;
      }
      int node = states.nodeOf(state);
      for (int slot = leaving.firstSlot(node); slot < leaving.firstSlot(node + 1); slot++) {
        int arc = leaving.arc(slot);
        int next = edges.includes(arc) ? states.next(state, arc) : TurnStates.FORBIDDEN;
        if (next != TurnStates.FORBIDDEN) {
          tails.add(state);
          heads.add(next);
          taken.add(arc);
        }
      }
    }
    graph = new Adjacency(states.count(), tails.toIntArray(), heads.toIntArray());
    arcs = taken.toIntArray();
  }

  /** Its nodes are the states, and its arcs the moves. */
  public Adjacency graph() {
    return graph;
  }

  /** The layout's arc along which a move leads. */
  public int arc(int move) {
    return arcs[move];
  }
}
