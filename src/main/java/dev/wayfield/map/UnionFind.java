package dev.wayfield.map;

/** Disjoint sets, as an array that gives each member's parent. A root is its own parent. */
public final class UnionFind {
  private UnionFind() {}

  /** The root of a member's set. It halves the path on the way. */
  public static int root(int[] parents, int member) {
    int at = member;
    while (parents[at] != at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }
}
