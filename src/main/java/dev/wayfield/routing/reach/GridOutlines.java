package dev.wayfield.routing.reach;

import dev.wayfield.events.Place;
import dev.wayfield.map.grid.GridFloor;
import dev.wayfield.map.grid.GridLayout;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Polygon;

/** Draws a set of cells along their own sides, floor by floor. */
final class GridOutlines {
  private GridOutlines() {}

  /** With too many corners, it draws blocks of 2, 4 or more cells a side that hold any of them. */
  static Outlines of(GridLayout grid, BitSet cells, int maxCorners) {
    List<GridFloor> floors = grid.gridFloors();
    List<Raster> rasters = floors.stream().map(floor -> cellsOf(floor, cells)).toList();
    int side = 1;
    for (int longest = Math.max(grid.width(), grid.height());
        side < longest && rasters.stream().mapToLong(Raster::cornerCount).sum() > maxCorners;
        side *= 2) {
      rasters = rasters.stream().map(Raster::halved).toList();
    }
    List<List<Place>> rings = new ArrayList<>();
    for (GridFloor floor : floors) {
      for (Polygon polygon : rasters.get(floor.index()).polygons()) {
        Outlines.addRings(polygon, cornersOf(floor, side), rings);
      }
    }
    return new Outlines(rings, side > 1);
  }

  private static Raster cellsOf(GridFloor floor, BitSet cells) {
    var raster = new Raster();
    for (int row = 0; row < floor.height(); row++) {
      int first = floor.node(0, row);
      raster.addRow(row, cells.get(first, first + floor.width()));
    }
    return raster;
  }

  private static Function<Coordinate, Place> cornersOf(GridFloor floor, int side) {
    return corner ->
        floor.corner(
            Math.min(floor.width(), (int) (corner.x * side)),
            Math.min(floor.height(), (int) (corner.y * side)));
  }
}
