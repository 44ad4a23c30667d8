package dev.wayfield.routing.table;

/**
 * Compares the eight weights around a cell of a narrow table. It has no branches, because the
 * processor could not predict them. Sets of directions are as in {@code GridMoves}. No weight is
 * negative, so the sign of a difference is a comparison.
 */
final class GridNeighbours {
  private GridNeighbours() {}

  /** The directions of the neighbours that weigh more than the bound for their kind of step. */
  static int above(int[] weights, int cell, int stride, int straight, int diagonal) {
    return (straight - weights[cell + 1]) >>> 31
        | (straight - weights[cell + stride]) >>> 31 << 1
        | (straight - weights[cell - 1]) >>> 31 << 2
        | (straight - weights[cell - stride]) >>> 31 << 3
        | (diagonal - weights[cell + stride + 1]) >>> 31 << 4
        | (diagonal - weights[cell + stride - 1]) >>> 31 << 5
        | (diagonal - weights[cell - stride - 1]) >>> 31 << 6
        | (diagonal - weights[cell - stride + 1]) >>> 31 << 7;
  }

  /** The least weight that one of these straight steps leads to, or unreached. */
  static int leastStraight(int[] weights, int cell, int stride, int steps) {
    return Math.min(
        Math.min(masked(weights[cell + 1], steps, 0), masked(weights[cell + stride], steps, 1)),
        Math.min(masked(weights[cell - 1], steps, 2), masked(weights[cell - stride], steps, 3)));
  }

  /** Likewise for the diagonal steps. */
  static int leastDiagonal(int[] weights, int cell, int stride, int steps) {
    int below = cell + stride;
    int above = cell - stride;
    return Math.min(
        Math.min(masked(weights[below + 1], steps, 4), masked(weights[below - 1], steps, 5)),
        Math.min(masked(weights[above - 1], steps, 6), masked(weights[above + 1], steps, 7)));
  }

  /** The weight if the direction is among the steps, and else {@link WeightArray#UNREACHED}. */
  private static int masked(int weight, int steps, int direction) {
    return weight | ((steps >> direction & 1) - 1) >>> 1;
  }
}
