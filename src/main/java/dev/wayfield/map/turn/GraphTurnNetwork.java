package dev.wayfield.map.turn;

import static java.util.Objects.requireNonNull;

import dev.wayfield.map.Adjacency;
import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Headings;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Link;
import dev.wayfield.map.Snap;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.ArcNetwork;
import dev.wayfield.map.network.DefinedArcs;
import dev.wayfield.map.network.Links;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.PackedArcs;
import dev.wayfield.map.network.Seeds;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A graph whose states are its {@link TurnStates}.
 *
 * <p>Loops are never taken. No position could show that an agent has been round one.
 */
final class GraphTurnNetwork extends TurnNetwork {
  private record Leaving(PackedArcs arcs) {}

  private record Entering(PackedArcs arcs) {}

  private final ArcNetwork network;
  private final Adjacency adjacency;
  private final TurnStates states;

  /** Null if angles have no price. */
  private final @Nullable ArcHeadings headings;

  GraphTurnNetwork(ArcNetwork network, TurnCosts costs) {
    super(costs);
    this.network = network;
    adjacency = network.layout().arcs();
    states = costs.graphStates();
    headings =
        costs.pricesAngles() ? network.layout().derived(ArcHeadings.class, ArcHeadings::new) : null;
  }

  @Override
  public Network nodes() {
    return network;
  }

  @Override
  public int nodeOf(int state) {
    return states.nodeOf(state);
  }

  @Override
  public boolean isOpen(int state) {
    return network.isOpen(nodeOf(state));
  }

  @Override
  public boolean mayEndIn(int state) {
    return states.mayEndIn(state);
  }

  @Override
  public void arcsFrom(int state, ArcBuffer arcs) {
    arcs.clear();
    if (isIdle(state)) {
      return;
    }
    int node = nodeOf(state);
    double heading = headingOf(state);
    network.arcsFrom(node, nodeArcs);
    for (int i = 0; i < nodeArcs.count(); i++) {
      int arc = nodeArcs.id(i);
      int next = nodeArcs.node(i);
      if (Network.isLink(arc)) {
        arcs.add(arc, states.freeAt(next), nodeArcs.weight(i));
      } else if (next != node) {
        int after = states.next(state, arc);
        add(arcs, arc, after, nodeArcs.weight(i), weightOfTurn(heading, arc, after));
      }
    }
  }

  @Override
  public void arcsInto(int state, ArcBuffer arcs) {
    arcs.clear();
    int node = nodeOf(state);
    int cameFrom = states.nodeBefore(state);
    network.arcsInto(node, nodeArcs);
    for (int i = 0; i < nodeArcs.count(); i++) {
      int arc = nodeArcs.id(i);
      int previous = nodeArcs.node(i);
      long weight = nodeArcs.weight(i);
      if (Network.isLink(arc)) {
        if (state == states.freeAt(node)) {
          forEachStateAt(previous, before -> arcs.add(arc, before, weight));
        }
      } else if (previous != node && (cameFrom < 0 || cameFrom == previous)) {
        forEachStateAt(
            previous,
            before -> {
              if (states.next(before, arc) == state && !isIdle(before)) {
                add(arcs, arc, before, weight, weightOfTurn(headingOf(before), arc, state));
              }
            });
      }
    }
  }

  /** With a price on angles, the moves would take too much memory at a node with many edges. */
  @Override
  public boolean hasPackedArcs() {
    return headings == null && network.isLive();
  }

  @Override
  public PackedArcs packedArcs(boolean backwards) {
    PackedArcs arcs =
        backwards
            ? network.derived(Entering.class, unused -> new Entering(pack(true))).arcs
            : network.derived(Leaving.class, unused -> new Leaving(pack(false))).arcs;
    return arcs.caughtUp();
  }

  private PackedArcs pack(boolean backwards) {

    return new PackedArcs(this, states.chains(backwards), definedArcs().weights());
  }

  @Override
  public DefinedArcs definedArcs() {
    TurnMoves moves = states.moves();
    return new DefinedArcs(
        moves.graph(),
        move -> {
          long turn = costs.sequenceWeight(states.inSequences(moves.graph().head(move)));
          return Math.min(Network.NO_WAY, network.arcWeight(moves.arc(move)) + turn);
        });
  }

  /** The arcs of a state that is only for links lead to the next node's states. */
  @Override
  public boolean isNearLink(int state) {
    Links links = network.links();
    int cameFrom = states.nodeBefore(state);
    int node = nodeOf(state);
    if (links.touches(node) || cameFrom >= 0) {
      return links.touches(node) || links.touches(cameFrom);
    }
    Adjacency.Index entering = adjacency.entering();
    for (int slot = entering.firstSlot(node); slot < entering.firstSlot(node + 1); slot++) {
      if (links.touches(entering.farEnd(slot))) {
        return true;
      }
    }
    return false;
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
  public boolean maySetOff(int node, int next, Approach approach) {
    IntList trail = approach.trail();
    boolean turnsRound =
        trail.size() > 1
            && trail.getInt(trail.size() - 1) == node
            && trail.getInt(trail.size() - 2) == next;
    return !turnsRound
        || !states.uTurns().forbids(next, node)
        || states.uTurns().isCutShort(network, next, node);
  }

  @Override
  public NodePath nodesOf(Snap start, Approach approach, int[] path) {
    IntList nodes = nodesOf(path);
    EdgePoint edge = start.edge();
    if (edge != null && (edge.bothWays() || nodes.getInt(0) == edge.to())) {
      return new NodePath(nodes, i -> linkBetween(path[i - 1], path[i]));
    }
    nodes.add(0, edge == null ? start.node() : edge.to());
    Link first = lightestIfLink(firstSteps(start, approach), path[0]);
    return new NodePath(nodes, i -> i == 1 ? first : linkBetween(path[i - 2], path[i - 1]));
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
      edge.directions().forEach(way -> addStepsAlong(way, !edge.bothWays(), approach, steps));
      return steps;
    }
    network.arcsFrom(point.node(), nodeArcs);
    for (int i = 0; i < nodeArcs.count(); i++) {
      int arc = nodeArcs.id(i);
      int next = nodeArcs.node(i);
      if (Network.isLink(arc)) {
        steps.add(arc, states.freeAt(next), nodeArcs.weight(i));
      } else if (next != point.node() && maySetOff(point.node(), next, approach)) {
        var turns = new TurnCounter(costs, approach);
        turns.leave(point.node(), next);
        addStep(steps, arc, turns, nodeArcs.weight(i));
      }
    }
    return steps;
  }

  /** An agent that faces a closure turns round at the end of its edge. */
  private void addStepsAlong(EdgePoint way, boolean isOnlyWay, Approach approach, ArcBuffer steps) {
    long share = network.share(way.from(), way.to(), 1 - way.fraction());
    if (share >= Network.NO_WAY) {
      return;
    }
    var turns = new TurnCounter(costs, approach);
    turns.proceed(way.from(), way.to());
    addStep(steps, network.arcTaken(way.from(), way.to()), turns, share);
    long back = isOnlyWay ? network.weightOfStep(way.to(), way.from()) : Network.NO_WAY;
    if (back < Network.NO_WAY && states.uTurns().isCutShort(network, way.from(), way.to())) {
      turns.leave(way.to(), way.from());
      addStep(steps, network.arcTaken(way.to(), way.from()), turns, share + back);
    }
  }

  private void addStep(ArcBuffer steps, int arc, TurnCounter turns, long weight) {
    if (turns.weight() < Network.NO_WAY) {
      steps.add(arc, states.after(turns.state(), arc, turns.stage()), weight + turns.weight());
    }
  }

  @Override
  void forEachStateAt(int node, IntConsumer visitor) {
    states.forEachAt(node, visitor);
  }

  @Override
  double headingOf(int state) {
    int cameFrom = headings == null ? -1 : states.nodeBefore(state);
    return cameFrom < 0 ? Headings.ANY : headingOfStep(cameFrom, nodeOf(state));
  }

  private double headingOfStep(int from, int to) {
    int arc = adjacency.firstArc(from, to);
    return arc < 0 ? costs.heading(from, to) : requireNonNull(headings).byArc[arc];
  }

  @Override
  long turnWeight(int state, int node, int next) {
    int arc = network.arcTaken(node, next);
    return arc < 0 ? Network.NO_WAY : weightOfTurn(headingOf(state), arc, states.next(state, arc));
  }

  private long weightOfTurn(double heading, int arc, int after) {
    if (after == TurnStates.FORBIDDEN) {
      return Network.NO_WAY;
    }
    long angle = headings == null ? 0 : costs.weight(heading, headings.byArc[arc]);
    return angle + costs.sequenceWeight(states.inSequences(after));
  }

  private boolean isIdle(int state) {
    return states.isOnlyForLinks(state) && !network.links().touches(nodeOf(state));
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
