package dev.wayfield.map.network;

import dev.wayfield.map.Factors;
import dev.wayfield.map.Profile;
import dev.wayfield.map.grid.Footprint;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.grid.GridMoves;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** A grid as a network. It computes a cell's exits on each call, and so needs no upkeep. */
public class GridNetwork extends Network {
  private final GridLayout grid;
  private final GridMoves moves;
  private final BitSet closed;

  /** By floor, or just one if all cells have one size. */
  private final Footprint[] footprints;

  GridNetwork(GridLayout grid, ElementStates elements, BitSet closed, Profile profile) {
    super(grid, elements);
    this.grid = grid;
    this.moves = grid.moves();
    this.closed = closed;
    footprints = new Footprint[grid.isScaled() ? grid.gridFloors().size() : 1];
    Arrays.setAll(footprints, i -> new Footprint(profile, grid.gridFloors().get(i).scale()));
  }

  @Override
  public final GridLayout layout() {
    return grid;
  }

  @Override
  public final boolean isWall(int node) {
    return closed.get(node);
  }

  @Override
  public boolean isOpen(int node) {
    return fits(node);
  }

  /** The cell's exits, for {@link GridMoves}. A closed cell has none. */
  public int exits(int node) {
    return findExits(node);
  }

  /**
   * The directions of the neighbours whose exits lead to the cell. Only one-way areas make these
   * differ from its exits.
   */
  public int entries(int node) {
    return findEntries(node);
  }

  /** Whether all open cells have the same factor and rule, and there is no one-way area or link. */
  public final boolean isPlain() {
    return isUniform() && !hasOneWays() && !grid.mixesMoves() && links().isEmpty();
  }

  /** Whether a one-way area on a cell bars a line across this many columns and rows. */
  public final boolean bars(int node, int columns, int rows) {
    return elements().barred(node) != 0
        && elements().bars(node, columns, isUpsideDown(node) ? -rows : rows);
  }

  /** A new set of the cells that the agent fits. */
  final BitSet allFitting() {
    if (footprints.length == 1) {
      return footprints[0].allFitting(closed, grid.stride(), grid.nodeCount());
    }
    var fitting = new BitSet(grid.nodeCount());
    IntStream.range(0, grid.nodeCount()).filter(this::fits).forEach(fitting::set);
    return fitting;
  }

  final boolean fits(int node) {
    Footprint footprint = footprints[footprints.length == 1 ? 0 : grid.floorAt(node).index()];
    return footprint.fits(node, closed, grid.stride());
  }

  final int findExits(int node) {
    int exits = findFreeSteps(node);
    return exits == 0 || !hasOneWays() ? exits : exits & ~barredSteps(node, false);
  }

  final int findEntries(int node) {
    int exits = findFreeSteps(node);
    return exits == 0 || !hasOneWays() ? exits : exits & ~barredSteps(node, true);
  }

  /**
   * The directions of the neighbours to which, or backwards from which, a step is barred at either
   * end.
   */
  private int barredSteps(int node, boolean backwards) {
    int steps = barredAt(node, backwards);
    for (int direction = 0; direction < 8; direction++) {
      steps |= barredAt(node + grid.offset(direction), backwards) & 1 << direction;
    }
    return steps;
  }

  private int barredAt(int node, boolean backwards) {
    int barred = elements().barred(node);
    barred = barred != 0 && isUpsideDown(node) ? GridMoves.upsideDown(barred) : barred;
    return backwards ? GridMoves.opposites(barred) : barred;
  }

  /** In a frame, y falls as rows rise. */
  private boolean isUpsideDown(int node) {
    return grid.floorAt(node).frame() != null;
  }

  /** The exits that the cell would have with no one-way area. */
  private int findFreeSteps(int node) {
    if (!isOpen(node)) {
      return 0;
    }
    int openNeighbours = 0;
    for (int direction = 0; direction < 8; direction++) {
      openNeighbours |= isOpen(node + grid.offset(direction)) ? 1 << direction : 0;
    }
    if (grid.mixesMoves()) {
      GridMoves own = grid.floorAt(node).moves();
      return own.steps(own.exits(openNeighbours));
    }
    return moves.exits(openNeighbours);
  }

  @Override
  public final void arcsFrom(int node, ArcBuffer arcs) {
    arcs.clear();
    for (int steps = moves.steps(exits(node)); steps != 0; steps &= steps - 1) {
      int direction = Integer.numberOfTrailingZeros(steps);
      int next = node + grid.offset(direction);
      arcs.add(arcId(node, direction), next, (long) GridMoves.weight(direction) * factor(next));
    }
    addLinks(node, false, arcs);
  }

  @Override
  public final void arcsInto(int node, ArcBuffer arcs) {
    arcs.clear();
    long factor = factor(node);
    for (int steps = moves.steps(entries(node)); steps != 0; steps &= steps - 1) {
      int direction = Integer.numberOfTrailingZeros(steps);
      int previous = node + grid.offset(direction);
      arcs.add(
          arcId(previous, GridMoves.opposite(direction)),
          previous,
          GridMoves.weight(direction) * factor);
    }
    addLinks(node, true, arcs);
  }

  /**
   * No rule allows a diagonal between two walls, so straight steps alone give the components.
   * One-way areas are ignored, since they may leave only diagonals.
   */
  @Override
  public final void neighbours(int node, ArcBuffer arcs) {
    arcs.clear();
    for (int steps = (hasOneWays() ? findFreeSteps(node) : exits(node)) & 0x0F;
        steps != 0;
        steps &= steps - 1) {
      int direction = Integer.numberOfTrailingZeros(steps);
      arcs.add(arcId(node, direction), node + grid.offset(direction), 0);
    }
    addLinks(node, false, arcs);
    addLinks(node, true, arcs);
  }

  /** A cell has four bytes for its component, one for its exits and one for its jump stops. */
  @Override
  final long expectedBytes() {
    return FIXED_BYTES + 7L * nodeCount();
  }

  @Override
  public final int arcIdCount() {
    return 8 * nodeCount();
  }

  /** The direction of the step that has an arc id. */
  public static int directionOf(int arcId) {
    return arcId & 7;
  }

  private static int arcId(int from, int direction) {
    return 8 * from + direction;
  }

  @Override
  public final long weightOfStep(int from, int to) {
    int direction = grid.direction(to - from);
    return direction < 0 ? NO_WAY : stepWeight(from, direction);
  }

  /**
   * What a path weighs.
   *
   * @param ofSteps the sum of its steps' {@linkplain GridMoves#weight own weights}, if it is open
   */
  public record PathWeight(long total, long ofSteps) {}

  @Override
  public final long weight(int[] path, int first) {
    return weigh(path, first).total();
  }

  /** Most steps go the way of the one before, so a direction is looked up only at a turn. */
  public final PathWeight weigh(int[] path, int first) {
    long sum = 0;
    long ofSteps = 0;
    int offset = 0;
    int step = 0;
    long length = 0;
    for (int index = first + 1; index < path.length; index++) {
      int from = path[index - 1];
      int to = path[index];
      if (to - from != offset) {
        offset = to - from;
        int direction = grid.direction(offset);
        step = direction < 0 ? 0 : moves.steps(1 << direction);
        length = GridMoves.weight(direction);
      }
      if ((exits(from) & step) == 0) {
        return new PathWeight(NO_WAY, 0);
      }
      sum += length * factor(to);
      ofSteps += length;
    }
    return new PathWeight(isOpen(path[first]) ? sum : NO_WAY, ofSteps);
  }

  /** The weight of one step, or {@link #NO_WAY}. */
  public final long stepWeight(int from, int direction) {
    return (moves.steps(exits(from)) >> direction & 1) == 0
        ? NO_WAY
        : (long) GridMoves.weight(direction) * factor(from + grid.offset(direction));
  }

  @Override
  final double finiteCost(long weight) {
    return (double) weight / (GridMoves.STRAIGHT * Factors.ONE) * grid.unitLength();
  }

  @Override
  public final long lowerBound(int from, int to) {
    int columns = Math.abs(grid.column(from) - grid.column(to));
    int rows = Math.abs(grid.row(from) - grid.row(to));
    return moves.openGroundWeight(columns, rows) * cheapestFactor();
  }

  @Override
  public final double leastCostPerLength() {
    // A diagonal weighs slightly less than its length.
    return (1 - 1e-6) * cheapestFactor() / Factors.ONE;
  }

  @Override
  public final double leastWeightPerLength() {
    return leastCostPerLength() / finiteCost(1);
  }

  @Override
  public final long lightestArc() {
    return (long) GridMoves.STRAIGHT * cheapestFactor();
  }

  @Override
  public final long longStride() {
    return 2L * GridMoves.DIAGONAL * meanFactor();
  }

  @Override
  public boolean isLive() {
    return false;
  }
}
