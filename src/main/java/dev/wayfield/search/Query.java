package dev.wayfield.search;

import dev.wayfield.map.IntSets;
import dev.wayfield.map.Network;
import java.util.function.IntConsumer;

/** A search from an open node to whichever of some goals it finds best. */
public final class Query {
  private final Network network;
  private final int start;
  private final int[] goals;
  private final IntConsumer observer;

  /** The goals are sorted, and not changed afterwards. Closed ones are never reached. */
  public Query(Network network, int start, int... goals) {
    this(network, start, goals, node -> {});
  }

  /** A query that tells {@code observer} of each node that the search expands. */
  public Query(Network network, int start, int[] goals, IntConsumer observer) {
    this.network = network;
    this.start = start;
    this.goals = goals;
    this.observer = observer;
  }

  public Network network() {
    return network;
  }

  public int start() {
    return start;
  }

  public int[] goals() {
    return goals;
  }

  public IntConsumer observer() {
    return observer;
  }

  /** A search between other nodes, on the same network and with the same observer. */
  public Query between(int otherStart, int... otherGoals) {
    return new Query(network, otherStart, otherGoals, observer);
  }

  public boolean isGoal(int node) {
    return IntSets.contains(goals, node);
  }
}
