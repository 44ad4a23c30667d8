package dev.wayfield.routing.reach;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.operation.polygonize.Polygonizer;

/**
 * A set of square cells, and the polygons that they form. Cell (x, y) reaches to (x + 1, y + 1).
 */
final class Raster {
  private static final GeometryFactory GEOMETRY = new GeometryFactory();
  private static final BitSet EMPTY = new BitSet();

  /** The cells of a row from {@code from} up to, but not including, {@code to}. */
  private interface RunVisitor {
    void visit(int y, int from, int to);
  }

  private final List<BitSet> rows = new ArrayList<>();

  /** Adds the cells of a row from {@code from} up to, but not including, {@code to}. */
  void add(int y, int from, int to) {
    while (rows.size() <= y) {
      rows.add(new BitSet(0));
    }
    rows.get(y).set(from, to);
  }

  void addRow(int y, BitSet cells) {
    forEachRun(y, cells, this::add);
  }

  /** With cells twice as wide, each of which is set if any part of it was. */
  Raster halved() {
    var halved = new Raster();
    forEachRun((y, from, to) -> halved.add(y / 2, from / 2, (to + 1) / 2));
    return halved;
  }

  /**
   * With all cells within this many of a set one. No set cell may be nearer than that to an axis.
   */
  Raster grown(int cells) {
    var grown = new Raster();
    forEachRun(
        (y, from, to) -> {
          for (int near = y - cells; near <= y + cells; near++) {
            grown.add(near, from - cells, to + cells);
          }
        });
    return grown;
  }

  /** With only the cells that have no unset one within this many. */
  Raster shrunk(int cells) {
    var shrunk = new Raster();
    for (int y = 0; y < rows.size(); y++) {
      var common = (BitSet) row(y).clone();
      for (int near = y - cells; near <= y + cells; near++) {
        common.and(row(near));
      }
      forEachRun(
          y,
          common,
          (row, from, to) -> {
            if (to - from > 2 * cells) {
              shrunk.add(row, from + cells, to - cells);
            }
          });
    }
    return shrunk;
  }

  /** How many corners its polygons have. Each is the end of one level side. */
  long cornerCount() {
    long[] sides = {0};
    forEachLevelSide((y, from, to) -> sides[0]++);
    return 2 * sides[0];
  }

  /** Valid polygons, in a fixed order. */
  List<Polygon> polygons() {
    var polygonizer = new Polygonizer();
    polygonizer.setCheckRingsValid(false);
    forEachLevelSide((y, from, to) -> polygonizer.add(line(from, y, to, y)));
    transposed().forEachLevelSide((x, from, to) -> polygonizer.add(line(x, from, x, to)));
    List<Polygon> filled = new ArrayList<>();
    for (Object face : polygonizer.getPolygons()) {
      // A normal polygon starts at its least corner, which is that of one of its cells too.
      var polygon = (Polygon) ((Polygon) face).norm();
      Coordinate least = polygon.getCoordinate();
      if (row((int) least.y).get((int) least.x)) {
        filled.add(polygon);
      }
    }
    filled.sort(Comparator.comparing(Polygon::getCoordinate));
    return filled;
  }

  private Raster transposed() {
    var transposed = new Raster();
    forEachRun(
        (y, from, to) -> {
          for (int x = from; x < to; x++) {
            transposed.add(x, y, y + 1);
          }
        });
    return transposed;
  }

  /** Sides with their cells on different sides are kept apart, so two meet only at their ends. */
  private void forEachLevelSide(RunVisitor visitor) {
    for (int y = 0; y <= rows.size(); y++) {
      forEachRun(y, difference(row(y), row(y - 1)), visitor);
      forEachRun(y, difference(row(y - 1), row(y)), visitor);
    }
  }

  private void forEachRun(RunVisitor visitor) {
    for (int y = 0; y < rows.size(); y++) {
      forEachRun(y, rows.get(y), visitor);
    }
  }

  private static void forEachRun(int y, BitSet cells, RunVisitor visitor) {
    for (int from = cells.nextSetBit(0); from >= 0; ) {
      int to = cells.nextClearBit(from);
      visitor.visit(y, from, to);
      from = cells.nextSetBit(to);
    }
  }

  private BitSet row(int y) {
    return y >= 0 && y < rows.size() ? rows.get(y) : EMPTY;
  }

  private static BitSet difference(BitSet cells, BitSet without) {
    var rest = (BitSet) cells.clone();
    rest.andNot(without);
    return rest;
  }

  private static LineString line(int x0, int y0, int x1, int y1) {
    return GEOMETRY.createLineString(
        new Coordinate[] {new Coordinate(x0, y0), new Coordinate(x1, y1)});
  }
}
