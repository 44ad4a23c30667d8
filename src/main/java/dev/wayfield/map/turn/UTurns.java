package dev.wayfield.map.turn;

import dev.wayfield.map.Adjacency;
import dev.wayfield.map.Profile;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.graph.TurnSequences;
import dev.wayfield.map.graph.UsableEdges;
import dev.wayfield.map.network.Network;

/**
 * Where agents of one access may not turn round: at a node that only continues a road. They may at
 * a junction, at a dead end, before a barrier, and where a road for destinations begins or ends.
 */
final class UTurns {
  static final int NONE = -1;
  private static final int SEVERAL = -2;

  private final GraphLayout graph;
  private final UsableEdges edges;
  private final Profile profile;

  UTurns(GraphLayout graph, Profile profile) {
    this.graph = graph;
    this.edges = graph.usableEdges(profile.access());
    this.profile = profile;
  }

  boolean forbids(int previous, int node) {
    return wayOn(previous, node) != NONE;
  }

  /** The node to which an agent must go on, or {@link #NONE} if it may turn round. */
  int wayOn(int previous, int node) {
    if (!edges.limitsUTurns()) {
      return NONE;
    }
    int next = otherNeighbour(graph.arcs().leaving(), node, previous, NONE);
    if (next < 0 || otherNeighbour(graph.arcs().entering(), node, previous, next) != next) {
      return NONE;
    }
    TurnSequences sequences = graph.turns();
    int state = sequences.next(sequences.next(previous, node), next);
    return sequences.cost(state, profile) == TurnSequences.FORBIDDEN
            || edges.isDestinationOnly(previous, node) != edges.isDestinationOnly(node, next)
        ? NONE
        : next;
  }

  /** Whether the road ahead is closed before the next place to turn round. */
  boolean isCutShort(Network network, int previous, int node) {
    int from = previous;
    int at = node;
    for (int next = wayOn(from, at); next != NONE; next = at == node ? NONE : wayOn(from, at)) {
      if (network.weightOfStep(at, next) >= Network.NO_WAY) {
        return true;
      }
      from = at;
      at = next;
    }
    return false;
  }

  /** The one far end that is not {@code previous}, counting one that is known already. */
  private int otherNeighbour(Adjacency.Index index, int node, int previous, int known) {
    int other = known;
    for (int slot = index.firstSlot(node); slot < index.firstSlot(node + 1); slot++) {
      int farEnd = index.farEnd(slot);
      if (farEnd != previous && farEnd != other && edges.includes(index.arc(slot))) {
        if (other != NONE) {
          return SEVERAL;
        }
        other = farEnd;
      }
    }
    return other;
  }
}
