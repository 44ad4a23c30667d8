package dev.wayfield.routing.search.hubs;

import dev.wayfield.map.IntSets;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.search.SearchTree;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The routing tables of one network: its {@link HubRegions}, and the links between neighbouring
 * hubs. Each part is computed when it is first needed. An edit drops the regions of the blocks that
 * it touches, and the links that could pass through those.
 */
public final class HubTables {
  private final Network network;
  private final BlockPartition blocks;
  private final LocalSearch search;
  private final HubRegions regions;
  private final Int2ObjectMap<HubLink[]> linksByHub = new Int2ObjectOpenHashMap<>();
  private long revision;

  private HubTables(Network network) {
    this.network = network;
    blocks = BlockPartition.of(network);
    search = new LocalSearch(network);
    regions = new HubRegions(blocks, search);
    revision = network.changes().revision();
  }

  /**
   * Whether all arcs of a network lead to nearby blocks, and back too if its layout says they do.
   */
  public static boolean serves(Network network) {
    return network.links().isEmpty() && network.isTwoWay() == network.layout().isTwoWay();
  }

  /** The tables of a network that this {@link #serves}, as it is now. */
  public static HubTables of(Network network) {
    HubTables tables = network.derived(HubTables.class, HubTables::new);
    tables.catchUp();
    return tables;
  }

  /** Computes all parts that are still missing, and returns the total size in bytes. */
  public long complete() {
    long bytes = blocks.bytes() + regions.bytes();
    for (int node = 0; node < network.nodeCount(); node++) {
      if (network.isOpen(node) && regions.hubOf(node) == node) {
        bytes += Arrays.stream(linksFrom(node)).mapToLong(HubLink::bytes).sum();
      }
    }
    return bytes + search.tree().bytes();
  }

  HubRegions regions() {
    return regions;
  }

  /** Appends the links from {@code hubs[first]} to {@code hubs[last]}. */
  void appendLinks(int[] hubs, int first, int last, PathJoiner path) {
    for (int i = first; i < last; i++) {
      for (HubLink link : linksFrom(hubs[i])) {
        if (link.hub() == hubs[i + 1]) {
          path.append(link.path());
        }
      }
    }
  }

  HubLink[] linksFrom(int hub) {
    HubLink[] links = linksByHub.get(hub);
    if (links == null) {
      links = findLinks(hub);
      linksByHub.put(hub, links);
    }
    return links;
  }

  /**
   * The cheapest path to each hub in the surrounding blocks that stays in those blocks and passes
   * no other hub. Every arc into another region leads to such a path, so the links connect whatever
   * the network does.
   */
  private HubLink[] findLinks(int hub) {
    int[] around = blocks.around(blocks.blockOf(hub));
    for (int block : around) {
      regions.compute(block);
    }
    int[] reached =
        search.explore(
            hub,
            false,
            node -> IntSets.contains(around, blocks.blockOf(node)),
            node -> node != hub && regions.isHub(node));
    SearchTree tree = search.tree();
    return IntStream.of(reached)
        .filter(node -> node != hub && regions.isHub(node))
        .mapToObj(other -> new HubLink(other, tree.weight(other), tree.pathTo(other)))
        .toArray(HubLink[]::new);
  }

  private void catchUp() {
    if (revision == network.changes().revision()) {
      return;
    }
    int[] touched = network.changes().since(revision);
    revision = network.changes().revision();
    if (touched == null) {
      IntStream.range(0, blocks.count()).forEach(regions::invalidate);
      linksByHub.clear();
      return;
    }
    for (int node : touched) {
      int block = blocks.blockOf(node);
      // Finding a link computes the blocks around it, so no link depends on an uncomputed block.
      if (regions.invalidate(block)) {
        invalidateLinksAround(block);
      }
    }
  }

  private void invalidateLinksAround(int block) {
    for (int near : blocks.around(block)) {
      for (int node : blocks.nodes(near)) {
        if (regions.isHub(node)) {
          linksByHub.remove(node);
        }
      }
    }
  }
}
