package dev.wayfield.map.grid;

import dev.wayfield.events.Frame;
import dev.wayfield.events.Grid;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.AreaSelector;
import dev.wayfield.map.IntSets;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LocationIndex;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Profile;
import dev.wayfield.map.Shapes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * Square cells, numbered row by row inside a border of walls. A cell's neighbour is therefore at a
 * fixed {@link #offset}, and no loop needs a bounds check.
 */
public final class GridLayout extends Layout {
  // A region's side is a power of two between these, and about a sixteenth of the map's.
  private static final int MIN_REGION_SHIFT = 3;
  private static final int MAX_REGION_SHIFT = 7;

  private final GridCells cells;
  private final GridMoves moves;
  private final @Nullable Frame frame;
  private final GridAxis columns;
  private final GridAxis rows;
  private final double resolution;
  private final int stride;
  private final int regionShift;
  private final int[] offsets = new int[8];
  private final LocationIndex locations;
  private final AreaSelector areas;

  public GridLayout(Grid grid) {
    cells = new GridCells(grid);
    moves = GridMoves.of(grid.getMoves());
    frame = grid.getFrame();
    stride = cells.width() + 2;
    int sideShift = 32 - Integer.numberOfLeadingZeros(Math.max(cells.width(), cells.height()) - 1);
    regionShift = Math.max(MIN_REGION_SHIFT, Math.min(MAX_REGION_SHIFT, sideShift - 4));
    if (frame == null) {
      resolution = 1;
      columns = new GridAxis(cells.width());
      rows = new GridAxis(cells.height());
    } else {
      resolution = frame.getResolution();
      if (!(resolution >= 1e-9 && resolution <= 1e9)) {
        throw new MapException("resolution " + resolution + " is outside 1e-9 to 1e9");
      }
      columns = new GridAxis(cells.width(), false, Shapes.checked(frame.getOriginX()), resolution);
      rows = new GridAxis(cells.height(), true, Shapes.checked(frame.getOriginY()), resolution);
    }
    for (int direction = 0; direction < 8; direction++) {
      offsets[direction] = GridMoves.dy(direction) * stride + GridMoves.dx(direction);
    }
    locations = new GridLocationIndex(this, columns, rows);
    areas = new GridAreaSelector(this, columns, rows);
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

  /** The side of a cell. */
  public double resolution() {
    return resolution;
  }

  /** The offset from a cell to the one below it. */
  public int stride() {
    return stride;
  }

  public int offset(int direction) {
    return offsets[direction];
  }

  /** The direction of the step that has this offset, or -1 if none has. */
  public int direction(int offset) {
    for (int direction = 0; direction < 8; direction++) {
      if (offsets[direction] == offset) {
        return direction;
      }
    }
    return -1;
  }

  /** The index at which the straight run that starts at {@code cells[first]} ends. */
  public static int runEnd(int[] cells, int first) {
    int offset = cells[first + 1] - cells[first];
    int last = first + 1;
    while (last + 1 < cells.length && cells[last + 1] - cells[last] == offset) {
      last++;
    }
    return last;
  }

  /** Row 0 is the top one. The border is at column or row -1, and at one past the last. */
  public int node(int column, int row) {
    return (row + 1) * stride + column + 1;
  }

  public int column(int node) {
    return node % stride - 1;
  }

  public int row(int node) {
    return node / stride - 1;
  }

  @Override
  public int nodeCount() {
    return stride * (height() + 2);
  }

  @Override
  public LocationIndex locations() {
    return locations;
  }

  @Override
  public AreaSelector areas() {
    return areas;
  }

  @Override
  public Place place(int node) {
    int row = row(node);
    return Places.at(columns.coordinate(node - node(0, row)), rows.coordinate(row));
  }

  @Override
  public double x(int node) {
    return columns.coordinate(column(node));
  }

  @Override
  public double y(int node) {
    return rows.coordinate(row(node));
  }

  @Override
  public double planeX(int node) {
    return column(node) * resolution;
  }

  @Override
  public double planeY(int node) {
    return row(node) * resolution;
  }

  @Override
  public double nodeSpan() {
    return Math.sqrt(2) * resolution;
  }

  @Override
  public boolean isTwoWay() {
    return true;
  }

  @Override
  public String kind() {
    return "grid";
  }

  @Override
  public int regionOf(int node) {
    int regionsInRow = (width() >> regionShift) + 1;
    int row = row(node);
    return (row >> regionShift) * regionsInRow + ((node - node(0, row)) >> regionShift);
  }

  @Override
  public Profile profile(double radius) {
    return Footprint.profile(radius / resolution);
  }

  @Override
  public int[] nodesAround(int[] elements, Profile profile) {
    // One more than the footprint, since a cell decides the steps of all its neighbours.
    int reach = Footprint.reach(profile) + 1;
    var around = new IntArrayList();
    for (int first = 0, last = 0; first < elements.length; first = ++last) {
      while (last + 1 < elements.length && elements[last + 1] == elements[last] + 1) {
        last++;
      }
      int row = row(elements[first]);
      boolean stacked = IntSets.containsRange(elements, first, last, -stride);
      // If the row above had the same run, it has added all but the lowest row of cells.
      forEachCell(
          Math.max(0, column(elements[first]) - reach),
          Math.max(0, stacked ? row + reach : row - reach),
          Math.min(width() - 1, column(elements[last]) + reach),
          Math.min(height() - 1, row + reach),
          around::add);
    }
    return IntSets.sortedDistinct(around);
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

  void forEachCell(int left, int top, int right, int bottom, IntConsumer visitor) {
    for (int row = top; row <= bottom; row++) {
      for (int column = left; column <= right; column++) {
        visitor.accept(node(column, row));
      }
    }
  }

  @Override
  public BitSet definedWalls() {
    return cells.copyOfWalls();
  }

  @Override
  public int @Nullable [] definedFactors() {
    return cells.factors();
  }
}
