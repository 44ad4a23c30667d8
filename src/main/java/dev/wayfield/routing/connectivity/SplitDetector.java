package dev.wayfield.routing.connectivity;

import dev.wayfield.map.UnionFind;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntSupplier;

/**
 * Finds out whether nodes that had one label are still connected. A flood fill starts from each,
 * and all advance at the same pace. Floods that meet are merged, and one that runs out of nodes has
 * filled a new component. It stops when one flood is left, so the largest piece is never filled.
 */
final class SplitDetector {
  private final Network network;

  /** During a run, the complement of a flood's number marks the nodes that it has reached. */
  private final int[] labels;

  private final ArcBuffer arcs = new ArcBuffer();
  private final IntArrayList reached = new IntArrayList();
  private final IntArrayList mergedInto = new IntArrayList();

  /** For each flood that is a root, how many of its nodes still wait to spread. */
  private final IntArrayList waiting = new IntArrayList();

  private int running;

  SplitDetector(Network network, int[] labels) {
    this.network = network;
    this.labels = labels;
  }

  /** Gives each piece but one a new label. The seeds all have {@code label}, and may repeat. */
  void run(IntArrayList seeds, int label, IntSupplier newLabel) {
    reached.clear();
    mergedInto.clear();
    waiting.clear();
    for (int i = 0; i < seeds.size(); i++) {
      if (labels[seeds.getInt(i)] > 0) {
        mergedInto.add(mergedInto.size());
        waiting.add(0);
        reach(seeds.getInt(i), mergedInto.size() - 1);
      }
    }
    running = mergedInto.size();
    for (int next = 0; running > 1; next++) {
      spread(reached.getInt(next));
    }
    relabel(label, newLabel);
  }

  private void spread(int node) {
    int flood = UnionFind.root(mergedInto.elements(), ~labels[node]);
    network.neighbours(node, arcs);
    for (int i = 0; i < arcs.count(); i++) {
      int mark = labels[arcs.node(i)];
      int other = mark > 0 ? flood : UnionFind.root(mergedInto.elements(), ~mark);
      if (mark > 0) {
        reach(arcs.node(i), flood);
      } else if (other != flood) {
        mergedInto.set(other, flood);
        waiting.elements()[flood] += waiting.getInt(other);
        running--;
      }
    }
    if (--waiting.elements()[flood] == 0) {
      running--;
    }
  }

  private void reach(int node, int flood) {
    labels[node] = ~flood;
    reached.add(node);
    waiting.elements()[flood]++;
  }

  private void relabel(int label, IntSupplier newLabel) {
    int[] labelOfFlood = new int[mergedInto.size()];
    for (int flood = 0; flood < labelOfFlood.length; flood++) {
      boolean finished = mergedInto.getInt(flood) == flood && waiting.getInt(flood) == 0;
      labelOfFlood[flood] = finished ? newLabel.getAsInt() : label;
    }
    for (int i = 0; i < reached.size(); i++) {
      int node = reached.getInt(i);
      labels[node] = labelOfFlood[UnionFind.root(mergedInto.elements(), ~labels[node])];
    }
  }
}
