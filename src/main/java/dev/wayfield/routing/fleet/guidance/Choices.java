package dev.wayfield.routing.fleet.guidance;

import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * A reusable buffer for a member's moves from one node. The first is to wait there. Each has a
 * <em>regret</em>: how much longer the way to the goal is by it than by the best move.
 */
public final class Choices {
  /**
   * No regret counts for more than so many waits. Going against a lane has a high toll, but one
   * such step should not outweigh holding up a whole queue.
   */
  private static final int MOST_WAITS = 4;

  private int[] nodes = new int[9];
  private int[] regrets = new int[9];
  private int count;
  private int mostRegret;

  public int count() {
    return count;
  }

  public int node(int index) {
    return nodes[index];
  }

  public int regret(int index) {
    return regrets[index];
  }

  /** The index of a move of the least regret. It is 0, to wait, only if no move is as good. */
  public int best() {
    int best = 0;
    for (int i = count - 1; i > 0; i--) {
      best = regrets[i] <= regrets[best] ? i : best;
    }
    return best;
  }

  /** Starts again, with only the move of waiting at a node. */
  public void clear(int node, int regretOfWaiting) {
    count = 0;
    mostRegret = MOST_WAITS * Math.max(Guide.STEP, regretOfWaiting);
    add(node, regretOfWaiting);
  }

  public void add(int node, long regret) {
    if (count == nodes.length) {
      nodes = Arrays.copyOf(nodes, 2 * count);
      regrets = Arrays.copyOf(regrets, 2 * count);
    }
    nodes[count] = node;
    regrets[count++] = (int) Math.min(regret, mostRegret);
  }

  /** Keeps only waiting, and the moves to nodes that pass a test. */
  public void retain(IntPredicate allowed) {
    int kept = 1;
    for (int i = 1; i < count; i++) {
      if (allowed.test(nodes[i])) {
        nodes[kept] = nodes[i];
        regrets[kept++] = regrets[i];
      }
    }
    count = kept;
  }
}
