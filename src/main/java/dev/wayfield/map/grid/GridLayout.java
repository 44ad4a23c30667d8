package dev.wayfield.map.grid;

import dev.wayfield.events.Floor;
import dev.wayfield.events.Grid;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.AreaSelector;
import dev.wayfield.map.Factors;
import dev.wayfield.map.Floors;
import dev.wayfield.map.Headings;
import dev.wayfield.map.IntSets;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LocationIndex;
import dev.wayfield.map.MapException;
import dev.wayfield.map.OneWay;
import dev.wayfield.map.Profile;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;

/**
 * Square cells, numbered row by row inside a border of walls. A cell's neighbour is therefore at a
 * fixed {@link #offset}, and no loop needs a bounds check.
 *
 * <p>Several {@linkplain GridFloor floors} lie one below the other, with a row of walls between
 * each two, and walls to the right of the narrower ones. So searches and tables see one grid.
 * Columns and rows here are those of that whole.
 */
public final class GridLayout extends Layout {
  // A region's side is a power of two between these, and about a sixteenth of the map's.
  private static final int MIN_REGION_SHIFT = 3;
  private static final int MAX_REGION_SHIFT = 7;

  /** At the highest factor, a route over this many cells of scale 1 still cannot overflow. */
  private static final long MAX_SCALED_CELLS = 800_000_000;

  private final GridCells cells;
  private final List<GridFloor> floors = new ArrayList<>();
  private final Map<String, GridFloor> floorsByName = new HashMap<>();
  private final List<String> floorNames;

  /** By row, counting the border. A row of walls belongs to the floor above it. */
  private final GridFloor[] floorsByRow;

  private final GridMoves moves;
  private final boolean mixesMoves;
  private final int largestScale;
  private final double unitLength;
  private final int stride;
  private final int regionShift;
  private final int[] offsets = new int[8];
  private final GridLocationIndex locations;
  private final AreaSelector areas;

  public GridLayout(Grid grid) {
    this(List.of(grid), List.of());
  }

  /** A building, which has at least one floor. */
  public GridLayout(List<Floor> floors) {
    this(
        floors.stream().map(Floor::getGrid).toList(),
        Floors.checked(floors.stream().map(Floor::getName).toList()));
  }

  private GridLayout(List<Grid> grids, List<String> names) {
    cells = new GridCells(grids);
    floorNames = names;
    stride = cells.width() + 2;
    floorsByRow = new GridFloor[cells.height() + 2];
    var scales = new CellScales(grids);
    unitLength = scales.unitLength();
    for (Grid grid : grids) {
      int index = floors.size();
      addFloor(names.isEmpty() ? null : names.get(index), grid, scales.scale(index));
    }
    floorsByRow[0] = floors.get(0);
    moves = floors.stream().map(GridFloor::moves).reduce(GridMoves::orFreer).orElseThrow();
    mixesMoves = floors.stream().anyMatch(floor -> floor.moves().rule() != moves.rule());
    largestScale = floors.stream().mapToInt(GridFloor::scale).max().orElseThrow();
    if (floors.stream()
            .mapToLong(floor -> (long) floor.width() * floor.height() * floor.scale())
            .sum()
        > MAX_SCALED_CELLS) {
      throw new MapException("floors this large need resolutions in a simpler ratio");
    }
    int sideShift = 32 - Integer.numberOfLeadingZeros(Math.max(cells.width(), cells.height()) - 1);
    regionShift = Math.max(MIN_REGION_SHIFT, Math.min(MAX_REGION_SHIFT, sideShift - 4));
    for (int direction = 0; direction < 8; direction++) {
      offsets[direction] = GridMoves.dy(direction) * stride + GridMoves.dx(direction);
    }
    locations = new GridLocationIndex(this);
    areas = new GridAreaSelector(this);
  }

  private void addFloor(@Nullable String name, Grid grid, int scale) {
    GridFloor above = floors.isEmpty() ? null : floors.get(floors.size() - 1);
    int top = above == null ? 0 : above.top() + above.height() + 1;
    try {
      cells.read(grid, top);
      var floor = new GridFloor(name, grid, floors.size(), top, stride, scale);
      floors.add(floor);
      Arrays.fill(floorsByRow, top + 1, top + floor.height() + 2, floor);
      if (name != null) {
        floorsByName.put(name, floor);
      }
    } catch (MapException e) {
      throw name == null ? e : new MapException("floor '" + name + "': " + e.getMessage());
    }
  }

  /** How many cells these floors take together, with the walls that fill the gaps. */
  public static long cellCount(List<Grid> floors) {
    return floors.stream().mapToInt(GridCells::width).max().orElse(0) * GridCells.height(floors);
  }

  public int width() {
    return cells.width();
  }

  public int height() {
    return cells.height();
  }

  /** In the order of the definition. There is at least one. */
  public List<GridFloor> gridFloors() {
    return Collections.unmodifiableList(floors);
  }

  public GridFloor floorAt(int node) {
    return floors.size() == 1 ? floors.get(0) : floorsByRow[node / stride];
  }

  /** The floor of this name, or with no name the only floor. Null if there is none such. */
  public @Nullable GridFloor floor(@Nullable String name) {
    if (name == null) {
      return floors.size() == 1 ? floors.get(0) : null;
    }
    return floorsByName.get(name);
  }

  @Override
  public List<String> floors() {
    return floorNames;
  }

  @Override
  public @Nullable String floorOf(int node) {
    return floorAt(node).name();
  }

  /** The rule that allows every step that any floor does. */
  public GridMoves moves() {
    return moves;
  }

  /** Whether some floor allows fewer steps than {@link #moves}. */
  public boolean mixesMoves() {
    return mixesMoves;
  }

  /** The side of a cell, or where floors differ in that, a length that divides all their sides. */
  public double unitLength() {
    return unitLength;
  }

  @Override
  public boolean isScaled() {
    return largestScale > 1;
  }

  @Override
  public int scale(int element) {
    return isScaled() ? floorAt(element).scale() : 1;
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
    int rows = Integer.signum(offset / 2);
    int columns = offset - rows * stride;
    return Math.abs(columns) <= 1 ? GridMoves.direction(columns, rows) : -1;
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

  /** Whether no wall lies between a place and a cell. One that the place lies in does not count. */
  public boolean sees(Place place, int cell, IntPredicate isWall) {
    return locations.sees(place, cell, isWall);
  }

  @Override
  public AreaSelector areas() {
    return areas;
  }

  @Override
  public Place place(int node) {
    int row = row(node);
    GridFloor floor = floorsByRow[row + 1];
    if (!floor.yaw().isNone()) {
      Coordinate centre = floor.centre(column(node), row - floor.top());
      Place turned = Places.at(centre.x, centre.y);
      turned.setFloor(floor.name());
      return turned;
    }
    Place place =
        Places.at(
            floor.columns.coordinate(node - node(0, row)),
            floor.rows.coordinate(row - floor.top()));
    place.setFloor(floor.name());
    return place;
  }

  @Override
  public double x(int node) {
    GridFloor floor = floorAt(node);
    return floor.yaw().isNone()
        ? floor.columns.coordinate(column(node))
        : floor.centre(column(node), row(node) - floor.top()).x;
  }

  @Override
  public double y(int node) {
    GridFloor floor = floorAt(node);
    int row = row(node) - floor.top();
    return floor.yaw().isNone() ? floor.rows.coordinate(row) : floor.centre(column(node), row).y;
  }

  @Override
  public double planeX(int node) {
    return column(node) * unitLength;
  }

  @Override
  public double planeY(int node) {
    return row(node) * unitLength;
  }

  @Override
  public double stepLength(int from, int to) {
    return straightLine(from, to) * scale(from);
  }

  /**
   * The length of steps with these {@linkplain GridMoves#weight weights} on the floor of a cell. It
   * is what they cost at a factor of one, to the last digit.
   */
  public double lengthOf(long weightOfSteps, int cell) {
    return (double) (weightOfSteps * scale(cell)) / GridMoves.STRAIGHT * unitLength;
  }

  /** It counts cells, since coordinates far from the origin would blur a diagonal's angle. */
  @Override
  public double heading(int from, int to) {
    int rows = row(to) - row(from);
    GridFloor floor = floorAt(from);
    return floor
        .yaw()
        .turn(Headings.of(column(to) - column(from), floor.frame() == null ? rows : -rows));
  }

  /**
   * The direction of a one-way area on these cells, measured from their floor's own x axis.
   *
   * @param strict whether cells of floors that differ in yaw are refused, or else the first decides
   */
  public OneWay alongOwnAxes(OneWay onMap, int[] cells, boolean strict) {
    double yaw = cells.length == 0 ? 0 : floorAt(cells[0]).yaw().degrees();
    if (strict && Arrays.stream(cells).anyMatch(cell -> floorAt(cell).yaw().degrees() != yaw)) {
      throw new MapException("these floors differ in yaw, so each needs its own one-way area");
    }
    return yaw == 0 ? onMap : OneWay.of(StrictMath.toDegrees(onMap.radians()) - yaw);
  }

  @Override
  public double weightOf(double cost) {
    return cost / unitLength * (GridMoves.STRAIGHT * Factors.ONE);
  }

  @Override
  public double nodeSpan() {
    return Math.sqrt(2) * unitLength * largestScale;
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
    Profile widest = Profile.POINT;
    for (GridFloor floor : floors) {
      widest = widest.orWider(Footprint.profile(radius / floor.resolution(), floor.scale()));
    }
    return widest;
  }

  @Override
  public int[] nodesAround(int[] elements, Profile profile) {
    var around = new IntArrayList();
    for (int first = 0, last = 0; first < elements.length; first = ++last) {
      while (last + 1 < elements.length && elements[last + 1] == elements[last] + 1) {
        last++;
      }
      GridFloor floor = floorAt(elements[first]);
      // One more than the footprint, since a cell decides the steps of all its neighbours.
      int reach = Footprint.reach(profile, floor.scale()) + 1;
      int row = row(elements[first]) - floor.top();
      boolean stacked = IntSets.containsRange(elements, first, last, -stride);
      // If the row above had the same run, it has added all but the lowest row of cells.
      floor.forEachCell(
          Math.max(0, column(elements[first]) - reach),
          Math.max(0, stacked ? row + reach : row - reach),
          Math.min(floor.width() - 1, column(elements[last]) + reach),
          Math.min(floor.height() - 1, row + reach),
          around::add);
    }
    return IntSets.sortedDistinct(around);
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
