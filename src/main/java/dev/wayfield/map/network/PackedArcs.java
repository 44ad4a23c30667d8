package dev.wayfield.map.network;

import dev.wayfield.map.Adjacency;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The arcs of a live graph or mesh in one direction, with their present weights, laid out for the
 * fast paths. A node's arcs are in the <em>slots</em> from its {@link #firstSlot} up to the next
 * node's.
 *
 * <p>Most nodes of a road map lie on a <em>chain</em> between two junctions. A search has no choice
 * to make there, so it can follow {@link #onward} through them and queue only junctions.
 */
public final class PackedArcs {
  /** The slot leads to a node with more than one way on. */
  public static final int JUNCTION = -1;

  /** The slot leads to a node with no way on except back. */
  public static final int DEAD_END = -2;

  private final StateNetwork states;
  private final Network network;
  private final IntToLongFunction weightOfArc;
  private final int[] firstSlots;
  private final Adjacency.Index index;
  private final int[] farEnds;
  private final int[] onward;
  private final long[] weights;
  private long revision;

  private PackedArcs(ArcNetwork network, JunctionGraph chains) {
    this(network, chains, network::arcWeight);
  }

  /** The nodes of the chains are the states, and {@code weightOfArc} weighs their arcs. */
  public PackedArcs(StateNetwork states, JunctionGraph chains, IntToLongFunction weightOfArc) {
    this.states = states;
    this.network = states.nodes();
    this.weightOfArc = weightOfArc;
    firstSlots = chains.firstSlots;
    index = chains.index;
    farEnds = chains.farEnds;
    onward = chains.onward;
    weights = new long[farEnds.length];
    weighAll();
  }

  /** The arcs that leave each node of a live network, as it is now. */
  static PackedArcs leaving(Network network) {
    return network.derived(Leaving.class, Leaving::of).arcs.caughtUp();
  }

  /** Likewise the arcs that enter each node, for a search that runs backwards. */
  static PackedArcs entering(Network network) {
    return network.derived(Entering.class, Entering::of).arcs.caughtUp();
  }

  public int firstSlot(int node) {
    return firstSlots[node];
  }

  public int farEnd(int slot) {
    return farEnds[slot];
  }

  /** {@link Network#NO_WAY} if the arc is closed. */
  public long weight(int slot) {
    return weights[slot];
  }

  /**
   * The slot that continues the chain from the far end, or {@link #JUNCTION} or {@link #DEAD_END}.
   */
  public int onward(int slot) {
    return onward[slot];
  }

  /** Takes in the edits since the last call. */
  public PackedArcs caughtUp() {
    if (revision != network.changes().revision()) {
      int @Nullable [] touched = network.changes().since(revision);
      if (touched == null) {
        weighAll();
      } else {
        for (int node : states.affectedStates(touched)) {
          weigh(firstSlots[node], firstSlots[node + 1]);
        }
        revision = network.changes().revision();
      }
    }
    return this;
  }

  private void weighAll() {
    weigh(0, weights.length);
    revision = network.changes().revision();
  }

  private void weigh(int firstSlot, int endSlot) {
    for (int slot = firstSlot; slot < endSlot; slot++) {
      weights[slot] = weightOfArc.applyAsLong(index.arc(slot));
    }
  }

  private record Leaving(PackedArcs arcs) {
    static Leaving of(Network network) {
      return new Leaving(
          new PackedArcs((ArcNetwork) network, JunctionGraph.leaving(network.layout())));
    }
  }

  private record Entering(PackedArcs arcs) {
    static Entering of(Network network) {
      return new Entering(
          new PackedArcs((ArcNetwork) network, JunctionGraph.entering(network.layout())));
    }
  }
}
