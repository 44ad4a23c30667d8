package dev.wayfield.routing.search.hubs;

import dev.wayfield.map.ArcLayout;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.Network;

/** A layout's nodes, cut into small compact sets that no edit changes. It is immutable. */
sealed interface BlockPartition permits GridBlocks, GraphBlocks {
  static BlockPartition of(Network network) {
    return network.layout() instanceof ArcLayout layout
        ? layout.derived(GraphBlocks.class, unused -> new GraphBlocks(network.bare()))
        : new GridBlocks((GridLayout) network.layout());
  }

  int count();

  int blockOf(int node);

  /** A block's nodes, open or not. Not to be changed. */
  int[] nodes(int block);

  /** The block itself and all that an arc could join it to, either way. Not to be changed. */
  int[] around(int block);

  /** Picks the hub of a region of one block, whose nodes can all reach each other within it. */
  int hubOf(int[] region, LocalSearch search);

  long bytes();
}
