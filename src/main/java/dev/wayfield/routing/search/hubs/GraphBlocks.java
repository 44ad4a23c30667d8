package dev.wayfield.routing.search.hubs;

import dev.wayfield.map.IntSets;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The blocks of a graph or a mesh, each grown breadth first from the lowest node left over. */
final class GraphBlocks implements BlockPartition {
  /** A larger block saves little time on roads, and its hub is farther from the through route. */
  private static final int GRAPH_NODES = 16;

  /** On a mesh the route is pulled taut afterwards, so it matters less where a hub lies. */
  private static final int MESH_POLYGONS = 32;

  private static final int UNCLAIMED = -1;

  private final int[] blockOf;
  private final List<int[]> nodes = new ArrayList<>();
  private final List<int[]> around = new ArrayList<>();

  GraphBlocks(Network base) {
    blockOf = new int[base.nodeCount()];
    Arrays.fill(blockOf, UNCLAIMED);
    var arcs = new ArcBuffer();
    for (int seed = 0; seed < blockOf.length; seed++) {
      if (blockOf[seed] == UNCLAIMED) {
        nodes.add(grow(seed, nodes.size(), base, arcs));
      }
    }
    for (int[] members : nodes) {
      var joined = IntArrayList.of(blockOf[members[0]]);
      for (int node : members) {
        base.neighbours(node, arcs);
        for (int i = 0; i < arcs.count(); i++) {
          joined.add(blockOf[arcs.node(i)]);
        }
      }
      around.add(IntSets.sortedDistinct(joined));
    }
  }

  private int[] grow(int seed, int block, Network base, ArcBuffer arcs) {
    int maxNodes = base.layout() instanceof MeshLayout ? MESH_POLYGONS : GRAPH_NODES;
    var members = IntArrayList.of(seed);
    blockOf[seed] = block;
    for (int next = 0; next < members.size(); next++) {
      base.neighbours(members.getInt(next), arcs);
      for (int i = 0; i < arcs.count() && members.size() < maxNodes; i++) {
        if (blockOf[arcs.node(i)] == UNCLAIMED) {
          blockOf[arcs.node(i)] = block;
          members.add(arcs.node(i));
        }
      }
    }
    return members.toIntArray();
  }

  @Override
  public int count() {
    return nodes.size();
  }

  @Override
  public int blockOf(int node) {
    return blockOf[node];
  }

  @Override
  public int[] nodes(int block) {
    return nodes.get(block);
  }

  @Override
  public int[] around(int block) {
    return around.get(block);
  }

  /**
   * The centroid of a shortest-path tree of the region: the deepest node whose subtree holds over
   * half of the region. That tends to be a junction, and needs no coordinates.
   */
  @Override
  public int hubOf(int[] region, LocalSearch search) {
    int[] nearestFirst = search.explore(region[0], false, node -> IntSets.contains(region, node));
    var descendants = new Int2IntOpenHashMap(region.length);
    for (int i = nearestFirst.length - 1; i > 0; i--) {
      int subtreeSize = 1 + descendants.get(nearestFirst[i]);
      if (2 * subtreeSize > region.length) {
        return nearestFirst[i];
      }
      descendants.addTo(search.tree().parent(nearestFirst[i]), subtreeSize);
    }
    return nearestFirst[0];
  }

  @Override
  public long bytes() {
    return 8L * blockOf.length + 4L * around.stream().mapToLong(blocks -> blocks.length).sum();
  }
}
