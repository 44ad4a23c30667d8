package dev.wayfield.map.grid;

import java.math.BigDecimal;

/** Converts between one coordinate of a place and the columns or rows of a grid. */
final class GridAxis {
  /** In cells. Without it, 0.3 / 0.1 comes out just under 3 and lands in the wrong cell. */
  static final double ROUNDING = 1e-9;

  private final boolean framed;
  private final boolean reversed;
  private final double origin;
  private final double resolution;

  /** Boxed once, since every place of every path needs two. */
  private final Double[] coordinates;

  /** An axis whose coordinates are the cells' own numbers. */
  GridAxis(int cells) {
    this(cells, false, false, 0, 1);
  }

  /** An axis in world units. A reversed one numbers its cells from the far end. */
  GridAxis(int cells, boolean reversed, double origin, double resolution) {
    this(cells, true, reversed, origin, resolution);
  }

  private GridAxis(int cells, boolean framed, boolean reversed, double origin, double resolution) {
    this.framed = framed;
    this.reversed = reversed;
    this.origin = origin;
    this.resolution = resolution;
    coordinates = new Double[cells];
    for (int cell = 0; cell < cells; cell++) {
      coordinates[cell] = framed ? centre(reversed ? cells - 1 - cell : cell) : (double) cell;
    }
  }

  /**
   * Computed in decimal, so that an origin of -7.1 and cells of 0.05 give centres with few digits.
   */
  private double centre(int cellsFromOrigin) {
    return BigDecimal.valueOf(cellsFromOrigin + 0.5)
        .multiply(BigDecimal.valueOf(resolution))
        .add(BigDecimal.valueOf(origin))
        .doubleValue();
  }

  int cells() {
    return coordinates.length;
  }

  Double coordinate(int cell) {
    return coordinates[cell];
  }

  /** The cell that holds a coordinate. It may be off the grid, and is NaN for NaN. */
  double cellAt(double coordinate) {
    double fromOrigin = Math.floor((coordinate - origin) / resolution + (framed ? ROUNDING : 0));
    return reversed ? cells() - 1 - fromOrigin : fromOrigin;
  }

  /** A coordinate in cells, such that cell {@code c} reaches from {@code c} to {@code c + 1}. */
  double inCells(double coordinate) {
    double fromOrigin = (coordinate - origin) / resolution;
    return reversed ? cells() - fromOrigin : fromOrigin;
  }

  /** Like {@link #inCells}, but with no frame a coordinate means the middle of its cell. */
  double pointInCells(double coordinate) {
    return framed ? inCells(coordinate) : Math.floor(coordinate) + 0.5;
  }

  /** The first cell whose inside lies beyond {@code inCells}, clipped to the grid. */
  int firstAfter(double inCells) {
    return (int) Math.min(cells(), Math.max(0, Math.floor(inCells + ROUNDING)));
  }

  /** The last cell whose inside lies before {@code inCells}, clipped to the grid. */
  int lastBefore(double inCells) {
    return (int) Math.max(-1, Math.min(cells() - 1, Math.ceil(inCells - ROUNDING) - 1));
  }

  /** The coordinate between a cell and the one before. The cell may be one past the last. */
  double border(int cell) {
    BigDecimal steps = BigDecimal.valueOf(reversed ? cells() - cell : cell);
    return BigDecimal.valueOf(resolution)
        .multiply(steps)
        .add(BigDecimal.valueOf(origin))
        .doubleValue();
  }
}
