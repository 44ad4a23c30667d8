package dev.wayfield.routing.connectivity;

import dev.wayfield.map.ComponentLabels;
import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Link;
import dev.wayfield.map.Snap;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.network.ArcNetwork;
import dev.wayfield.map.network.Links;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.turn.TurnMoves;
import dev.wayfield.map.turn.TurnStates;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArraySet;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * The strongly connected components of a graph as it was defined, over the edges and turns that one
 * profile may use. The one with the greatest length of edges is the mainland, and the others are
 * islands.
 */
public final class StrongComponents {
  private final ArcNetwork network;
  private final TurnStates states;
  private final ComponentLabels components;
  private final int mainland;

  /** The components that a move leads to from each. */
  private final Int2ObjectMap<IntSet> successors = new Int2ObjectOpenHashMap<>();

  private final BitSet reachesMainland;
  private final BitSet reachedFromMainland;

  /** No edit changes it. The network must be a graph's. */
  public static StrongComponents of(Network network) {
    return network.derived(
        StrongComponents.class, graph -> new StrongComponents((ArcNetwork) graph));
  }

  private StrongComponents(ArcNetwork network) {
    this.network = network;
    var graph = (GraphLayout) network.layout();
    states = TurnStates.withoutStages(graph, network.profile());
    TurnMoves moves = states.listMoves();
    IntPredicate usable = move -> network.mayUse(moves.arc(move));
    components = new ComponentLabels(moves.graph(), usable);
    double[] lengths = new double[components.count()];
    Int2ObjectMap<IntSet> predecessors = new Int2ObjectOpenHashMap<>();
    for (int move = 0; move < moves.graph().arcCount(); move++) {
      if (!usable.test(move)) {
        continue;
      }
      int tail = moves.graph().tail(move);
      int head = moves.graph().head(move);
      int from = components.of(tail);
      int to = components.of(head);
      if (from == to) {
        lengths[from] += graph.straightLine(states.nodeOf(tail), states.nodeOf(head));
      } else {
        join(successors, from, to);
        join(predecessors, to, from);
      }
    }
    mainland = ArrayUtils.indexOf(lengths, NumberUtils.max(lengths));
    reachesMainland = closure(IntSet.of(mainland), List.of(predecessors), true);
    reachedFromMainland = closure(IntSet.of(mainland), List.of(successors), true);
  }

  /** Whether a route leads to a point from the mainland, and on from there back to it. */
  public boolean isOnMainland(Snap point) {
    return entering(point).contains(mainland) && leaving(point).contains(mainland);
  }

  /**
   * The points that a route leads to from one when nothing is closed, if it may take these links.
   * It leaves out those further along its own edge.
   */
  public Predicate<Snap> reachedFrom(Snap start, Links links) {
    BitSet reached = componentsFrom(start, links);
    return end -> entering(end).intStream().anyMatch(reached::get);
  }

  /** Whether a route leads from a point to the mainland, likewise. */
  public boolean leadsToMainland(Snap start, Links links) {
    return componentsFrom(start, links).get(mainland);
  }

  private BitSet componentsFrom(Snap start, Links links) {
    IntSet first = leaving(start);
    if (!links.isEmpty()) {
      return closure(first, List.of(successors, successorsBy(links)), true);
    }
    BitSet reached = closure(first, List.of(successors), false);
    if (first.intStream().anyMatch(reachesMainland::get)) {
      reached.or(reachedFromMainland);
    }
    return reached;
  }

  private Int2ObjectMap<IntSet> successorsBy(Links links) {
    Int2ObjectMap<IntSet> linked = new Int2ObjectOpenHashMap<>();
    for (Link link : links.all()) {
      for (int from : entering(link.from())) {
        leaving(link.to()).forEach((int to) -> join(linked, from, to));
      }
    }
    return linked;
  }

  /** The components in which a route from a point can begin. */
  private IntSet leaving(Snap point) {
    IntSet found = new IntArraySet();
    EdgePoint edge = point.edge();
    if (edge == null) {
      int node = point.node();
      found.add(components.of(node));
      network.layout().arcs().leaving().forEachArc(node, arc -> addAfter(node, arc, found));
    } else {
      edge.directions().forEach(way -> addAfter(way.from(), arcOf(way), found));
    }
    return found;
  }

  /** The components in which a route to a point can end. */
  private IntSet entering(Snap point) {
    IntSet found = new IntArraySet();
    EdgePoint edge = point.edge();
    if (edge == null) {
      states.forEachAt(point.node(), state -> found.add(components.of(state)));
      return found;
    }
    for (EdgePoint way : edge.directions()) {
      states.forEachAt(
          way.from(),
          state -> {
            if (next(state, arcOf(way)) != TurnStates.FORBIDDEN) {
              found.add(components.of(state));
            }
          });
    }
    return found;
  }

  private void addAfter(int state, int arc, IntSet found) {
    int next = next(state, arc);
    if (next != TurnStates.FORBIDDEN) {
      found.add(components.of(next));
    }
  }

  private int next(int state, int arc) {
    return arc >= 0 && network.mayUse(arc) ? states.next(state, arc) : TurnStates.FORBIDDEN;
  }

  private int arcOf(EdgePoint way) {
    return network.arcTaken(way.from(), way.to());
  }

  private static void join(Int2ObjectMap<IntSet> arcs, int from, int to) {
    arcs.computeIfAbsent(from, (int unused) -> new IntOpenHashSet(2)).add(to);
  }

  /** The components that some arcs lead to from some, which it includes. */
  private BitSet closure(IntSet starts, List<Int2ObjectMap<IntSet>> arcs, boolean passesMainland) {
    var reached = new BitSet();
    starts.forEach((int start) -> reached.set(start));
    for (var stack = new IntArrayList(starts); !stack.isEmpty(); ) {
      int component = stack.popInt();
      if (component == mainland && !passesMainland) {
        continue;
      }
      for (Int2ObjectMap<IntSet> some : arcs) {
        for (int next : some.getOrDefault(component, IntSet.of())) {
          if (!reached.get(next)) {
            reached.set(next);
            stack.add(next);
          }
        }
      }
    }
    return reached;
  }
}
