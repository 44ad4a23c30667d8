package dev.wayfield.routing.table;

import dev.wayfield.map.AgentSpec;
import dev.wayfield.map.Headings;
import dev.wayfield.map.IntSets;
import dev.wayfield.map.Layout;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.map.turn.TurnCosts;
import dev.wayfield.map.turn.TurnNetwork;

/**
 * A goal's table as people are shown it: for each node, the cost of an agent's answer from there,
 * if it may set off in any direction. It is valid until the next edit.
 */
public final class NodeCosts {
  private static final int NONE = -1;

  private final Network network;
  private final DistanceTable table;
  private final double costUnit;
  private final long[] weights;

  /** The state in which a cheapest route from each node begins, or {@link #NONE}. */
  private final int[] firstStates;

  /** The goals are sorted nodes of the network, which must be this agent's. */
  public NodeCosts(Network network, int[] goals, AgentSpec agent, TableBuilder builder) {
    Layout layout = network.layout();
    TurnCosts costs = TurnCosts.of(layout, layout.uncut().profile(agent), agent.turnCost());
    TurnNetwork turns = costs == null ? null : costs.on(network);
    this.network = network;
    costUnit = layout.costUnit(agent);
    table =
        turns == null
            ? new DistanceTable(network, goals, builder)
            : new DistanceTable(turns, turns.entering(goals, Headings.ANY), builder);
    weights = new long[network.nodeCount()];
    firstStates = new int[weights.length];

    for (int node = 0; node < weights.length; node++) {
      weights[node] = network.isOpen(node) && IntSets.contains(goals, node) ? 0 : Network.NO_WAY;
      firstStates[node] = NONE;
      if (turns == null) {
        offer(node, node, 0);
      } else if (network.isOpen(node)) {
        Seeds starts = turns.leaving(layout.centre(node), Approach.UNKNOWN);
        for (int i = 0; i < starts.count(); i++) {
          offer(node, starts.state(i), starts.weight(i));
        }
      }
    }
  }

  private void offer(int node, int state, long weightToState) {
    if (weightToState + table.weightFrom(state) < weights[node]) {
      weights[node] = weightToState + table.weightFrom(state);
      firstStates[node] = state;
    }
  }

  public Network network() {
    return network;
  }

  /** Infinite where no goal can be reached. */
  public double from(int node) {
    return network.cost(weights[node]) / costUnit;
  }

  /** A neighbour on a cheapest route to the goal; -1 if there is none, or that takes a link. */
  public int next(int node, ArcBuffer arcs) {
    int state = firstStates[node];
    while (state != NONE && table.states().nodeOf(state) == node) {
      state = stepDown(state, arcs);
    }
    int next = state == NONE ? NONE : table.states().nodeOf(state);
    return next != NONE && network.weightOfStep(node, next) < Network.NO_WAY ? next : NONE;
  }

  private int stepDown(int state, ArcBuffer arcs) {
    table.states().arcsFrom(state, arcs);
    for (int i = 0; i < arcs.count(); i++) {
      if (arcs.weight(i) + table.weightFrom(arcs.node(i)) == table.weightFrom(state)) {
        return Network.isLink(arcs.id(i)) ? NONE : arcs.node(i);
      }
    }
    return NONE;
  }
}
