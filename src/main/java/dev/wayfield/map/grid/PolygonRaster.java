package dev.wayfield.map.grid;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/**
 * The cells whose inside a simple polygon overlaps: those that its boundary passes through, and
 * those whose centre it holds.
 */
final class PolygonRaster {
  interface RunVisitor {
    void visit(int row, int firstColumn, int lastColumn);
  }

  private final GridAxis columns;
  private final GridAxis rows;
  private final Coordinate[] ring;
  private final Envelope bounds = new Envelope();

  /** The last corner repeats the first. With only two, they are the ends of a line. */
  PolygonRaster(Coordinate[] corners, GridAxis columns, GridAxis rows) {
    this.columns = columns;
    this.rows = rows;

    ring = new Coordinate[corners.length];
    for (int i = 0; i < corners.length; i++) {
      ring[i] = new Coordinate(columns.inCells(corners[i].x), rows.inCells(corners[i].y));
      bounds.expandToInclude(ring[i]);
    }
  }

  /** Runs may overlap, or be empty. */
  void forEachRun(RunVisitor visitor) {
    var crossings = new DoubleArrayList();
    int lastRow = rows.lastBefore(bounds.getMaxY());
    for (int row = rows.firstAfter(bounds.getMinY()); row <= lastRow; row++) {
      crossings.clear();
      for (int i = 1; i < ring.length; i++) {
        Coordinate upper = ring[i - 1].y < ring[i].y ? ring[i - 1] : ring[i];
        Coordinate lower = ring[i - 1].y < ring[i].y ? ring[i] : ring[i - 1];
        if (row < rows.firstAfter(upper.y) || row > rows.lastBefore(lower.y)) {
          continue;
        }
        double entry = upper.y >= row ? upper.x : crossing(upper, lower, row);
        double exit = lower.y <= row + 1 ? lower.x : crossing(upper, lower, row + 1);
        visit(row, Math.min(entry, exit), Math.max(entry, exit), visitor);
        if (upper.y <= row + 0.5 && row + 0.5 < lower.y) {
          crossings.add(crossing(upper, lower, row + 0.5));
        }
      }
      crossings.sort(null);
      for (int i = 1; i < crossings.size(); i += 2) {
        visit(row, crossings.getDouble(i - 1), crossings.getDouble(i), visitor);
      }
    }
  }

  private void visit(int row, double left, double right, RunVisitor visitor) {
    visitor.visit(row, columns.firstAfter(left), columns.lastBefore(right));
  }

  private static double crossing(Coordinate upper, Coordinate lower, double y) {
    return upper.x + (lower.x - upper.x) * (y - upper.y) / (lower.y - upper.y);
  }
}
