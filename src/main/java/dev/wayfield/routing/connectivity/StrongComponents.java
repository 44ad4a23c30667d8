package dev.wayfield.routing.connectivity;

import dev.wayfield.map.Adjacency;
import dev.wayfield.map.Link;
import dev.wayfield.map.network.ArcNetwork;
import dev.wayfield.map.network.Links;
import dev.wayfield.map.network.Network;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * The strongly connected components of a graph as it was defined, over the arcs that one profile
 * may use. The one with the greatest length of edges is the mainland, and the others are islands.
 */
public final class StrongComponents {
  private final int[] componentOf;
  private final int mainland;

  /** The components that an arc leads to from each. */
  private final Int2ObjectMap<IntSet> successors = new Int2ObjectOpenHashMap<>();

  private final BitSet reachesMainland;
  private final BitSet reachedFromMainland;

  /** No edit changes it. The network must be a graph's. */
  public static StrongComponents of(Network network) {
    return network.derived(
        StrongComponents.class, graph -> new StrongComponents((ArcNetwork) graph));
  }

  private StrongComponents(ArcNetwork network) {
    Adjacency arcs = network.layout().arcs();
    componentOf = new int[arcs.nodeCount()];
    double[] lengths = new double[label(arcs, network::mayUse)];
    Int2ObjectMap<IntSet> predecessors = new Int2ObjectOpenHashMap<>();
    for (int arc = 0; arc < arcs.arcCount(); arc++) {
      if (!network.mayUse(arc)) {
        continue;
      }
      int from = componentOf[arcs.tail(arc)];
      int to = componentOf[arcs.head(arc)];
      if (from == to) {
        lengths[from] += network.layout().straightLine(arcs.tail(arc), arcs.head(arc));
      } else {
        successors.computeIfAbsent(from, (int unused) -> new IntOpenHashSet(2)).add(to);
        predecessors.computeIfAbsent(to, (int unused) -> new IntOpenHashSet(2)).add(from);
      }
    }
    mainland = ArrayUtils.indexOf(lengths, NumberUtils.max(lengths));
    reachesMainland = closure(mainland, predecessors);
    reachedFromMainland = closure(mainland, successors);
  }

  public boolean isOnMainland(int node) {
    return componentOf[node] == mainland;
  }

  /** Whether a route leads from one node to another when nothing is closed. */
  public boolean leads(int fromNode, int toNode) {
    int from = componentOf[fromNode];
    int to = componentOf[toNode];
    if (from == to || (reachesMainland.get(from) && reachedFromMainland.get(to))) {
      return true;
    }
    return from != mainland && to != mainland && closure(from, successors).get(to);
  }

  /**
   * The nodes that a route leads to from one when nothing is closed, if it may take these links.
   */
  public IntPredicate reachedFrom(int node, Links links) {
    if (links.isEmpty()) {
      return other -> leads(node, other);
    }
    Int2ObjectMap<IntSet> linked = new Int2ObjectOpenHashMap<>();
    for (Link link : links.all()) {
      linked
          .computeIfAbsent(componentOf[link.from().node()], (int unused) -> new IntOpenHashSet(2))
          .add(componentOf[link.to().node()]);
    }
    BitSet reached = closure(componentOf[node], List.of(successors, linked), true);
    return other -> reached.get(componentOf[other]);
  }

  /** The components that some arcs lead to from one, without passing through the mainland. */
  private BitSet closure(int start, Int2ObjectMap<IntSet> arcs) {
    return closure(start, List.of(arcs), false);
  }

  private BitSet closure(int start, List<Int2ObjectMap<IntSet>> arcs, boolean passesMainland) {
    var reached = new BitSet();
    reached.set(start);
    for (var stack = IntArrayList.of(start); !stack.isEmpty(); ) {
      int component = stack.popInt();
      for (Int2ObjectMap<IntSet> some : arcs) {
        for (int next : some.getOrDefault(component, IntSet.of())) {
          if ((passesMainland || next != mainland) && !reached.get(next)) {
            reached.set(next);
            stack.add(next);
          }
        }
      }
    }
    return reached;
  }

  /** Kosaraju's algorithm. Returns the number of components. */
  private int label(Adjacency arcs, IntPredicate usable) {
    var finished = new IntArrayList(componentOf.length);
    var forwards = new DepthFirstWalk(arcs.leaving(), usable);
    for (int node = 0; node < componentOf.length; node++) {
      forwards.from(node, finished::add);
    }
    var backwards = new DepthFirstWalk(arcs.entering(), usable);
    int count = 0;
    while (!finished.isEmpty()) {
      int component = count;
      count += backwards.from(finished.popInt(), node -> componentOf[node] = component) ? 1 : 0;
    }
    return count;
  }

  /** Visits each node once over all its walks, with a stack of its own since roads are long. */
  private static final class DepthFirstWalk {
    private final Adjacency.Index index;
    private final IntPredicate usable;
    private final int[] nextSlot;
    private final BitSet seen = new BitSet();
    private final IntArrayList stack = new IntArrayList();

    DepthFirstWalk(Adjacency.Index index, IntPredicate usable) {
      this.index = index;
      this.usable = usable;
      nextSlot = index.allFirstSlots().clone();
    }

    /** False if an earlier walk has visited the root. */
    boolean from(int root, IntConsumer onFinished) {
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
}
