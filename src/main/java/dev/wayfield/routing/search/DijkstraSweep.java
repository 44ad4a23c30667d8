package dev.wayfield.routing.search;

import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.PackedArcs;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.routing.queue.CalendarQueue;
import org.jspecify.annotations.Nullable;

/**
 * Dijkstra's algorithm with no goal, which its caller drives one state at a time. It runs along the
 * arcs or against them, and leaves out all that is heavier than a limit.
 */
public final class DijkstraSweep {
  public static final int DONE = -1;

  private final StateNetwork states;
  private final boolean backwards;
  private final long limit;
  private final SearchTree tree;
  private final CalendarQueue queue;
  private final ArcBuffer arcs;
  private final boolean hasLinks;
  private @Nullable PackedArcs chains;

  /** It has the memory to itself until another search starts in it. */
  public DijkstraSweep(
      StateNetwork states, Seeds seeds, boolean backwards, long limit, SearchMemory memory) {
    this.states = states;
    this.backwards = backwards;
    this.limit = Math.min(limit, Network.NO_WAY - 1);
    tree = memory.tree();
    queue = memory.calendar();
    arcs = memory.arcs();
    hasLinks = !states.nodes().links().isEmpty();
    tree.reset(states.stateCount());
    queue.reset(0, states.nodes().longStride());
    for (int i = 0; i < seeds.count(); i++) {
      if (states.isOpen(seeds.state(i))) {
        offer(seeds.state(i), seeds.weight(i));
      }
    }
  }

  /**
   * Where a graph allows, states that lie on chains get their weights without a turn in the queue.
   */
  public DijkstraSweep skippingChains() {
    chains = states.hasPackedArcs() ? states.packedArcs(backwards) : null;
    return this;
  }

  /** Expands the lightest state that is left, and returns it, or {@link #DONE}. */
  public int next() {
    while (!queue.isEmpty()) {
      int state = queue.pop();
      long weight = queue.poppedKey();
      if (weight == tree.weight(state)) {
        expand(state, weight);
        return state;
      }
    }
    return DONE;
  }

  /** A weight up to this is final. A heavier one may still fall. */
  public long horizon() {
    return queue.isEmpty() ? Network.NO_WAY : queue.firstKey();
  }

  /** The least weight so far; {@link Network#NO_WAY} if the state is not reached. */
  public long weight(int state) {
    return tree.weight(state);
  }

  private void expand(int state, long weight) {
    if (chains == null || isNearLink(state)) {
      states.arcsAt(state, backwards, arcs);
      for (int i = 0; i < arcs.count(); i++) {
        offer(arcs.node(i), weight + arcs.weight(i));
      }
    } else {
      for (int slot = chains.firstSlot(state), end = chains.firstSlot(state + 1);
          slot < end;
          slot++) {
        follow(chains, slot, weight);
      }
    }
  }

  private void offer(int state, long weight) {
    if (weight <= limit && tree.improve(state, weight, state)) {
      queue.add(state, weight);
    }
  }

  /** A state that is nearer to the chain's other end is corrected when that end is expanded. */
  private void follow(PackedArcs chain, int firstSlot, long start) {
    long weight = start;
    for (int slot = firstSlot; slot >= 0; ) {
      int state = chain.farEnd(slot);
      weight += chain.weight(slot);
      if (weight > limit || !tree.improve(state, weight, state)) {
        return;
      }
      slot = isNearLink(state) ? PackedArcs.JUNCTION : chain.onward(slot);
      if (slot == PackedArcs.JUNCTION) {
        queue.add(state, weight);
      }
    }
  }

  private boolean isNearLink(int state) {
    return hasLinks && states.isNearLink(state);
  }
}
