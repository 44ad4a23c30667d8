package dev.wayfield.map.grid;

import dev.wayfield.events.Place;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LocalPlane;
import dev.wayfield.map.LocationIndex;
import dev.wayfield.map.Shapes;
import dev.wayfield.map.Snap;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/** Finds cells by arithmetic on coordinates, so a grid needs no tree. */
final class GridLocationIndex extends LocationIndex {
  private final GridLayout grid;

  GridLocationIndex(GridLayout grid) {
    super(grid);
    this.grid = grid;
  }

  @Override
  public int locate(Place place) {
    GridFloor floor = grid.floor(place.getFloor());
    if (floor == null) {
      return Layout.OFF_MAP;
    }
    Coordinate at = floor.unturned(place);
    double column = floor.columns.cellAt(at.x);
    double row = floor.rows.cellAt(at.y);
    boolean inside = column >= 0 && column < floor.width() && row >= 0 && row < floor.height();
    return inside ? floor.node((int) column, (int) row) : Layout.OFF_MAP;
  }

  @Override
  public @Nullable Snap snap(Place place, IntPredicate isOpen) {
    int node = locate(place);
    return node == Layout.OFF_MAP ? null : new Snap(node, Shapes.x(place), Shapes.y(place));
  }

  @Override
  public LocalPlane planeAround(Place place) {
    GridFloor floor = grid.floor(place.getFloor());
    return floor != null && floor.frame() == null
        ? LocalPlane.flat(Math.floor(Shapes.x(place)), Math.floor(Shapes.y(place)))
        : super.planeAround(place);
  }

  boolean sees(Place place, int cell, IntPredicate isWall) {
    GridFloor floor = grid.floorAt(cell);
    Coordinate at = floor.unturned(place);
    return floor.equals(grid.floor(place.getFloor()))
        && new LineOfSight(floor, isWall)
            .isClear(
                floor.columns.pointInCells(at.x),
                floor.rows.pointInCells(at.y),
                grid.column(cell),
                grid.row(cell) - floor.top());
  }

  @Override
  protected double distance(Place place, int node) {
    GridFloor floor = grid.floorAt(node);
    Coordinate at = floor.unturned(place);
    double dx = floor.columns.pointInCells(at.x) - (grid.column(node) + 0.5);
    double dy = floor.rows.pointInCells(at.y) - (grid.row(node) - floor.top() + 0.5);
    return Math.sqrt(dx * dx + dy * dy) * floor.resolution();
  }

  @Override
  protected double initialRadius() {
    return 2 * grid.unitLength();
  }

  @Override
  protected boolean forEachNear(Place place, double radius, IntConsumer visitor) {
    GridFloor floor = grid.floor(place.getFloor());
    if (floor == null) {
      return true;
    }
    Coordinate at = floor.unturned(place);
    double x = floor.columns.pointInCells(at.x);
    double y = floor.rows.pointInCells(at.y);
    double reach = radius / floor.resolution() + 1;
    floor.forEachCell(new Envelope(x - reach, x + reach, y - reach, y + reach), visitor);
    return !(reach < Math.max(Math.max(x, floor.width() - x), Math.max(y, floor.height() - y)));
  }
}
