package dev.wayfield.map.turn;

import dev.wayfield.map.Adjacency;
import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Headings;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Link;
import dev.wayfield.map.Snap;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.graph.TurnSequences;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.ArcNetwork;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A graph whose states are those of its {@link TurnSequences}. If angles have a price, each arc is
 * a state too: that of an agent which came by it, and is in no sequence. A node's own state is then
 * that of an agent which may face any way.
 *
 * <p>Loops are never taken. No position could show that an agent has been round one.
 */
final class GraphTurnNetwork extends TurnNetwork {
  private final ArcNetwork network;
  private final GraphLayout graph;
  private final Adjacency adjacency;
  private final TurnSequences sequences;
  private final int firstArcState;

  /** Null if angles have no price. */
  private final double @Nullable [] headingOfArc;

  GraphTurnNetwork(ArcNetwork network, TurnCosts costs) {
    super(costs);
    this.network = network;
    graph = (GraphLayout) network.layout();
    adjacency = graph.arcs();
    sequences = graph.turns();
    firstArcState = sequences.stateCount();
    headingOfArc =
        costs.pricesAngles() ? graph.derived(ArcHeadings.class, ArcHeadings::new).byArc : null;
  }

  @Override
  public Network nodes() {
    return network;
  }

  @Override
  public int nodeOf(int state) {
    return state < firstArcState ? sequences.nodeOf(state) : adjacency.head(state - firstArcState);
  }

  @Override
  public boolean isOpen(int state) {
    return network.isOpen(nodeOf(state));
  }

  @Override
  public void arcsFrom(int state, ArcBuffer arcs) {
    arcs.clear();
    int node = nodeOf(state);
    network.arcsFrom(node, nodeArcs);
    for (int i = 0; i < nodeArcs.count(); i++) {
      int arc = nodeArcs.id(i);
      int next = nodeArcs.node(i);
      if (Network.isLink(arc)) {
        arcs.add(arc, next, nodeArcs.weight(i));
      } else if (next != node) {
        int after = after(state, arc);
        add(arcs, arc, after, nodeArcs.weight(i), weightOfTurn(state, arc, after));
      }
    }
  }

  @Override
  public void arcsInto(int state, ArcBuffer arcs) {
    arcs.clear();
    int node = nodeOf(state);
    network.arcsInto(node, nodeArcs);
    for (int i = 0; i < nodeArcs.count(); i++) {
      int arc = nodeArcs.id(i);
      int previous = nodeArcs.node(i);
      long weight = nodeArcs.weight(i);
      if (Network.isLink(arc)) {
        if (state == node) {
          forEachStateAt(previous, before -> arcs.add(arc, before, weight));
        }
      } else if (previous != node && canEnterBy(state, arc)) {
        forEachStateAt(
            previous,
            before -> {
              if (after(before, arc) == state) {
                add(arcs, arc, before, weight, weightOfTurn(before, arc, state));
              }
            });
      }
    }
  }

  /** A route's first step decides its first state, since a node has none for an odd heading. */
  @Override
  public Seeds leaving(Snap point, Approach approach) {
    ArcBuffer first = firstSteps(point, approach);
    var seeds = new Seeds.Builder();
    for (int i = 0; i < first.count(); i++) {
      seeds.add(first.node(i), first.weight(i));
    }
    return seeds.build();
  }

  @Override
  public NodePath nodesOf(Snap start, Approach approach, int[] states) {
    IntList nodes = nodesOf(states);
    if (start.edge() != null) {
      return new NodePath(nodes, i -> linkBetween(states[i - 1], states[i]));
    }
    nodes.add(0, start.node());
    Link first = lightestIfLink(firstSteps(start, approach), states[0]);
    return new NodePath(nodes, i -> i == 1 ? first : linkBetween(states[i - 2], states[i - 1]));
  }

  @Override
  public IntConsumer atNodes(IntConsumer visitor) {
    var entering = new ArcBuffer();
    return state -> {
      visitor.accept(nodeOf(state));
      network.arcsInto(nodeOf(state), entering);
      for (int i = 0; i < entering.count(); i++) {
        visitor.accept(entering.node(i));
      }
    };
  }

  private ArcBuffer firstSteps(Snap point, Approach approach) {
    var steps = new ArcBuffer();
    EdgePoint edge = point.edge();
    if (edge != null) {
      for (EdgePoint way : edge.directions()) {
        var turns = new TurnCounter(costs, approach);
        turns.proceed(way.from(), way.to());
        int arc = adjacency.firstArc(way.from(), way.to());
        long share = network.share(way.from(), way.to(), 1 - way.fraction());
        if (share < Network.NO_WAY) {
          add(steps, arc, stateOf(turns.state(), arc), share, turns.weight());
        }
      }
      return steps;
    }
    network.arcsFrom(point.node(), nodeArcs);
    for (int i = 0; i < nodeArcs.count(); i++) {
      int arc = nodeArcs.id(i);
      if (Network.isLink(arc)) {
        steps.add(arc, nodeArcs.node(i), nodeArcs.weight(i));
      } else if (nodeArcs.node(i) != point.node()) {
        var turns = new TurnCounter(costs, approach);
        turns.leave(point.node(), nodeArcs.node(i));
        add(steps, arc, stateOf(turns.state(), arc), nodeArcs.weight(i), turns.weight());
      }
    }
    return steps;
  }

  @Override
  void forEachStateAt(int node, IntConsumer visitor) {
    visitor.accept(node);
    sequences.statesAt(node).forEach(visitor);
    if (headingOfArc != null) {
      adjacency.entering().forEachArc(node, arc -> visitor.accept(firstArcState + arc));
    }
  }

  @Override
  double headingOf(int state) {
    if (headingOfArc == null || state < graph.nodeCount()) {
      return Headings.ANY;
    }
    return state < firstArcState
        ? costs.heading(sequences.nodeBefore(state), sequences.nodeOf(state))
        : headingOfArc[state - firstArcState];
  }

  @Override
  long turnWeight(int state, int node, int next) {
    long angle = super.turnWeight(state, node, next);
    return angle + costs.sequenceWeight(sequences.next(inSequences(state), next));
  }

  private long weightOfTurn(int state, int arc, int after) {
    long angle = headingOfArc == null ? 0 : costs.weight(headingOf(state), headingOfArc[arc]);
    return after < firstArcState ? angle + costs.sequenceWeight(after) : angle;
  }

  /** The state of an agent that has taken an arc from another. */
  private int after(int state, int arc) {
    return stateOf(sequences.next(inSequences(state), adjacency.head(arc)), arc);
  }

  private int stateOf(int inSequences, int arc) {
    return headingOfArc != null && inSequences < graph.nodeCount()
        ? firstArcState + arc
        : inSequences;
  }

  private int inSequences(int state) {
    return state < firstArcState ? state : nodeOf(state);
  }

  /** False spares the test of each state before the arc. */
  private boolean canEnterBy(int state, int arc) {
    if (state < graph.nodeCount()) {
      return headingOfArc == null;
    }
    return state < firstArcState
        ? sequences.cameFrom(state, adjacency.tail(arc))
        : state == firstArcState + arc;
  }

  private static void add(ArcBuffer arcs, int arc, int farEnd, long step, long turn) {
    if (turn < Network.NO_WAY) {
      arcs.add(arc, farEnd, step + turn);
    }
  }

  private static final class ArcHeadings {
    final double[] byArc;

    ArcHeadings(Layout layout) {
      Adjacency arcs = ((GraphLayout) layout).arcs();
      byArc = new double[arcs.arcCount()];
      Arrays.setAll(byArc, arc -> layout.heading(arcs.tail(arc), arcs.head(arc)));
    }
  }
}
