package dev.wayfield.map.grid;

import dev.wayfield.events.Frame;
import dev.wayfield.events.Grid;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.Shapes;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/**
 * One floor of a {@link GridLayout}, and its coordinates. A plain grid has one floor, with no name.
 * Columns and rows here are the floor's own.
 */
public final class GridFloor {
  private final @Nullable String name;
  private final int index;
  private final int top;
  private final int stride;
  private final int scale;
  private final GridMoves moves;
  private final @Nullable Frame frame;
  private final Yaw yaw;

  /** These two take {@linkplain Yaw unturned} coordinates. */
  final GridAxis columns;

  final GridAxis rows;

  GridFloor(@Nullable String name, Grid grid, int index, int top, int stride, int scale) {
    this.name = name;
    this.index = index;
    this.top = top;
    this.stride = stride;
    this.scale = scale;
    moves = GridMoves.of(grid.getMoves());
    frame = grid.getFrame();
    int width = GridCells.width(grid);
    int height = grid.getRows().size();
    if (frame == null) {
      yaw = Yaw.NONE;
      columns = new GridAxis(width);
      rows = new GridAxis(height);
    } else {
      yaw = new Yaw(Shapes.checked(frame.getYaw()), frame.getOriginX(), frame.getOriginY());
      columns = new GridAxis(width, false, Shapes.checked(frame.getOriginX()), resolution());
      rows = new GridAxis(height, true, Shapes.checked(frame.getOriginY()), resolution());
    }
  }

  public @Nullable String name() {
    return name;
  }

  /** Its place in the definition's list. */
  public int index() {
    return index;
  }

  /** The layout's row that is its row 0. */
  public int top() {
    return top;
  }

  public int width() {
    return columns.cells();
  }

  public int height() {
    return rows.cells();
  }

  public GridMoves moves() {
    return moves;
  }

  public @Nullable Frame frame() {
    return frame;
  }

  public Yaw yaw() {
    return yaw;
  }

  /** A place in the coordinates that {@link #columns} and {@link #rows} take. */
  Coordinate unturned(Place place) {
    return yaw.unturn(Shapes.x(place), Shapes.y(place));
  }

  /** The centre of a cell on the map. */
  Coordinate centre(int column, int row) {
    return yaw.turn(columns.coordinate(column), rows.coordinate(row));
  }

  /**
   * The corner between a cell and those of the column and row before. It may be one past the last.
   */
  public Place corner(int column, int row) {
    Coordinate onMap = yaw.turn(columns.border(column), rows.border(row));
    Place place = Places.at(onMap.x, onMap.y);
    place.setFloor(name);
    return place;
  }

  /** A point in columns and rows, which are whole at the {@linkplain #corner corners} of cells. */
  public Coordinate inCells(Place point) {
    Coordinate at = unturned(point);
    return new Coordinate(columns.inCells(at.x), rows.inCells(at.y));
  }

  /** The side of a cell. */
  public double resolution() {
    return frame == null ? 1 : frame.getResolution();
  }

  /** The side of a cell, as a multiple of {@link GridLayout#unitLength}. */
  public int scale() {
    return scale;
  }

  public int node(int column, int row) {
    return (top + row + 1) * stride + column + 1;
  }

  /** Visits the cells that a box overlaps, which is measured in cells. */
  void forEachCell(Envelope inCells, IntConsumer visitor) {
    forEachCell(
        columns.firstAfter(inCells.getMinX()),
        rows.firstAfter(inCells.getMinY()),
        columns.lastBefore(inCells.getMaxX()),
        rows.lastBefore(inCells.getMaxY()),
        visitor);
  }

  void forEachCell(int left, int firstRow, int right, int lastRow, IntConsumer visitor) {
    for (int row = firstRow; row <= lastRow; row++) {
      for (int column = left; column <= right; column++) {
        visitor.accept(node(column, row));
      }
    }
  }

  /** Visits the cells that a box in the map's coordinates covers, and with a yaw some more. */
  public void forEachCellIn(Envelope onMap, IntConsumer visitor) {
    Envelope box = yaw.unturn(onMap);
    forEachCell(
        new Envelope(
            columns.inCells(box.getMinX()),
            columns.inCells(box.getMaxX()),
            rows.inCells(box.getMinY()),
            rows.inCells(box.getMaxY())),
        visitor);
  }
}
