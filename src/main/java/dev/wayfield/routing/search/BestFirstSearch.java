package dev.wayfield.routing.search;

import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.routing.queue.NodeHeap;

/** A search that always expands the most promising state. Subclasses say which that is. */
abstract class BestFirstSearch implements RoutingAlgorithm {
  private static final int NONE = -1;

  private final NodeHeap frontier;
  private final SearchQuery query;
  private final WeightEstimator estimate;
  private final SearchTree tree;
  private final ArcBuffer arcs;

  BestFirstSearch(SearchQuery query, WeightEstimator estimate, SearchMemory memory) {
    this.query = query;
    this.estimate = estimate;
    this.tree = memory.tree();
    this.frontier = memory.heap();
    this.arcs = memory.arcs();
  }

  /** The queue key of a state that was reached at {@code weight}, with about {@code rest} to go. */
  abstract long key(long weight, long rest);

  /** Orders states of equal key. */
  abstract long tieBreaker(long weight, long rest);

  @Override
  public final SearchResult find() {
    seed();
    long expanded = 0;
    int bestGoal = NONE;
    long bestKey = Long.MAX_VALUE;
    while (!frontier.isEmpty() && frontier.firstKey() < bestKey) {

      int state = frontier.pop();
      if (!tree.settle(state)) {
        continue;
      }
      expanded++;
      query.onExpand(state);
      if (query.isGoal(state)) {
        // The seed weight is still to pay, so a state in the queue may lead to a better goal.
        long seedWeight = query.goalSeeds().weightOf(state);
        long key = key(tree.weight(state), seedWeight);
        if (key < bestKey) {
          bestKey = key;
          bestGoal = state;
        }
        if (seedWeight == 0) {
          break;
        }
      }
      expand(state);
    }
    return bestGoal == NONE
        ? new SearchResult.Unreachable(expanded)
        : new SearchResult.Found(tree.pathTo(bestGoal), expanded);
  }

  private void seed() {
    Seeds starts = query.startSeeds();
    tree.reset(query.states().stateCount());
    frontier.clear();
    for (int i = 0; i < starts.count(); i++) {
      int start = starts.state(i);
      tree.improve(start, starts.weight(i), start);
      enqueue(start, starts.weight(i), estimate.from(start));
    }
  }

  private void expand(int state) {
    long weight = tree.weight(state);
    query.states().arcsFrom(state, arcs);
    for (int i = 0; i < arcs.count(); i++) {
      int next = arcs.node(i);
      long viaState = weight + arcs.weight(i);
      if (tree.improve(next, viaState, state)) {
        long rest = estimate.from(next);
        if (rest < Network.NO_WAY) {
          enqueue(next, viaState, rest);
        }
      }
    }
  }

  private void enqueue(int state, long weight, long rest) {
    frontier.add(state, key(weight, rest), tieBreaker(weight, rest));
  }
}
