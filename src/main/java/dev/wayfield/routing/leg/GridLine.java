package dev.wayfield.routing.leg;

import dev.wayfield.map.Factors;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.grid.GridMoves;
import dev.wayfield.map.network.GridNetwork;
import dev.wayfield.map.network.Network;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.LineSegment;

/**
 * A straight line between the centres of two cells. A fraction runs along it from 0 to 1.
 *
 * <p>A line that is a run of ordinary steps costs what they do. Any other costs its length in each
 * cell times that cell's factor, and where it passes through a corner, both cells beside it must be
 * open.
 */
final class GridLine {
  /** Visits a cell, with the fractions at which the line enters and leaves it. False stops. */
  interface CellVisitor {
    boolean visit(int cell, double entry, double exit);
  }

  private final GridLayout grid;
  private final int from;
  private final int dx;
  private final int dy;

  GridLine(GridLayout grid, int from, int to) {
    this.grid = grid;
    this.from = from;
    this.dx = grid.column(to) - grid.column(from);
    this.dy = grid.row(to) - grid.row(from);
  }

  double length() {
    return Math.sqrt((double) dx * dx + (double) dy * dy) * grid.floorAt(from).resolution();
  }

  /** What it costs from a fraction on, for an agent of this radius; infinite if it is not free. */
  double cost(GridNetwork network, double fraction, double radius) {
    double asSteps = costAsSteps(network, fraction);
    if (Double.isFinite(asSteps)) {
      return asSteps;
    }
    double[] factorTimesShare = {0};
    boolean free =
        forEachCell(
            fraction,
            (cell, entry, exit) -> {
              factorTimesShare[0] += network.factor(cell) * (exit - Math.max(entry, fraction));
              return network.isOpen(cell) && !network.bars(cell, dx, dy);
            });
    return free
            && (radius == 0
                || keepsClear(network, fraction, radius / grid.floorAt(from).resolution()))
        ? factorTimesShare[0] / (Factors.ONE * grid.scale(from)) * length()
        : Double.POSITIVE_INFINITY;
  }

  /** Visits the cells from a fraction on, those touched at a corner too, until told to stop. */
  boolean forEachCell(double fraction, CellVisitor visitor) {
    long columns = Math.abs(dx);
    long rows = Math.abs(dy);
    int across = Integer.signum(dx);
    int down = Integer.signum(dy) * grid.stride();
    int cell = from;
    double entry = 0;
    for (int x = 0, y = 0; x < columns || y < rows; ) {
      // Whole numbers tell exactly whether the next column or the next row begins first.
      long order = (1 + 2L * x) * rows - (1 + 2L * y) * columns;
      double exit = order <= 0 ? (x + 0.5) / (double) columns : (y + 0.5) / (double) rows;
      if (exit >= fraction) {
        boolean goOn =
            visitor.visit(cell, entry, exit)
                && (order != 0
                    || (visitor.visit(cell + across, exit, exit)
                        && visitor.visit(cell + down, exit, exit)));
        if (!goOn) {
          return false;
        }
      }
      if (order <= 0) {
        cell += across;
        x++;
      }
      if (order >= 0) {
        cell += down;
        y++;
      }
      entry = exit;
    }
    return visitor.visit(cell, entry, 1);
  }

  private double costAsSteps(GridNetwork network, double fraction) {
    if (dx != 0 && dy != 0 && Math.abs(dx) != Math.abs(dy)) {
      return Double.POSITIVE_INFINITY;
    }
    int direction = GridMoves.direction(dx, dy);
    int steps = Math.max(Math.abs(dx), Math.abs(dy));
    long weight = 0;
    for (int step = (int) Math.round(fraction * steps); step < steps; step++) {
      weight += network.stepWeight(from + step * grid.offset(direction), direction);
      if (weight >= Network.NO_WAY) {
        break;
      }
    }
    return network.cost(weight);
  }

  /** The agent fits at both ends and the line crosses no wall, so only corners need testing. */
  private boolean keepsClear(GridNetwork network, double fraction, double radiusInCells) {
    double x = grid.column(from) + 0.5;
    double y = grid.row(from) + 0.5;
    var line = new LineSegment(x + fraction * dx, y + fraction * dy, x + dx, y + dy);
    int reach = (int) Math.ceil(radiusInCells);
    int firstRow = Math.max(0, (int) line.minY() - reach);
    int lastRow = Math.min(grid.height(), (int) line.maxY() + reach + 1);
    for (int row = firstRow; row <= lastRow; row++) {
      double above = x + dx * clamp((row - radiusInCells - y) / dy);
      double below = x + dx * clamp((row + radiusInCells - y) / dy);
      int lastColumn = Math.min(grid.width(), (int) Math.max(above, below) + reach + 1);
      int firstColumn = Math.max(0, (int) Math.min(above, below) - reach);
      for (int column = firstColumn; column <= lastColumn; column++) {
        if (isCornerOfWall(network, grid.node(column, row))
            && line.distance(new Coordinate(column, row)) < radiusInCells * (1 - 1e-9)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether a cell's top left corner belongs to a wall. */
  private boolean isCornerOfWall(GridNetwork network, int cell) {
    int above = cell - grid.stride();
    return network.isWall(cell)
        || network.isWall(cell - 1)
        || network.isWall(above)
        || network.isWall(above - 1);
  }

  private static double clamp(double fraction) {
    return fraction > 0 ? Math.min(1, fraction) : 0;
  }
}
