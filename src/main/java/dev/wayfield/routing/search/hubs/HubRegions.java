package dev.wayfield.routing.search.hubs;

import dev.wayfield.map.IntSets;
import dev.wayfield.map.network.Network;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;

/**
 * The paths between each open node and its hub. A region is a strongly connected component of one
 * block, so both paths exist even with one-way arcs. A block's regions are computed on first use.
 */
final class HubRegions {
  private static final int NO_HUB = -1;

  private final Network network;
  private final BlockPartition blocks;
  private final LocalSearch search;
  private final BitSet computed = new BitSet();
  private final int[] hubOf;

  /** The next node on the way to the hub. */
  private final int[] inward;

  /**
   * The node before, on the way from the hub. Where every step is two-way, it is the same array.
   */
  private final int[] outward;

  private long computations;

  HubRegions(BlockPartition blocks, LocalSearch search) {
    this.network = search.network();
    this.blocks = blocks;
    this.search = search;
    hubOf = new int[network.nodeCount()];
    inward = new int[network.nodeCount()];
    outward = network.layout().isTwoWay() ? inward : new int[network.nodeCount()];
  }

  int hubOf(int node) {
    compute(blocks.blockOf(node));
    return hubOf[node];
  }

  /** For a node whose block is {@linkplain #compute computed}. */
  boolean isHub(int node) {
    return hubOf[node] == node;
  }

  int[] pathToHub(int node) {
    return follow(inward, node);
  }

  int[] pathFromHub(int node) {
    return IntArrays.reverse(follow(outward, node));
  }

  /** Drops a block's regions, and returns whether it had any. */
  boolean invalidate(int block) {
    boolean wasComputed = computed.get(block);
    computed.clear(block);
    return wasComputed;
  }

  /** How many times a block has been computed. No answer may depend on this. */
  long computations() {
    return computations;
  }

  long bytes() {
    return (outward == inward ? 8L : 12L) * hubOf.length;
  }

  /** Makes sure that a block has its regions. */
  void compute(int block) {
    if (computed.get(block)) {
      return;
    }
    int[] nodes = blocks.nodes(block);
    for (int node : nodes) {
      hubOf[node] = NO_HUB;
    }
    IntPredicate isUnassigned = node -> hubOf[node] == NO_HUB && blocks.blockOf(node) == block;
    for (int node : nodes) {
      if (hubOf[node] == NO_HUB && network.isOpen(node)) {
        connectToHub(regionOf(node, isUnassigned), isUnassigned);
      }
    }
    computed.set(block);
    computations++;
  }

  /** Sorted. */
  private int[] regionOf(int seed, IntPredicate isUnassigned) {
    int[] reached = sorted(search.explore(seed, false, isUnassigned));
    return network.layout().isTwoWay()
        ? reached
        : sorted(search.explore(seed, true, node -> IntSets.contains(reached, node)));
  }

  private void connectToHub(int[] region, IntPredicate isUnassigned) {
    int hub = blocks.hubOf(region, search);
    search.explore(hub, true, isUnassigned);
    for (int node : region) {
      inward[node] = search.tree().parent(node);
    }
    if (outward != inward) {
      search.explore(hub, false, isUnassigned);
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
