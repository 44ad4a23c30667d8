package dev.wayfield.map.turn;

import static java.util.Objects.requireNonNull;

import dev.wayfield.map.Adjacency;
import dev.wayfield.map.ComponentLabels;
import dev.wayfield.map.DepthFirstWalk;
import dev.wayfield.map.UnionFind;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.graph.UsableEdges;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps through traffic off the edges that are for destinations only. A leg may take them before
 * its first through road and after its last.
 *
 * <p>That alone would cut off an ordinary street which lies behind such edges. So an edge that only
 * they join to the main network is <em>enclosed</em>, and may be taken at any {@link Stage}. It is
 * immutable.
 */
final class DestinationRoads {
  private final Adjacency arcs;
  private final UsableEdges edges;
  private final BitSet destinationOnly = new BitSet();
  private final BitSet enclosed = new BitSet();

  /** The ends of both kinds of edge. */
  private final BitSet nodes = new BitSet();

  /** The moves are those of states that know nothing of these roads. */
  DestinationRoads(GraphLayout graph, UsableEdges edges, TurnMoves moves) {
    this.arcs = graph.arcs();
    this.edges = edges;
    for (int arc = 0; arc < arcs.arcCount(); arc++) {
      if (graph.isDestinationOnly(arc) && edges.isDestinationOnly(arcs.tail(arc), arcs.head(arc))) {
        mark(arc, destinationOnly);
      }
    }
    IntPredicate isPublic = move -> !destinationOnly.get(moves.arc(move));
    int[] roots = mainNetworks(graph, moves, isPublic);
    for (Adjacency.Index index : List.of(moves.graph().leaving(), moves.graph().entering())) {
      BitSet behind = arcsReached(moves, index, roots, move -> true);
      behind.andNot(arcsReached(moves, index, roots, isPublic));
      behind.andNot(destinationOnly);
      behind.stream().forEach(arc -> mark(arc, enclosed));
    }
  }

  /** Whether a leg can be at a node in any stage but {@link Stage#THROUGH}. */
  boolean touches(int node) {
    return nodes.get(node);
  }

  /** The stage after an arc; null if that may not be taken. */
  @Nullable Stage after(Stage stage, int arc) {
    if (destinationOnly.get(arc)) {
      return stage == Stage.LEAVING ? stage : Stage.ARRIVING;
    }
    if (enclosed.get(arc)) {
      return stage;
    }
    return stage == Stage.ARRIVING ? null : Stage.THROUGH;
  }

  /** The same for a step between two nodes. */
  @Nullable Stage after(Stage stage, int from, int to) {
    int arc = touches(from) ? arcs.firstArc(from, to) : -1;
    return arc < 0 ? Stage.THROUGH : after(stage, arc);
  }

  /** The stage of a leg that starts on an edge, or at its end. */
  Stage onEdge(int from, int to) {
    return requireNonNull(after(Stage.LEAVING, from, to));
  }

  /** The stage of a leg that starts at a node. One on a through road has nothing to leave. */
  Stage atNode(int node) {
    return touches(node) && !hasThroughRoad(arcs.leaving(), node) ? Stage.LEAVING : Stage.THROUGH;
  }

  /** Likewise, a goal on a through road gives no right to the others. */
  boolean mayEnd(Stage stage, int node) {
    return stage != Stage.ARRIVING || !hasThroughRoad(arcs.entering(), node);
  }

  private boolean hasThroughRoad(Adjacency.Index index, int node) {
    for (int slot = index.firstSlot(node); slot < index.firstSlot(node + 1); slot++) {
      int arc = index.arc(slot);
      if (edges.includes(arc) && !destinationOnly.get(arc) && !enclosed.get(arc)) {
        return true;
      }
    }
    return false;
  }

  /** Marks its parallel arcs too, so that any of them can stand for the step. */
  private void mark(int arc, BitSet kind) {
    arcs.leaving()
        .forEachArc(
            arcs.tail(arc),
            other -> {
              if (arcs.head(other) == arcs.head(arc)) {
                kind.set(other);
              }
            });
    nodes.set(arcs.tail(arc));
    nodes.set(arcs.head(arc));
  }

  /**
   * In each connected part of the graph, a state of its longest strong component of public roads.
   */
  private static int[] mainNetworks(GraphLayout graph, TurnMoves moves, IntPredicate isPublic) {
    Adjacency states = moves.graph();
    var components = new ComponentLabels(states, isPublic);
    double[] lengths = new double[components.count()];
    int[] parts = IntStream.range(0, states.nodeCount()).toArray();
    var counted = new BitSet();
    for (int move = 0; move < states.arcCount(); move++) {
      int component = components.of(states.tail(move));
      int arc = moves.arc(move);
      if (isPublic.test(move)
          && component == components.of(states.head(move))
          && !counted.get(arc)) {
        counted.set(arc);
        lengths[component] += 1 + graph.lengthUnits(arc);
      }
      parts[UnionFind.root(parts, states.tail(move))] = UnionFind.root(parts, states.head(move));
    }
    Int2IntMap rootOfPart = new Int2IntOpenHashMap();
    IntToDoubleFunction lengthAt = state -> lengths[components.of(state)];
    for (int state = 0; state < parts.length; state++) {
      if (lengthAt.applyAsDouble(state) > 0) {
        rootOfPart.mergeInt(
            UnionFind.root(parts, state),
            state,
            (int best, int other) ->
                lengthAt.applyAsDouble(other) > lengthAt.applyAsDouble(best) ? other : best);
      }
    }
    return rootOfPart.values().toIntArray();
  }

  private static BitSet arcsReached(
      TurnMoves moves, Adjacency.Index index, int[] roots, IntPredicate usable) {
    var reached = new BitSet();
    IntConsumer mark =
        move -> {
          if (usable.test(move)) {
            reached.set(moves.arc(move));
          }
        };
    var walk = new DepthFirstWalk(index, usable);
    for (int root : roots) {
      walk.from(root, state -> index.forEachArc(state, mark));
    }
    return reached;
  }
}
