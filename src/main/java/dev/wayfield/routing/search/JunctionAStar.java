package dev.wayfield.routing.search;

import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.PackedArcs;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.routing.queue.CalendarQueue;
import java.util.Arrays;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * The fast path of {@link AStar} on a live graph. It queues and estimates only junctions and goals,
 * and follows each chain between them for as long as that lowers weights. The end of a link counts
 * as a junction.
 */
public final class JunctionAStar implements RoutingAlgorithm {
  /**
   * Following a chain for this many nodes takes about as long as expanding one, and counts as that.
   */
  private static final int FOLLOWED_PER_EXPANSION = 8;

  private static final int NONE = -1;

  private final SearchQuery query;
  private final WeightEstimator estimate;
  private final PackedArcs arcs;
  private final boolean hasLinks;
  private final ArcBuffer linksOut = new ArcBuffer();
  private final SearchTree tree;
  private final CalendarQueue frontier;
  private long followed;
  private long expanded;

  /** The query's states have packed arcs, and the estimate is consistent. */
  public JunctionAStar(SearchQuery query, WeightEstimator estimate, SearchMemory memory) {
    this.query = query;
    this.estimate = estimate;
    this.arcs = query.states().packedArcs(false);
    this.hasLinks = !query.network().links().isEmpty();
    this.tree = memory.tree();
    this.frontier = memory.calendar();
  }

  @Override
  public SearchResult find() {
    seed();
    int bestGoal = NONE;
    long bestWeight = Network.NO_WAY;
    while (!frontier.isEmpty()) {
      int node = frontier.pop();
      if (frontier.poppedKey() >= bestWeight) {
        break;
      }
      if (tree.settle(node)) {
        countExpansion(node);
        if (query.isGoal(node)) {
          // The seed weight is still to pay, so a node in the queue may lead to a better goal.
          long seedWeight = query.goalSeeds().weightOf(node);
          if (tree.weight(node) + seedWeight < bestWeight) {
            bestWeight = tree.weight(node) + seedWeight;
            bestGoal = node;
          }
          if (seedWeight == 0) {
            break;
          }
        }
        for (int slot = arcs.firstSlot(node); slot < arcs.firstSlot(node + 1); slot++) {
          followChain(node, slot);
        }
        if (isNearLink(node)) {
          followLinks(node);
        }
      }
    }
    return bestGoal == NONE
        ? new SearchResult.Unreachable(expanded)
        : new SearchResult.Found(tree.pathTo(bestGoal), expanded);
  }

  private void seed() {
    Seeds starts = query.startSeeds();
    long[] keys = new long[starts.count()];
    Arrays.setAll(keys, i -> starts.weight(i) + estimate.from(starts.state(i)));
    tree.reset(query.states().stateCount());
    frontier.reset(NumberUtils.min(keys), query.network().longStride());
    for (int i = 0; i < keys.length; i++) {
      tree.improve(starts.state(i), starts.weight(i), starts.state(i));
      frontier.add(starts.state(i), keys[i]);
    }
  }

  private void followChain(int junction, int firstSlot) {
    long weight = tree.weight(junction);
    for (int from = junction, slot = firstSlot; slot >= 0; ) {
      int node = arcs.farEnd(slot);
      weight += arcs.weight(slot);
      if (weight >= Network.NO_WAY || !tree.improve(node, weight, from)) {
        return;
      }
      slot = arcs.onward(slot);
      if (slot == PackedArcs.JUNCTION || query.isGoal(node) || isNearLink(node)) {
        enqueue(node, weight);
        return;
      }
      if (++followed % FOLLOWED_PER_EXPANSION == 0) {
        countExpansion(node);
      }
      from = node;
    }
  }

  private boolean isNearLink(int node) {
    return hasLinks && query.states().isNearLink(node);
  }

  private void followLinks(int node) {
    query.states().arcsFrom(node, linksOut);
    for (int i = 0; i < linksOut.count(); i++) {
      long weight = tree.weight(node) + linksOut.weight(i);
      if (tree.improve(linksOut.node(i), weight, node)) {
        enqueue(linksOut.node(i), weight);
      }
    }
  }

  private void enqueue(int node, long weight) {
    long rest = estimate.from(node);
    if (rest < Network.NO_WAY) {
      frontier.add(node, weight + rest);
    }
  }

  private void countExpansion(int node) {
    expanded++;
    query.onExpand(node);
  }
}
