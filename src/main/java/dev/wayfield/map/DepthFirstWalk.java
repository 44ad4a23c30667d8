package dev.wayfield.map;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/** Visits each node once over all its walks, with a stack of its own since roads are long. */
public final class DepthFirstWalk {
  private final Adjacency.Index index;
  private final IntPredicate usable;
  private final int[] nextSlot;
  private final BitSet seen = new BitSet();
  private final IntArrayList stack = new IntArrayList();

  public DepthFirstWalk(Adjacency.Index index, IntPredicate usable) {
    this.index = index;
    this.usable = usable;
    nextSlot = index.allFirstSlots().clone();
  }

  /** False if an earlier walk has visited the root. */
  public boolean from(int root, IntConsumer onFinished) {
    boolean isNew = enter(root);
    while (!stack.isEmpty()) {
      int node = stack.topInt();
      int slot = nextSlot[node]++;
      if (slot == index.firstSlot(node + 1)) {
        onFinished.accept(stack.popInt());
      } else if (usable.test(index.arc(slot))) {
        enter(index.farEnd(slot));
      }
    }
    return isNew;
  }

  private boolean enter(int node) {
    if (seen.get(node)) {
      return false;
    }
    seen.set(node);
    return stack.add(node);
  }
}
