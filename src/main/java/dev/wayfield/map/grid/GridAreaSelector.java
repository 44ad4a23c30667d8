package dev.wayfield.map.grid;

import static java.util.Objects.requireNonNull;

import dev.wayfield.map.AreaSelector;
import dev.wayfield.map.Shapes;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Polygon;

/** Selects the cells whose inside a shape overlaps. */
final class GridAreaSelector extends AreaSelector {
  private final GridLayout grid;

  GridAreaSelector(GridLayout grid) {
    super(grid.locations());
    this.grid = grid;
  }

  @Override
  protected void selectBox(Envelope box, @Nullable String floorName, IntConsumer elements) {
    GridFloor floor = requireNonNull(grid.floor(floorName));
    if (!floor.yaw().isNone()) {
      selectRing(Shapes.geometry(box).getCoordinates(), floor, elements);
      return;
    }
    floor.forEachCell(
        new Envelope(
            floor.columns.pointInCells(box.getMinX()),
            floor.columns.pointInCells(box.getMaxX()),
            floor.rows.pointInCells(box.getMinY()),
            floor.rows.pointInCells(box.getMaxY())),
        elements);
  }

  @Override
  protected void selectPolygon(Polygon polygon, @Nullable String floorName, IntConsumer elements) {
    selectRing(polygon.getCoordinates(), requireNonNull(grid.floor(floorName)), elements);
  }

  private static void selectRing(Coordinate[] corners, GridFloor floor, IntConsumer elements) {
    Coordinate[] unturned =
        Arrays.stream(corners).map(at -> floor.yaw().unturn(at.x, at.y)).toArray(Coordinate[]::new);
    new PolygonRaster(unturned, floor.columns, floor.rows)
        .forEachRun((row, first, last) -> floor.forEachCell(first, row, last, row, elements));
  }
}
