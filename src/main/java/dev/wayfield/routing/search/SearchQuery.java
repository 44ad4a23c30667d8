package dev.wayfield.routing.search;

import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Asks for a route from any of some starts to any of some goals. The route's weight includes the
 * seed weights of its two ends. Starts must be open; a closed goal is never reached.
 */
public final class SearchQuery {
  private final StateNetwork states;
  private final Seeds startSeeds;
  private final Seeds goalSeeds;
  private final IntConsumer observer;

  /** A plain query. The goals must be sorted, and the array is kept. */
  public SearchQuery(Network network, int start, int... goals) {
    this(network, start, goals, node -> {});
  }

  public SearchQuery(Network network, int start, int[] goals, IntConsumer observer) {
    this(network, Seeds.of(start), Seeds.of(goals), observer);
  }

  /** The {@code observer} is given the node of each state that the search expands. */
  public SearchQuery(StateNetwork states, Seeds startSeeds, Seeds goalSeeds, IntConsumer observer) {
    this.states = states;
    this.startSeeds = startSeeds;
    this.goalSeeds = goalSeeds;
    this.observer = observer;
  }

  /** Whether it is on nodes, from one start, with no seed weights. The fast paths need that. */
  public boolean isPlain() {
    return isOnNodes()
        && startSeeds.count() == 1
        && !startSeeds.isWeighted()
        && !goalSeeds.isWeighted();
  }

  public boolean isOnNodes() {
    return states instanceof Network;
  }

  public StateNetwork states() {
    return states;
  }

  /** The nodes that the states lie on. */
  public Network network() {
    return states.nodes();
  }

  public Seeds startSeeds() {
    return startSeeds;
  }

  public Seeds goalSeeds() {
    return goalSeeds;
  }

  /** The start of a {@linkplain #isPlain plain} query. */
  public int start() {
    return startSeeds.state(0);
  }

  /** The nodes of the goals, sorted. Not to be changed. */
  public int[] goals() {
    return isOnNodes()
        ? goalSeeds.states()
        : Arrays.stream(goalSeeds.states()).map(states::nodeOf).sorted().distinct().toArray();
  }

  public boolean isGoal(int state) {
    return goalSeeds.contains(state);
  }

  public IntConsumer observer() {
    return observer;
  }

  /** Tells the observer that a state is being expanded. */
  public void onExpand(int state) {
    observer.accept(states.nodeOf(state));
  }

  /** A query between other states, on the same network and with the same observer. */
  public SearchQuery between(int otherStart, int... otherGoals) {
    return new SearchQuery(states, Seeds.of(otherStart), Seeds.of(otherGoals), observer);
  }

  public SearchQuery withoutClosedGoals() {
    return new SearchQuery(states, startSeeds, goalSeeds.openIn(states), observer);
  }
}
