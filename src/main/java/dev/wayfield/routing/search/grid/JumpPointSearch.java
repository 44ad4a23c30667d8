package dev.wayfield.routing.search.grid;

import dev.wayfield.map.Link;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.grid.GridMoves;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.LiveGridNetwork;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.UniformCells;
import dev.wayfield.routing.leg.StraightRuns;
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
 * One jump point search on a mostly uniform grid (Harabor and Grastien, 2011 and 2014). It is A*
 * over the steps that {@link GridMoves#onward} keeps, and queues only cells where a wall forces a
 * turn.
 *
 * <p>From one such cell to the next, a route <em>sweeps</em> (goes diagonally, or vertically where
 * there are no diagonals), then <em>runs</em> straight. Either part may be empty. Coordinates count
 * the border.
 *
 * <p>Every {@linkplain UniformCells irregular} cell is a jump point, from which all arcs are tried.
 * So no jump crosses a cell of another factor than the usual one.
 */
public final class JumpPointSearch implements RoutingAlgorithm {
  /** Few jumps raise the queue's key by more than this. */
  private static final long LONG_DETOUR = 64L * GridMoves.STRAIGHT;

  /** The steps after which a sweep first checks whether it is still promising. */
  private static final int FIRST_CHECK = 2;

  /** The steps from one such check to the next. */
  private static final int CHECK_EVERY = 12;

  private final SearchQuery query;
  private final LiveGridNetwork network;
  private final GridLayout grid;
  private final GridMoves moves;
  private final JumpStops stops;
  private final JumpPointLandmarks landmarks;
  private final SearchTree tree;
  private final CalendarQueue frontier;
  private final int stride;
  private final int goal;
  private final int goalX;
  private final int goalY;
  private final UniformCells cells;
  private final byte[] exits;
  private final ArcBuffer arcs;

  /** Weights are divided by this, which divides them all. */
  private final int unit;

  // Factors, in that unit.
  private final int usualFactor;
  private final int cheapestFactor;

  /** Null with no links. It is not divided by the unit. */
  private final @Nullable WeightEstimator overLinks;

  /** The query is plain, and has one goal. */
  public JumpPointSearch(LiveGridNetwork network, SearchQuery query, SearchMemory memory) {
    this.query = query;
    this.network = network;
    this.grid = network.layout();
    this.moves = grid.moves();
    this.stops = JumpStops.of(network);
    this.landmarks = JumpPointLandmarks.of(network);
    this.tree = memory.tree();
    this.frontier = memory.calendar();
    this.stride = grid.stride();
    this.goal = query.goals()[0];
    this.goalX = goal % stride;
    this.goalY = goal / stride;
    this.cells = UniformCells.of(network);
    this.exits = cells.allExits();
    this.arcs = memory.arcs();
    this.unit = network.commonFactor();
    this.usualFactor = cells.factor() / unit;
    this.cheapestFactor = network.cheapestFactor() / unit;
    this.overLinks =
        network.links().isEmpty()
            ? null
            : LinkHeuristic.to(query.goals(), network, this::withNoLink);
  }

  @Override
  public SearchResult find() {
    int start = query.start();
    IntConsumer observer = query.observer();
    tree.reset(network.nodeCount(), start);
    long least = estimate(start, start % stride, start / stride);
    frontier.reset(least, LONG_DETOUR * usualFactor);
    frontier.add(start, least);
    long expanded = 0;
    while (!frontier.isEmpty()) {
      int node = frontier.pop();
      if (tree.settle(node)) {
        expanded++;
        observer.accept(node);
        if (node == goal) {
          return new SearchResult.Found(fillIn(tree.pathTo(goal)), expanded);
        }
        expand(node);
      }
    }
    return new SearchResult.Unreachable(expanded);
  }

  private void expand(int node) {
    int y = node / stride;
    int x = node - y * stride;
    int parent = tree.parent(node);
    long weight = tree.weight(node);
    int steps;
    if (cells.isIrregular(node)) {
      steps = expandIrregular(node, weight);
    } else if (parent == node) {
      steps = moves.steps(exits[node] & 0xFF);
    } else {
      steps = moves.onward(lastDirection(x - parent % stride, y - parent / stride), exits[node]);
    }
    for (; steps != 0; steps &= steps - 1) {
      int direction = Integer.numberOfTrailingZeros(steps);
      if (moves.natural(direction) == 1 << direction) {
        run(node, x, y, direction, stops.stepsToStop(x, y, direction), weight);
      } else {
        sweep(node, x, y, direction, weight);
      }
    }
  }

  /** Queues the irregular cells that its arcs lead to. Returns the other directions, to jump in. */
  private int expandIrregular(int node, long weight) {
    int jumps = 0;
    network.arcsFrom(node, arcs);
    for (int i = 0; i < arcs.count(); i++) {
      int next = arcs.node(i);
      if (cells.isIrregular(next)) {
        offer(node, next, weight + arcs.weight(i) / unit);
      } else {
        jumps |= 1 << grid.direction(next - node);
      }
    }
    return jumps;
  }

  /**
   * A sweep pauses once its key is above that of the cell being expanded, and queues the cell that
   * it has reached. Expanding that cell resumes the sweep, but most such cells are never expanded.
   */
  private void sweep(int origin, int fromX, int fromY, int direction, long fromWeight) {
    int sides = moves.natural(direction) & ~(1 << direction);
    int firstSide = Integer.numberOfTrailingZeros(sides);
    int secondSide = 31 - Integer.numberOfLeadingZeros(sides);
    int dx = GridMoves.dx(direction);
    int dy = GridMoves.dy(direction);
    int x = fromX;
    int y = fromY;
    long weight = fromWeight;
    int untilCheck = FIRST_CHECK;
    long step = (long) GridMoves.weight(direction) * usualFactor;
    int exits;
    do {
      x += dx;
      y += dy;
      weight += step;
      int node = y * stride + x;
      exits = this.exits[node] & 0xFF;
      // Only an irregular cell can be entered, and yet have no exits here.
      boolean pause = exits == 0;
      if (--untilCheck == 0) {
        untilCheck = CHECK_EVERY;
        pause |= weight + estimate(node, x, y) > frontier.poppedKey();
      }
      if (pause || node == goal || moves.forcesTurn(direction, exits)) {
        offer(origin, x, y, weight);
        return;
      }

      if ((exits >> firstSide & 1) != 0) {
        branchOff(origin, x, y, firstSide, weight);
      }
      if ((exits >> secondSide & 1) != 0) {
        branchOff(origin, x, y, secondSide, weight);
      }
    } while ((exits >> direction & 1) != 0);
  }

  /** Most runs off a sweep end at a wall and pass no goal. Those cost only this test. */
  private void branchOff(int origin, int x, int y, int direction, long weight) {
    int steps = stops.stepsToStop(x, y, direction);
    if (steps > 0 || x == goalX || y == goalY) {
      run(origin, x, y, direction, steps, weight);
    }
  }

  /** Queues the goal or the jump point that a run meets. {@link JumpStops} gives its steps. */
  private void run(int origin, int x, int y, int direction, int steps, long weight) {
    int dx = GridMoves.dx(direction);
    int dy = GridMoves.dy(direction);
    if (dy == 0 ? y == goalY : x == goalX) {
      int toGoal = (goalX - x) * dx + (goalY - y) * dy;
      if (toGoal > 0 && toGoal <= Math.abs(steps)) {
        offer(origin, goalX, goalY, weight + (long) toGoal * GridMoves.STRAIGHT * usualFactor);
        return;
      }
    }
    if (steps > 0) {
      offer(
          origin,
          x + steps * dx,
          y + steps * dy,
          weight + (long) steps * GridMoves.STRAIGHT * usualFactor);
    }
  }

  private void offer(int origin, int x, int y, long weight) {
    int node = y * stride + x;
    if (tree.improve(node, weight, origin)) {
      enqueue(node, x, y, weight);
    }
  }

  private void offer(int origin, int node, long weight) {
    if (tree.improve(node, weight, origin)) {
      enqueue(node, node % stride, node / stride, weight);
    }
  }

  private void enqueue(int node, int x, int y, long weight) {
    long rest = estimate(node, x, y);
    if (rest < Network.NO_WAY) {
      frontier.add(node, weight + rest);
    }
  }

  private long estimate(int node, int x, int y) {
    if (overLinks != null) {
      long rest = overLinks.from(node);
      return rest < Network.NO_WAY ? rest / unit : rest;
    }
    long overOpenGround = moves.openGroundWeight(Math.abs(goalX - x), Math.abs(goalY - y));
    return Math.max(overOpenGround, landmarks.lowerBound(node, goal)) * cheapestFactor;
  }

  private WeightEstimator withNoLink(int[] targets) {
    WeightEstimator overOpenGround = Heuristics.overOpenGround(network, targets);
    long factor = network.cheapestFactor();
    return targets.length > 1
        ? overOpenGround
        : node ->
            Math.max(overOpenGround.from(node), landmarks.lowerBound(node, targets[0]) * factor);
  }

  /** The direction in which a jump by this much ends. */
  private int lastDirection(int dx, int dy) {
    if (!moves.hasDiagonals()) {
      return GridMoves.direction(dx, dx == 0 ? dy : 0);
    }
    int excess = Math.abs(dx) - Math.abs(dy);
    return GridMoves.direction(excess >= 0 ? dx : 0, excess <= 0 ? dy : 0);
  }

  /** Lists every cell between the jump points. */
  private int[] fillIn(int[] jumpPoints) {
    var runs = new StraightRuns(network, jumpPoints[0]);
    for (int i = 1; i < jumpPoints.length; i++) {
      int dx = jumpPoints[i] % stride - jumpPoints[i - 1] % stride;
      int dy = jumpPoints[i] / stride - jumpPoints[i - 1] / stride;
      if (cameByLink(jumpPoints[i - 1], jumpPoints[i])) {
        runs.addLink(jumpPoints[i]);
      } else if (moves.hasDiagonals()) {
        runs.add(GridMoves.direction(dx, dy), Math.min(Math.abs(dx), Math.abs(dy)));
        runs.add(lastDirection(dx, dy), Math.abs(Math.abs(dx) - Math.abs(dy)));
      } else {
        runs.add(GridMoves.direction(0, dy), Math.abs(dy));
        runs.add(GridMoves.direction(dx, 0), Math.abs(dx));
      }
    }
    return runs.toPath();
  }

  private boolean cameByLink(int parent, int node) {
    Link link = network.linkTaken(parent, node);
    return link != null && tree.weight(parent) + link.weight() / unit == tree.weight(node);
  }
}
