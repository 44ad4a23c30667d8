package dev.wayfield.routing.connectivity;

import dev.wayfield.map.IntSets;
import dev.wayfield.map.Profile;
import dev.wayfield.map.UnionFind;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Links;
import dev.wayfield.map.network.Network;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Which open nodes of a live network are joined, ignoring the direction of arcs. It lets a search
 * refuse a walled-in goal at once.
 *
 * <p>Each node has a label, and labels are merged in a union-find forest, so opening a wall is
 * cheap. Closing one runs a {@link SplitDetector} around it, which costs about as much as the
 * smaller side.
 */
public final class ConnectedComponents {
  private static final int CLOSED = 0;

  private final Network network;
  private final int[] labels;
  private final IntArrayList mergedInto = new IntArrayList();
  private final ArcBuffer arcs = new ArcBuffer();
  private final SplitDetector splitter;
  private long revision;
  private Links links;

  private ConnectedComponents(Network network) {
    this.network = network;
    labels = new int[network.nodeCount()];
    links = network.links();
    splitter = new SplitDetector(network, labels);
    labelAll();
  }

  /** The components of a network as it is now. */
  public static ConnectedComponents of(Network network) {
    ConnectedComponents components =
        network.derived(ConnectedComponents.class, ConnectedComponents::new);
    components.catchUp();
    return components;
  }

  /** Whether two nodes are open, and joined if direction is ignored. */
  public boolean areJoined(int one, int other) {
    return labels[one] != CLOSED && root(labels[one]) == root(labels[other]);
  }

  /** How many components there are. It looks at every node. */
  public int count() {
    return (int) Arrays.stream(labels).filter(l -> l != CLOSED).map(this::root).distinct().count();
  }

  private void catchUp() {
    if (revision == network.changes().revision()) {
      return;
    }
    int[] touched = network.changes().since(revision);
    boolean sameLinks = links.equals(network.links());
    links = network.links();
    // Labels are never reused, so relabelling also keeps the forest from growing without bound.
    if (touched == null || mergedInto.size() > 2 * labels.length) {
      labelAll();
      return;
    }
    if (!(sameLinks && network.layout() instanceof GridLayout grid && flipCells(grid, touched))) {
      mergeAround(touched);
      splitAround(touched);
    }
    revision = network.changes().revision();
  }

  private void labelAll() {
    Arrays.fill(labels, CLOSED);
    mergedInto.clear();
    mergedInto.add(CLOSED);
    var stack = new IntArrayList();
    for (int seed = 0; seed < labels.length; seed++) {
      if (labels[seed] == CLOSED && network.isOpen(seed)) {
        labels[seed] = newLabel();
        stack.add(seed);
      }
      while (!stack.isEmpty()) {
        network.neighbours(stack.popInt(), arcs);
        for (int i = 0; i < arcs.count(); i++) {
          if (labels[arcs.node(i)] == CLOSED) {
            labels[arcs.node(i)] = labels[seed];
            stack.add(arcs.node(i));
          }
        }
      }
    }
    revision = network.changes().revision();
  }

  /**
   * Closes and opens cells one by one, and looks for a split only where there is no way round.
   * Floods from all touched cells would have to cross the map to meet. False if it must leave the
   * rest to those, since the end of a link closed.
   */
  private boolean flipCells(GridLayout grid, int[] touched) {
    var cuts = new IntArrayList();
    for (int cell : touched) {
      if (labels[cell] != CLOSED && !network.isOpen(cell)) {
        if (links.touches(cell)) {
          return false;
        } else if (hasWayRound(grid, cell)) {
          labels[cell] = CLOSED;
        } else {
          cuts.add(cell);
        }
      }
    }
    cuts.forEach(cell -> labels[cell] = CLOSED);
    for (int cell : touched) {
      if (labels[cell] == CLOSED && network.isOpen(cell)) {
        join(cell);
      }
    }
    if (!cuts.isEmpty()) {
      splitAround(grid.nodesAround(IntSets.sortedDistinct(cuts), Profile.POINT));
    }
    return true;
  }

  /** Whether a cell's labelled sides are joined by the corners between them. */
  private boolean hasWayRound(GridLayout grid, int cell) {
    int separateSides = 0;
    for (int side = 0; side < 4; side++) {
      boolean joinedToNext =
          labels[cell + grid.offset(4 + side)] != CLOSED
              && labels[cell + grid.offset((side + 1) % 4)] != CLOSED;
      separateSides += labels[cell + grid.offset(side)] != CLOSED && !joinedToNext ? 1 : 0;
    }
    return separateSides <= 1;
  }

  /** Afterwards, joined nodes have the same root. */
  private void mergeAround(int[] touched) {
    for (int node : touched) {
      if (!network.isOpen(node)) {
        labels[node] = CLOSED;
      }
    }
    for (int node : touched) {
      join(node);
    }
  }

  private void join(int node) {
    network.neighbours(node, arcs);
    int own = root(labels[node]);
    for (int i = 0; i < arcs.count(); i++) {
      int other = root(labels[arcs.node(i)]);
      if (own == CLOSED) {
        own = other;
      } else if (other != CLOSED && other != own) {
        mergedInto.set(other, own);
      }
    }
    labels[node] = own == CLOSED && network.isOpen(node) ? newLabel() : own;
  }

  /** If a component split, each piece holds a touched node, so only those nodes need comparing. */
  private void splitAround(int[] touched) {
    long[] byRoot = new long[touched.length];
    for (int i = 0; i < touched.length; i++) {
      byRoot[i] = (long) root(labels[touched[i]]) << 32 | touched[i];
    }
    Arrays.sort(byRoot);
    var seeds = new IntArrayList(touched.length);
    for (int i = 0; i < byRoot.length; i++) {
      int root = (int) (byRoot[i] >> 32);
      seeds.add((int) byRoot[i]);
      if (i + 1 == byRoot.length || (int) (byRoot[i + 1] >> 32) != root) {
        if (root != CLOSED) {
          splitter.run(seeds, root, this::newLabel);
        }
        seeds.clear();
      }
    }
  }

  private int newLabel() {
    mergedInto.add(mergedInto.size());
    return mergedInto.size() - 1;
  }

  private int root(int label) {
    return UnionFind.root(mergedInto.elements(), label);
  }
}
