package dev.wayfield.simulation;

import dev.wayfield.events.Moves;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.stream.IntStream;

/** A line of a smooth path, between the centres of two cells. Its geometry is in cell units. */
final class StraightLine {
  private static final double HAIR = ReferenceGrid.HAIR;

  private final ReferenceNetwork network;
  private final ReferenceGrid grid;
  private int from;
  private final int to;
  private final Line2D line;
  final double heading;

  StraightLine(ReferenceNetwork network, int from, int to) {
    this.network = network;
    this.grid = network.layout.gridOf(to);
    this.from = from;
    this.to = to;
    heading = Points.heading(grid.place(from), grid.place(to));
    line = new Line2D.Double(grid.column(from), grid.row(from), grid.column(to), grid.row(to));
  }

  /** Cuts off the share that lies behind an agent in this cell. */
  StraightLine beyond(double share, int cell) {
    double right = line.getX2() - line.getX1();
    double down = line.getY2() - line.getY1();
    line.setLine(
        line.getX1() + share * right, line.getY1() + share * down, line.getX2(), line.getY2());
    from =
        line.getP1().distance(grid.column(cell), grid.row(cell)) < HAIR
            ? cell
            : ReferenceLayout.NOWHERE;
    return this;
  }

  double length() {
    return line.getP1().distance(line.getP2()) * grid.resolution;
  }

  /** The length that is paid for. On a run of steps, that is whole steps from the nearest cell. */
  double paidLength() {
    double right = Math.abs(line.getX2() - line.getX1());
    double down = Math.abs(line.getY2() - line.getY1());
    double steps = Math.max(right, down);
    boolean isRun = Math.min(right, down) < HAIR || Math.abs(right - down) < HAIR;
    return isRun && steps > 0 ? length() * Math.ceil(steps - 0.5) / steps : length();
  }

  /** Whether an agent can follow the line: as a run of plain steps, or clear of every wall. */
  boolean isFree() {
    return network.isOpen(to)
        && (isRunOfSteps()
            || (keepsClearOfWalls() && passesCorners() && !goesAgainstTheFlow(-HAIR)));
  }

  /** Whether it touches a closed cell's corner, which a planner is free to count as crossing it. */
  boolean grazes() {
    return !isRunOfSteps()
        && (goesAgainstTheFlow(HAIR)
            || grid.cells().anyMatch(cell -> !network.isOpen(cell) && touches(cell)));
  }

  private boolean goesAgainstTheFlow(double margin) {
    return grid.cells()
        .anyMatch(
            cell ->
                line.intersects(square(grid.column(cell), grid.row(cell), margin))
                    && network.isAgainstTheFlow(cell, heading));
  }

  /** The factors of the cells that the line touches. How they are weighed is left open. */
  double[] factors() {
    return grid.cells()
        .filter(this::touches)
        .mapToDouble(cell -> network.factor(grid.arcInto(cell)))
        .sorted()
        .toArray();
  }

  boolean touches(int cell) {
    return grid.has(cell) && line.intersects(square(grid.column(cell), grid.row(cell), HAIR));
  }

  /** The share that is nearest to a given one, of those at which the line is in a cell. */
  double shareWithin(int cell, double share) {
    return within(
        within(share, grid.column(cell) - line.getX1(), line.getX2() - line.getX1()),
        grid.row(cell) - line.getY1(),
        line.getY2() - line.getY1());
  }

  private static double within(double share, double toCentre, double move) {
    double half = 0.5 / Math.abs(move);
    return move == 0
        ? share
        : Math.min(Math.max(share, toCentre / move - half), toCentre / move + half);
  }

  private boolean isRunOfSteps() {
    int right = grid.column(to) - grid.column(from);
    int down = grid.row(to) - grid.row(from);
    if (from == ReferenceLayout.NOWHERE
        || (right != 0 && down != 0 && Math.abs(right) != Math.abs(down))) {
      return false;
    }
    int stride = Integer.signum(right) + Integer.signum(down) * grid.width;
    return IntStream.iterate(from, cell -> cell != to, cell -> cell + stride)
        .allMatch(cell -> network.steps(cell).containsKey(cell + stride));
  }

  private boolean keepsClearOfWalls() {
    for (int row = -1; row <= grid.height; row++) {
      for (int column = -1; column <= grid.width; column++) {
        int cell = grid.cell(column, row);
        if ((!network.isOpen(cell) && line.intersects(square(column, row, -HAIR)))
            || (network.isSolid(cell)
                && distanceToCorners(column, row) * grid.resolution
                    < network.agent.radius() - HAIR)) {
          return false;
        }
      }
    }
    return true;
  }

  /** The line's ends fit the agent, so only a wall's corner can come nearer than they do. */
  private double distanceToCorners(int column, int row) {
    return Math.min(
        Math.min(line.ptSegDist(column - 0.5, row - 0.5), line.ptSegDist(column + 0.5, row - 0.5)),
        Math.min(line.ptSegDist(column - 0.5, row + 0.5), line.ptSegDist(column + 0.5, row + 0.5)));
  }

  /** Where the line meets a point that four cells share, the rule for diagonal steps holds. */
  private boolean passesCorners() {
    int wallsAllowed = grid.moves() == Moves.CUT_CORNERS ? 1 : 0;
    for (int row = 1; row < grid.height; row++) {
      for (int column = 1; column < grid.width; column++) {
        int cell = grid.cell(column, row);
        if (line.ptSegDistSq(column - 0.5, row - 0.5) < HAIR
            && IntStream.of(cell, cell - 1, cell - grid.width, cell - grid.width - 1)
                    .filter(network::isSolid)
                    .count()
                > wallsAllowed) {
          return false;
        }
      }
    }
    return true;
  }

  private static Rectangle2D square(int column, int row, double margin) {
    double half = 0.5 + margin;
    return new Rectangle2D.Double(column - half, row - half, 2 * half, 2 * half);
  }
}
