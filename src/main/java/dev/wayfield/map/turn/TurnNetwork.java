package dev.wayfield.map.turn;

import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Link;
import dev.wayfield.map.Snap;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A network whose states also say how an agent came to its node, so that its arcs can include the
 * weight of each turn. It holds nothing of its own, and so needs no upkeep. One thread owns it.
 */
public abstract sealed class TurnNetwork implements StateNetwork
    permits GridTurnNetwork, GraphTurnNetwork {
  final TurnCosts costs;

  /** The arcs of the node under a state. */
  final ArcBuffer nodeArcs = new ArcBuffer();

  TurnNetwork(TurnCosts costs) {
    this.costs = costs;
  }

  @Override
  public final int stateCount() {
    return costs.stateCount();
  }

  /** The first states of a route from a point, each with the weight of getting there. */
  public abstract Seeds leaving(Snap point, Approach approach);

  /** False if a leg that starts at a node would have to turn round there, and may not. */
  public boolean maySetOff(int node, int next, Approach approach) {
    return true;
  }

  /** The states at some nodes, each with the weight of turning from it to a heading. */
  public final Seeds entering(int[] nodes, double heading) {
    var seeds = new Seeds.Builder();
    for (int node : nodes) {
      forEachStateAt(
          node,
          state -> {
            if (mayEndIn(state)) {
              seeds.add(state, costs.weight(headingOf(state), heading));
            }
          });
    }
    return seeds.build();
  }

  /** The goals of a search for the cheapest way to be in a state. */
  public Seeds reaching(int state) {
    return Seeds.of(state);
  }

  /** The states at a node of a graph, each with the weight of turning from it toward the next. */
  public final Seeds turningInto(int tail, int head) {
    var seeds = new Seeds.Builder();
    forEachStateAt(tail, state -> seeds.add(state, turnWeight(state, tail, head)));
    return seeds.build();
  }

  /** The weight of turning at a point on an edge, from the way along it to a heading. */
  public final long weightOfFacing(EdgePoint way, double heading) {
    return costs.weight(costs.heading(way.from(), way.to()), heading);
  }

  /** The nodes of a path that begins at one of the states {@link #leaving} a point. */
  public abstract NodePath nodesOf(Snap start, Approach approach, int[] states);

  @Override
  public final int[] affectedStates(int[] touchedNodes) {
    var states = new IntArrayList();
    for (int node : touchedNodes) {
      forEachStateAt(node, states::add);
    }
    return states.toIntArray();
  }

  abstract void forEachStateAt(int node, IntConsumer visitor);

  /** The way that an agent in a state faces. */
  abstract double headingOf(int state);

  /** The weight of the turn with which an agent in a state sets off to a neighbour. */
  long turnWeight(int state, int node, int next) {
    return costs.weight(headingOf(state), costs.heading(node, next));
  }

  /** The lightest arc from one state to another, if that is a link. */
  final @Nullable Link linkBetween(int from, int to) {
    if (!nodes().links().touches(nodeOf(from))) {
      return null;
    }
    var arcs = new ArcBuffer();
    arcsFrom(from, arcs);
    return lightestIfLink(arcs, to);
  }

  final @Nullable Link lightestIfLink(ArcBuffer arcs, int farEnd) {
    int lightest = -1;
    for (int i = 0; i < arcs.count(); i++) {
      if (arcs.node(i) == farEnd && (lightest < 0 || arcs.weight(i) < arcs.weight(lightest))) {
        lightest = i;
      }
    }
    return Network.isLink(arcs.id(lightest)) ? nodes().link(arcs.id(lightest)) : null;
  }

  final IntArrayList nodesOf(int[] states) {
    return IntArrayList.toList(Arrays.stream(states).map(this::nodeOf));
  }
}
