package dev.wayfield.search.hubs;

import dev.wayfield.map.IntSets;
import dev.wayfield.map.Network;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;

/**
 * The directions between each open node and its hub. A region is a largest set of one block's nodes
 * that can all reach each other inside the block, so both ways exist whatever is one-way. A block's
 * regions are drawn when they are first asked for.
 */
final class Regions {
  private static final int NO_HUB = -1;

  private final Network network;
  private final Blocks blocks;
  private final LocalSearch search;
  private final BitSet drawn = new BitSet();
  private final int[] hubOf;

  /** The next node on the way to the hub. */
  private final int[] inward;

  /** The node before, on the way from the hub. Where every step is two-way, it is the same way. */
  private final int[] outward;

  private long drawings;

  Regions(Blocks blocks, LocalSearch search) {
    this.network = search.network();
    this.blocks = blocks;
    this.search = search;
    hubOf = new int[network.nodeCount()];
    inward = new int[network.nodeCount()];
    outward = network.layout().isTwoWay() ? inward : new int[network.nodeCount()];
  }

  int hubOf(int node) {
    draw(blocks.blockOf(node));
    return hubOf[node];
  }

  /** For a node whose block is {@linkplain #draw drawn}. */
  boolean isHub(int node) {
    return hubOf[node] == node;
  }

  int[] pathToHub(int node) {
    return follow(inward, node);
  }

  int[] pathFromHub(int node) {
    return IntArrays.reverse(follow(outward, node));
  }

  /** Drops a block's regions, and says whether it had any to drop. */
  boolean forget(int block) {
    boolean wasDrawn = drawn.get(block);
    drawn.clear(block);
    return wasDrawn;
  }

  /** How many times a block has been drawn. No answer may depend on this. */
  long drawings() {
    return drawings;
  }

  long bytes() {
    return (outward == inward ? 8L : 12L) * hubOf.length;
  }

  /** Makes sure that a block has its regions. */
  void draw(int block) {
    if (drawn.get(block)) {
      return;
    }
    int[] nodes = blocks.nodes(block);
    for (int node : nodes) {
      hubOf[node] = NO_HUB;
    }
    IntPredicate isLeft = node -> hubOf[node] == NO_HUB && blocks.blockOf(node) == block;
    for (int node : nodes) {
      if (hubOf[node] == NO_HUB && network.isOpen(node)) {
        signpost(regionOf(node, isLeft), isLeft);
      }
    }
    drawn.set(block);
    drawings++;
  }

  /** Sorted. */
  private int[] regionOf(int seed, IntPredicate isLeft) {
    int[] reached = sorted(search.spread(seed, false, isLeft));
    return network.layout().isTwoWay()
        ? reached
        : sorted(search.spread(seed, true, node -> IntSets.contains(reached, node)));
  }

  private void signpost(int[] region, IntPredicate isLeft) {
    int hub = blocks.hubOf(region, search);
    search.spread(hub, true, isLeft);
    for (int node : region) {
      inward[node] = search.tree().parent(node);
    }
    if (outward != inward) {
      search.spread(hub, false, isLeft);
      for (int node : region) {
        outward[node] = search.tree().parent(node);
      }
    }
    for (int node : region) {
      hubOf[node] = hub;
    }
  }

  private int[] follow(int[] directions, int from) {
    int hub = hubOf(from);
    var way = IntArrayList.of(from);
    while (way.topInt() != hub) {
      way.add(directions[way.topInt()]);
    }
    return way.toIntArray();
  }

  private static int[] sorted(int[] nodes) {
    Arrays.sort(nodes);
    return nodes;
  }
}
