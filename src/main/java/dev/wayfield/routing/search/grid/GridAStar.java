package dev.wayfield.routing.search.grid;

import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.grid.GridMoves;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Links;
import dev.wayfield.map.network.LiveGridNetwork;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.queue.CalendarQueue;
import dev.wayfield.routing.search.RoutingAlgorithm;
import dev.wayfield.routing.search.SearchMemory;
import dev.wayfield.routing.search.SearchQuery;
import dev.wayfield.routing.search.SearchResult;
import dev.wayfield.routing.search.SearchTree;
import dev.wayfield.routing.search.WeightEstimator;
import dev.wayfield.routing.search.heuristic.Heuristics;
import dev.wayfield.routing.search.heuristic.LinkHeuristic;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The fast path of {@code AStar} to one cell of a live grid that is not plain. The steps and the
 * estimate are inlined, and a calendar queue replaces the heap.
 */
public final class GridAStar implements RoutingAlgorithm {
  /**
   * The steps to try from a cell, by the direction that entered it. They leave out the previous
   * cell and its four side neighbours. A step is priced by the cell that it enters, so one straight
   * step to those beats any two, whatever the factors.
   */
  private static final int[] WORTH_TRYING = new int[8];

  static {
    for (int arrival = 0; arrival < 8; arrival++) {
      for (int step = 0; step < 8; step++) {
        int dx = GridMoves.dx(arrival) + GridMoves.dx(step);
        int dy = GridMoves.dy(arrival) + GridMoves.dy(step);
        WORTH_TRYING[arrival] |= Math.abs(dx) + Math.abs(dy) > 1 ? 1 << step : 0;
      }
    }
  }

  private static final int DIRECTION_BITS = 3;

  private final SearchQuery query;
  private final LiveGridNetwork network;
  private final GridLayout grid;
  private final SearchTree tree;

  /** Each entry is a cell, and in its low bits the direction that entered it. */
  private final CalendarQueue frontier;

  private final int goal;
  private final int goalColumn;
  private final int goalRow;
  private final long straight;
  private final long savedByDiagonal;
  private final ArcBuffer linkArcs;

  /** Null with no links. */
  private final @Nullable WeightEstimator overLinks;

  /** The query is plain, and has one goal. */
  public GridAStar(LiveGridNetwork network, SearchQuery query, SearchMemory memory) {
    this.query = query;
    this.network = network;
    this.grid = network.layout();
    this.tree = memory.tree();
    this.frontier = memory.calendar();
    this.goal = query.goals()[0];
    goalColumn = grid.column(goal);
    goalRow = grid.row(goal);
    straight = network.lightestArc();
    savedByDiagonal = 2 * straight - grid.moves().openGroundWeight(1, 1) * network.cheapestFactor();
    linkArcs = memory.arcs();
    overLinks =
        network.links().isEmpty()
            ? null
            : LinkHeuristic.to(
                query.goals(), network, cells -> Heuristics.overOpenGround(network, cells));
  }

  @Override
  public SearchResult find() {
    int start = query.start();
    IntConsumer observer = query.observer();
    tree.reset(network.nodeCount(), start);
    long least = overLinks == null ? network.lowerBound(start, goal) : overLinks.from(start);
    frontier.reset(least, network.longStride());
    frontier.add(start << DIRECTION_BITS, least);
    int allowed = grid.moves().steps(0xFF);
    Links links = network.links();
    // A one-way area may bar the straight step that would beat two others.
    boolean prunes = !network.hasOneWays();
    long expanded = 0;
    while (!frontier.isEmpty()) {
      int entry = frontier.pop();
      int cell = entry >>> DIRECTION_BITS;
      if (tree.settle(cell)) {
        expanded++;
        observer.accept(cell);
        if (cell == goal) {
          return new SearchResult.Found(tree.pathTo(goal), expanded);
        }
        int steps = network.exits(cell) & allowed;
        boolean triesAll = cell == start || !prunes || links.touches(cell);
        expand(cell, triesAll ? steps : steps & WORTH_TRYING[entry & 7]);
        if (overLinks != null && links.touches(cell)) {
          followLinks(cell, overLinks);
        }
      }
    }
    return new SearchResult.Unreachable(expanded);
  }

  private void expand(int cell, int steps) {
    long weight = tree.weight(cell);
    int toGoalX = goalColumn - grid.column(cell);
    int toGoalY = goalRow - grid.row(cell);
    for (int left = steps; left != 0; left &= left - 1) {
      int direction = Integer.numberOfTrailingZeros(left);
      int next = cell + grid.offset(direction);
      long viaCell = weight + (long) GridMoves.weight(direction) * network.factor(next);
      if (tree.improve(next, viaCell, cell)) {
        int dx = Math.abs(toGoalX - GridMoves.dx(direction));
        int dy = Math.abs(toGoalY - GridMoves.dy(direction));
        long rest =
            overLinks == null
                ? (dx + dy) * straight - Math.min(dx, dy) * savedByDiagonal
                : overLinks.from(next);
        frontier.add(next << DIRECTION_BITS | direction, viaCell + rest);
      }
    }
  }

  private void followLinks(int cell, WeightEstimator estimate) {
    linkArcs.clear();
    network.addLinks(cell, false, linkArcs);
    for (int i = 0; i < linkArcs.count(); i++) {
      int next = linkArcs.node(i);
      long viaCell = tree.weight(cell) + linkArcs.weight(i);
      long rest = estimate.from(next);
      if (rest < Network.NO_WAY && tree.improve(next, viaCell, cell)) {
        frontier.add(next << DIRECTION_BITS, viaCell + rest);
      }
    }
  }
}
