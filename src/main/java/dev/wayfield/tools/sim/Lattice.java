package dev.wayfield.tools.sim;

import dev.wayfield.map.UnionFind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Links between neighbours in a rectangle of rooms or junctions. */
final class Lattice {
  /**
   * Joins a site to its neighbour on the right, or else to the one below.
   *
   * @param inSpanningTree whether it is part of a random spanning tree of the sites
   */
  record Link(int column, int row, boolean rightward, boolean inSpanningTree) {}

  private Lattice() {}

  /** Every link, by Kruskal's algorithm in random order. */
  static List<Link> links(int columns, int rows, Random random) {
    List<Link> links = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        if (column + 1 < columns) {
          links.add(new Link(column, row, true, false));
        }
        if (row + 1 < rows) {
          links.add(new Link(column, row, false, false));
        }
      }
    }
    Collections.shuffle(links, random);
    int[] parent = IntStream.range(0, columns * rows).toArray();
    links.replaceAll(
        link -> {
          int site = link.row() * columns + link.column();
          int here = UnionFind.root(parent, site);
          int there = UnionFind.root(parent, site + (link.rightward() ? 1 : columns));
          parent[here] = there;
          return new Link(link.column(), link.row(), link.rightward(), here != there);
        });
    return links;
  }
}
