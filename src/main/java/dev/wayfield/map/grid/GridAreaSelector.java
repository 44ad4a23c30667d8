package dev.wayfield.map.grid;

import dev.wayfield.map.AreaSelector;
import java.util.function.IntConsumer;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Polygon;

/** Selects the cells whose inside a shape overlaps. */
final class GridAreaSelector extends AreaSelector {
  private final GridLayout grid;
  private final GridAxis columns;
  private final GridAxis rows;

  GridAreaSelector(GridLayout grid, GridAxis columns, GridAxis rows) {
    super(grid.locations());
    this.grid = grid;
    this.columns = columns;
    this.rows = rows;
  }

  @Override
  protected void selectBox(Envelope box, IntConsumer elements) {
    grid.forEachCell(
        new Envelope(
            columns.pointInCells(box.getMinX()),
            columns.pointInCells(box.getMaxX()),
            rows.pointInCells(box.getMinY()),
            rows.pointInCells(box.getMaxY())),
        elements);
  }

  @Override
  protected void selectPolygon(Polygon polygon, IntConsumer elements) {
    new PolygonRaster(polygon, columns, rows)
        .forEachRun((row, first, last) -> grid.forEachCell(first, row, last, row, elements));
  }
}
