package dev.wayfield.map.network;

import dev.wayfield.map.Adjacency;
import dev.wayfield.map.ArcLayout;
import dev.wayfield.map.Layout;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The part of {@link PackedArcs} that no edit changes, so that all networks of a layout share it.
 */
public final class JunctionGraph {
  private record Leaving(JunctionGraph chains) {}

  private record Entering(JunctionGraph chains) {}

  final int[] firstSlots;
  final Adjacency.Index index;
  final int[] farEnds;
  final int[] onward;

  /** {@code turnsBack} says whether a chain may lead back to the node that it came from. */
  private JunctionGraph(Adjacency.Index index, int arcCount, BitSet junctions, boolean turnsBack) {
    this.index = index;
    firstSlots = index.allFirstSlots();
    farEnds = new int[arcCount];
    Arrays.setAll(farEnds, index::farEnd);
    onward = new int[arcCount];
    for (int node = 0; node + 1 < firstSlots.length; node++) {
      for (int slot = firstSlots[node]; slot < firstSlots[node + 1]; slot++) {
        onward[slot] =
            junctions.get(farEnds[slot])
                ? PackedArcs.JUNCTION
                : findNextSlot(farEnds[slot], turnsBack ? -1 : node);
      }
    }
  }

  /** The chains of a graph of states, in which each direction of a road has its own. */
  public static JunctionGraph ofMoves(Adjacency moves, boolean backwards) {
    var junctions = new BitSet();
    for (int state = 0; state < moves.nodeCount(); state++) {
      junctions.set(state, moves.leaving().degree(state) > 1 || moves.entering().degree(state) > 1);
    }
    return new JunctionGraph(
        backwards ? moves.entering() : moves.leaving(), moves.arcCount(), junctions, true);
  }

  static JunctionGraph leaving(Layout layout) {
    return layout.derived(Leaving.class, unused -> new Leaving(ofNodes(layout, false))).chains;
  }

  static JunctionGraph entering(Layout layout) {
    return layout.derived(Entering.class, unused -> new Entering(ofNodes(layout, true))).chains;
  }

  private int findNextSlot(int node, int cameFrom) {
    int found = PackedArcs.DEAD_END;
    for (int slot = firstSlots[node]; slot < firstSlots[node + 1]; slot++) {
      if (farEnds[slot] != cameFrom) {
        if (found != PackedArcs.DEAD_END) {
          return PackedArcs.JUNCTION;
        }
        found = slot;
      }
    }
    return found;
  }

  private static JunctionGraph ofNodes(Layout layout, boolean backwards) {
    Adjacency all = ((ArcLayout) layout).arcs();
    var junctions = new BitSet();
    for (int node = 0; node < all.nodeCount(); node++) {
      junctions.set(node, isJunction(all, node));
    }
    return new JunctionGraph(
        backwards ? all.entering() : all.leaving(), all.arcCount(), junctions, false);
  }

  /**
   * A node where arcs only merge is a junction too. So a chain can be entered only at its two ends,
   * and no search follows it more than twice.
   */
  private static boolean isJunction(Adjacency all, int node) {

    int leaving = all.leaving().degree(node);
    int entering = all.entering().degree(node);
    if (leaving != 2 || entering != 2) {
      return leaving > 1 || entering > 1;
    }
    int out = all.leaving().firstSlot(node);
    int in = all.entering().firstSlot(node);
    int one = all.leaving().farEnd(out);
    int other = all.leaving().farEnd(out + 1);
    int first = all.entering().farEnd(in);
    int second = all.entering().farEnd(in + 1);
    return one == other
        || Math.min(one, other) != Math.min(first, second)
        || Math.max(one, other) != Math.max(first, second);
  }
}
