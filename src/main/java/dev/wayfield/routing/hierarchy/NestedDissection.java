package dev.wayfield.routing.hierarchy;

import dev.wayfield.map.Adjacency;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntIntBiConsumer;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;

/**
 * Puts the vertices of a graph in an order to contract them in. A separator goes last, and the
 * parts that it leaves are ordered in the same way.
 *
 * <p>It works in slices. All its progress is in {@link #order} and {@link #cells}, and one that is
 * made from those goes on just as this one would, with the same counted work.
 */
public final class NestedDissection {
  /** Looking at this many vertices or edges takes about as long as a search takes for a node. */
  private static final int STEPS_PER_WORK = 16;

  /** No slice ends within a cell of up to this size, which keeps the list of cells short. */
  private static final int SMALL_CELL = 512;

  /** A cell of up to this size is just sorted by degree. */
  private static final int TINY_CELL = 6;

  private final UndirectedGraph core;
  private final int maxSeparator;
  private final int[] order;
  private final IntArrayList cells;
  private final int[] places;
  private long steps;
  private boolean failed;

  private NestedDissection(UndirectedGraph core, int[] order, int[] cells) {
    this.core = core;
    this.order = order;
    this.cells = new IntArrayList(cells);
    places = new int[order.length];
    maxSeparator = ContractionHierarchy.maxSeparator(order.length);
  }

  public static NestedDissection start(Adjacency graph) {
    var chains = new ChainElimination(UndirectedGraph.of(graph));
    int[] whole = {chains.eliminatedCount(), graph.nodeCount()};
    return new NestedDissection(chains.core(), chains.order(), whole);
  }

  /** Goes on from where another has got to. It keeps the array {@code order}. */
  public static NestedDissection resume(Adjacency graph, int[] order, int[] cells) {
    return new NestedDissection(
        new ChainElimination(UndirectedGraph.of(graph)).core(), order, cells);
  }

  /** Every vertex once. Not to be changed. */
  public int[] order() {
    return order;
  }

  /** The start and the end of each range of the order that is still to be arranged. */
  public int[] cells() {
    return cells.toIntArray();
  }

  /** Whether it has given up, because some part of the graph has no small separator. */
  public boolean hasFailed() {
    return failed;
  }

  /**
   * Arranges cells until it has done this much work, and at least one. A cell takes time in
   * proportion to its size.
   *
   * @param changed is told of each range of the order that may have changed
   * @return the work done
   */
  public long advance(long work, IntIntBiConsumer changed) {
    steps = 0;
    while (!failed && !cells.isEmpty() && steps / STEPS_PER_WORK < Math.max(1, work)) {
      int to = cells.popInt();
      int from = cells.popInt();
      int others = cells.size();
      changed.accept(from, to);
      dissect(from, to);
      while (to - from <= SMALL_CELL && !failed && cells.size() > others) {
        int end = cells.popInt();
        dissect(cells.popInt(), end);
      }
    }
    return steps / STEPS_PER_WORK;
  }

  private void dissect(int from, int to) {
    if (to - from <= TINY_CELL) {
      IntArrays.stableSort(order, from, to, (one, other) -> core.degree(one) - core.degree(other));
      steps += to - from;
      return;
    }
    UndirectedGraph cell = core.induced(order, from, to, places);
    steps += cell.size() + 3L * cell.neighbours.length;
    int[] hops = new int[cell.size()];
    int[] arranged = new int[cell.size()];
    Arrays.fill(hops, -1);
    IntList separator = IntList.of();
    if (cell.spread(0, hops, arranged, 0) == cell.size()) {
      var flow = new InertialFlow(cell);
      separator = flow.separator(arranged[cell.size() - 1], maxSeparator);
      steps += flow.steps();
      if (separator == null) {
        failed = true;
        return;
      }
    }
    Arrays.fill(hops, -1);
    separator.forEach((int vertex) -> hops[vertex] = 0);
    separator.getElements(0, arranged, cell.size() - separator.size(), separator.size());
    addParts(cell, from, hops, arranged);
    Arrays.setAll(arranged, i -> order[from + arranged[i]]);
    System.arraycopy(arranged, 0, order, from, arranged.length);
  }

  /** Lists each component after the other, and makes it a cell. Those of a large cell may share. */
  private void addParts(UndirectedGraph cell, int from, int[] hops, int[] arranged) {
    int start = 0;
    int end = 0;
    for (int vertex = 0; vertex < cell.size(); vertex++) {
      if (hops[vertex] < 0) {
        int next = cell.spread(vertex, hops, arranged, end);
        if (cell.size() <= SMALL_CELL || next - start > SMALL_CELL) {
          addCell(from + start, from + end);
          start = end;
        }
        end = next;
      }
    }
    addCell(from + start, from + end);
  }

  private void addCell(int from, int to) {
    if (to - from > 1) {
      cells.add(from);
      cells.add(to);
    }
  }
}
