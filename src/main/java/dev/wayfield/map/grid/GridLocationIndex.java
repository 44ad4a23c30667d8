package dev.wayfield.map.grid;

import dev.wayfield.events.Place;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LocationIndex;
import dev.wayfield.map.Shapes;
import dev.wayfield.map.Snap;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/** Finds cells by arithmetic on coordinates, so a grid needs no tree. */
final class GridLocationIndex extends LocationIndex {
  private final GridLayout grid;
  private final GridAxis columns;
  private final GridAxis rows;

  GridLocationIndex(GridLayout grid, GridAxis columns, GridAxis rows) {
    super(grid);
    this.grid = grid;
    this.columns = columns;
    this.rows = rows;
  }

  @Override
  public int locate(Place place) {
    double column = columns.cellAt(Shapes.x(place));
    double row = rows.cellAt(Shapes.y(place));
    boolean inside = column >= 0 && column < grid.width() && row >= 0 && row < grid.height();
    return inside ? grid.node((int) column, (int) row) : Layout.OFF_MAP;
  }

  @Override
  public @Nullable Snap snap(Place place, IntPredicate isOpen) {
    int node = locate(place);
    return node == Layout.OFF_MAP ? null : new Snap(node, Shapes.x(place), Shapes.y(place));
  }

  @Override
  protected double distance(Place place, int node) {
    double dx = columns.pointInCells(Shapes.x(place)) - (grid.column(node) + 0.5);
    double dy = rows.pointInCells(Shapes.y(place)) - (grid.row(node) + 0.5);
    return Math.sqrt(dx * dx + dy * dy) * grid.resolution();
  }

  @Override
  protected double initialRadius() {
    return 2 * grid.resolution();
  }

  @Override
  protected boolean forEachNear(Place place, double radius, IntConsumer visitor) {
    double x = columns.pointInCells(Shapes.x(place));
    double y = rows.pointInCells(Shapes.y(place));
    double reach = radius / grid.resolution() + 1;
    grid.forEachCell(new Envelope(x - reach, x + reach, y - reach, y + reach), visitor);
    return !(reach < Math.max(Math.max(x, grid.width() - x), Math.max(y, grid.height() - y)));
  }
}
