package dev.wayfield.routing.search.grid;

import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.grid.GridMoves;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.GridNetwork;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.turn.GridTurnNetwork;
import dev.wayfield.routing.queue.CalendarQueue;
import dev.wayfield.routing.search.RoutingAlgorithm;
import dev.wayfield.routing.search.SearchMemory;
import dev.wayfield.routing.search.SearchQuery;
import dev.wayfield.routing.search.SearchResult;
import dev.wayfield.routing.search.SearchTree;
import dev.wayfield.routing.search.WeightEstimator;

/**
 * The fast path of {@code AStar} on a grid with turn costs. It drops each state that the lightest
 * one in its cell could reach as cheaply by turning on the spot, which is most of them.
 *
 * <p>So a goal's seeds must allow for such a turn, as those of {@link GridTurnNetwork#entering} do.
 */
public final class GridTurnAStar implements RoutingAlgorithm {
  private static final int NONE = -1;

  private final SearchQuery query;
  private final GridTurnNetwork states;
  private final GridNetwork cells;
  private final WeightEstimator estimate;
  private final int directionBits;
  private final SearchTree tree;

  /** Each cell's lightest state so far: its weight, and in place of a parent its direction. */
  private final SearchTree lightest;

  private final CalendarQueue frontier;
  private final ArcBuffer arcs;

  /** The estimate must be consistent. */
  public GridTurnAStar(
      SearchQuery query, WeightEstimator estimate, SearchMemory ofStates, SearchMemory ofCells) {
    this.query = query;
    this.states = (GridTurnNetwork) query.states();
    this.cells = states.nodes();
    this.estimate = estimate;
    directionBits = states.directionBits();
    tree = ofStates.tree();
    lightest = ofCells.tree();
    frontier = ofStates.calendar();
    arcs = ofStates.arcs();
  }

  @Override
  public SearchResult find() {
    seed();
    long expanded = 0;
    int bestGoal = NONE;
    long best = Network.NO_WAY;
    while (!frontier.isEmpty()) {
      int state = frontier.pop();
      if (frontier.poppedKey() >= best) {
        break;
      }
      long weight = tree.weight(state);
      if (isBeaten(state, weight) || !tree.settle(state)) {
        continue;
      }
      expanded++;
      query.onExpand(state);
      // The estimate at a goal is 0.
      if (frontier.poppedKey() == weight && weight + query.goalSeeds().weightOf(state) < best) {
        best = weight + query.goalSeeds().weightOf(state);
        bestGoal = state;
      }
      expand(state, weight);
    }
    return bestGoal == NONE
        ? new SearchResult.Unreachable(expanded)
        : new SearchResult.Found(tree.pathTo(bestGoal), expanded);
  }

  private void seed() {
    Seeds starts = query.startSeeds();
    tree.reset(states.stateCount());
    lightest.reset(cells.nodeCount());
    long least = Network.NO_WAY;
    for (int i = 0; i < starts.count(); i++) {
      least = Math.min(least, starts.weight(i) + estimate.from(starts.state(i)));
    }
    frontier.reset(least, cells.longStride() + states.turnWeight(0, 2));
    for (int i = 0; i < starts.count(); i++) {
      reach(starts.state(i), starts.weight(i), starts.state(i));
    }
  }

  private void expand(int state, long weight) {
    int cell = state >> directionBits;
    if (cells.links().touches(cell)) {
      states.arcsFrom(state, arcs);
      for (int i = 0; i < arcs.count(); i++) {
        reach(arcs.node(i), weight + arcs.weight(i), state);
      }
      return;
    }
    GridLayout grid = cells.layout();
    for (int steps = grid.moves().steps(cells.exits(cell)); steps != 0; steps &= steps - 1) {
      int direction = Integer.numberOfTrailingZeros(steps);
      int next = cell + grid.offset(direction);
      long step = (long) GridMoves.weight(direction) * cells.factor(next);
      reach(
          next << directionBits | direction,
          weight + step + states.turnWeight(states.directionOf(state), direction),
          state);
    }
  }

  private void reach(int state, long weight, int parent) {
    if (!isBeaten(state, weight) && tree.improve(state, weight, parent)) {
      lightest.improve(state >> directionBits, weight, states.directionOf(state));
      long rest = estimate.from(state);
      if (rest < Network.NO_WAY) {
        frontier.add(state, weight + rest);
      }
    }
  }

  private boolean isBeaten(int state, long weight) {
    int cell = state >> directionBits;
    long least = lightest.weight(cell);
    return weight > least
        && weight >= least + states.turnWeight(lightest.parent(cell), states.directionOf(state));
  }
}
