package dev.wayfield.simulation;

import dev.wayfield.events.Place;
import java.awt.Point;
import java.awt.geom.Point2D;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Whether a wall or closure lies between a place and a cell. On a graph, none ever does. */
final class ReferenceSight {
  private static final double HAIR = ReferenceGrid.HAIR;

  private ReferenceSight() {}

  /** The wall that the place itself lies in does not count. A gap between two corners is shut. */
  static boolean isClear(ReferenceNetwork network, Place from, int to) {
    if (!(network.layout.distance(from, to) >= 0) || !network.layout.isGrid()) {
      return network.layout.distance(from, to) >= 0;
    }
    ReferenceGrid grid = network.layout.gridOf(to);
    Point2D start = grid.inCells(from);
    double right = grid.column(to) - start.getX();
    double down = grid.row(to) - start.getY();
    double[] shares =
        Stream.of(DoubleStream.of(0, 1), rims(start.getX(), right), rims(start.getY(), down))
            .flatMapToDouble(each -> each)
            .sorted()
            .toArray();
    boolean inTheOpen = false;
    Point before = null;
    for (int i = 1; i < shares.length; i++) {
      if (shares[i] - shares[i - 1] > HAIR) {
        double middle = (shares[i - 1] + shares[i]) / 2;
        var cell =
            new Point(
                (int) Math.round(start.getX() + middle * right),
                (int) Math.round(start.getY() + middle * down));
        boolean solid = network.isSolid(grid.cell(cell.x, cell.y));
        boolean pinched =
            before != null
                && network.isSolid(grid.cell(before.x, cell.y))
                && network.isSolid(grid.cell(cell.x, before.y));
        if (inTheOpen && (solid || pinched)) {
          return false;
        }
        inTheOpen |= !solid;
        before = cell;
      }
    }
    return true;
  }

  /** The shares of a move along one axis at which it crosses from one cell to the next. */
  private static DoubleStream rims(double start, double move) {
    return DoubleStream.iterate(
            Math.floor(Math.min(start, start + move)) - 0.5,
            rim -> rim < Math.max(start, start + move),
            rim -> rim + 1)
        .map(rim -> (rim - start) / move)
        .filter(share -> share > 0 && share < 1);
  }
}
