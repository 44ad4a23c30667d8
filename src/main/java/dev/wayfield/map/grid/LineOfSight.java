package dev.wayfield.map.grid;

import java.util.function.IntPredicate;

/** Tests whether a wall lies on the straight line from a point of a grid to a cell's centre. */
final class LineOfSight {
  private final GridFloor floor;
  private final IntPredicate isWall;

  LineOfSight(GridFloor floor, IntPredicate isWall) {
    this.floor = floor;
    this.isWall = isWall;
  }

  /**
   * Walks the cells along the line (Amanatides and Woo, 1987). A wall that the point itself lies in
   * is not in between, and one that the line only touches at a corner is not either.
   *
   * @param x with {@code y}, in cells from the top left corner. It may be off the grid.
   */
  boolean isClear(double x, double y, int cellColumn, int cellRow) {
    // The walk starts at the cell, since the point may be any distance off the grid.
    int column = cellColumn;
    int row = cellRow;
    double dx = x - (column + 0.5);
    double dy = y - (row + 0.5);
    int across = dx < 0 ? -1 : 1;
    int down = dy < 0 ? -1 : 1;
    boolean metWall = isWall(column, row);
    for (int columns = 0, rows = 0; isOnGrid(column, row); ) {
      double nextColumn = (columns + 0.5) / Math.abs(dx);
      double nextRow = (rows + 0.5) / Math.abs(dy);
      if (!(Math.min(nextColumn, nextRow) < 1 - GridAxis.ROUNDING)) {
        break;
      }
      boolean atCorner =
          Math.abs(nextColumn - nextRow) <= GridAxis.ROUNDING * Math.min(nextColumn, nextRow);
      metWall |= atCorner && isWall(column + across, row) && isWall(column, row + down);
      if (atCorner || nextColumn < nextRow) {
        column += across;
        columns++;
      }
      if (atCorner || nextRow < nextColumn) {
        row += down;
        rows++;
      }
      if (isWall(column, row)) {
        metWall = true;
      } else if (metWall) {
        return false;
      }
    }
    return true;
  }

  private boolean isWall(int column, int row) {
    return !isOnGrid(column, row) || isWall.test(floor.node(column, row));
  }

  private boolean isOnGrid(int column, int row) {
    return column >= 0 && column < floor.width() && row >= 0 && row < floor.height();
  }
}
