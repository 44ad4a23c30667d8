package dev.wayfield.simulation;

import dev.wayfield.events.Area;
import dev.wayfield.events.Frame;
import dev.wayfield.events.Grid;
import dev.wayfield.events.Moves;
import dev.wayfield.events.Place;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A grid or one floor of several, with cells numbered row by row from the top left. */
final class ReferenceGrid implements ReferenceLayout {
  /** Less than any real distance in a scenario, and more than any rounding error. */
  static final double HAIR = 1e-9;

  final int width;
  final int height;
  final double resolution;
  private final Grid grid;
  final String floor;
  private final int firstCell;
  private final int firstArc;
  private final Frame frame;
  private final List<Arc> arcs = new ArrayList<>();
  private final List<List<Arc>> arcsFrom = new ArrayList<>();

  ReferenceGrid(Grid grid) {
    this(grid, null, 0, 0);
  }

  /** A floor whose cells and arcs are numbered after those of the floors before it. */
  ReferenceGrid(Grid grid, String floor, int firstCell, int firstArc) {
    this.grid = grid;
    this.floor = floor;
    this.firstCell = firstCell;
    this.firstArc = firstArc;
    frame = grid.getFrame();
    width = grid.getRows().get(0).length();
    height = grid.getRows().size();
    resolution = frame == null ? 1 : frame.getResolution();
    for (int cell = firstCell; has(cell); cell++) {
      arcsFrom.add(new ArrayList<>());
      for (int down = -1; down <= 1; down++) {
        for (int right = -1; right <= 1; right++) {
          arc(cell, right, down);
        }
      }
    }
  }

  private void arc(int from, int right, int down) {
    int to = cell(column(from) + right, row(from) + down);
    boolean diagonal = right != 0 && down != 0;
    if (to == NOWHERE || to == from || (diagonal && grid.getMoves() == Moves.FOUR)) {
      return;
    }
    List<Integer> beside = diagonal ? List.of(from + right, from + down * width) : List.of();
    double length = Math.hypot(right, down) * resolution;
    var arc = new Arc(firstArc + arcs.size(), from, to, length, length, null, beside);
    arcs.add(arc);
    arcsFrom(from).add(arc);
  }

  int column(int cell) {
    return (cell - firstCell) % width;
  }

  int row(int cell) {
    return (cell - firstCell) / width;
  }

  int cell(int column, int row) {
    return column < 0 || row < 0 || column >= width || row >= height
        ? NOWHERE
        : firstCell + row * width + column;
  }

  IntStream cells() {
    return IntStream.range(firstCell, firstCell + size());
  }

  boolean has(int cell) {
    return cell >= firstCell && cell < firstCell + size();
  }

  @Override
  public List<ReferenceGrid> grids() {
    return List.of(this);
  }

  @Override
  public boolean hasSeveralFloors() {
    return false;
  }

  /** Any step into a cell. They all have its factor. */
  Arc arcInto(int cell) {
    int neighbour = arcsFrom(cell).get(0).to();
    return arcsFrom(neighbour).stream().filter(in -> in.to() == cell).findFirst().orElseThrow();
  }

  boolean hasFrame() {
    return frame != null;
  }

  Moves moves() {
    return grid.getMoves();
  }

  @Override
  public int size() {
    return width * height;
  }

  @Override
  public List<Arc> arcs() {
    return arcs;
  }

  @Override
  public List<Arc> arcsFrom(int place) {
    return arcsFrom.get(place - firstCell);
  }

  @Override
  public int locate(Place place) {
    if (!Objects.equals(place.getFloor(), floor)) {
      return NOWHERE;
    }
    if (frame == null) {
      return cell((int) Math.floor(place.getX()), (int) Math.floor(place.getY()));
    }
    int column = (int) Math.floor((place.getX() - frame.getOriginX()) / resolution);
    int rowFromBottom = (int) Math.floor((place.getY() - frame.getOriginY()) / resolution);
    return cell(column, height - 1 - rowFromBottom);
  }

  @Override
  public int identify(Place place) {
    int cell = locate(place);
    return cell != NOWHERE && Points.distance(place, place(cell)) < HAIR ? cell : NOWHERE;
  }

  @Override
  public Place place(int cell) {
    return place(column(cell), row(cell));
  }

  /** Where a cell is, or would be if the map went that far. */
  Place place(int column, int row) {
    Place place =
        frame == null
            ? EventBuilders.at(column, row)
            : EventBuilders.at(
                frame.getOriginX() + (column + 0.5) * resolution,
                frame.getOriginY() + (height - row - 0.5) * resolution);
    place.setFloor(floor);
    return place;
  }

  @Override
  public Place measured(Place place) {
    return frame == null
        ? Points.beside(place, Math.floor(place.getX()), Math.floor(place.getY()))
        : place;
  }

  /** A place's column and row, with fractions. They are whole at the centre of a cell. */
  Point2D inCells(Place place) {
    Place first = place(0, 0);
    Place at = measured(place);
    return new Point2D.Double(
        (at.getX() - first.getX()) / resolution,
        (frame == null ? 1 : -1) * (at.getY() - first.getY()) / resolution);
  }

  @Override
  public Region region(Area area) {
    var cells = new BitSet();
    ReferenceLayout.placesOf(area)
        .map(this::locate)
        .filter(at -> at != NOWHERE)
        .forEach(cells::set);
    if (!Objects.equals(area.getFloor(), floor)) {
      return new Region(cells, new BitSet());
    }
    Path2D polygon =
        area.getPolygon().isEmpty() ? null : ReferenceLayout.outline(area.getPolygon());
    for (int cell = firstCell; has(cell); cell++) {
      if ((area.getBox() != null && takes(ReferenceLayout.outline(area.getBox()), cell))
          || (polygon != null && polygon.intersects(inside(cell)))) {
        cells.set(cell);
      }
    }
    return new Region(cells, new BitSet());
  }

  private boolean takes(Rectangle2D box, int cell) {
    if (frame != null) {
      return box.intersects(inside(cell));
    }
    return Math.floor(box.getMinX()) <= column(cell)
        && column(cell) <= box.getMaxX() + HAIR
        && Math.floor(box.getMinY()) <= row(cell)
        && row(cell) <= box.getMaxY() + HAIR;
  }

  private Rectangle2D inside(int cell) {
    double toCorner = frame == null ? 0 : resolution / 2;
    double side = resolution - 2 * HAIR;
    Place place = place(cell);
    return new Rectangle2D.Double(
        place.getX() - toCorner + HAIR, place.getY() - toCorner + HAIR, side, side);
  }

  @Override
  public boolean holds(Area area) {
    return area.getEdges().isEmpty()
        && area.getPlaces().stream().allMatch(place -> locate(place) != NOWHERE);
  }

  @Override
  public boolean startsAsWall(int cell) {
    return "@OTW#".indexOf(letter(cell)) >= 0;
  }

  @Override
  public double startingFactor(Arc arc) {
    if (!grid.getFactors().isEmpty()) {
      return grid.getFactors().get(arc.to() - firstCell);
    }
    return Character.isDigit(letter(arc.to())) ? letter(arc.to()) - '0' : 1;
  }

  private char letter(int cell) {
    return grid.getRows().get(row(cell)).charAt(column(cell));
  }

  @Override
  public BitSet tooTight(BitSet closed, double radius) {
    var tight = (BitSet) closed.clone();
    int reach = (int) Math.ceil(radius / resolution);
    for (int cell = firstCell; has(cell); cell++) {
      for (int down = -reach; down <= reach; down++) {
        for (int right = -reach; right <= reach; right++) {
          int other = cell(column(cell) + right, row(cell) + down);
          double gap =
              Math.hypot(Math.max(0, Math.abs(right) - 0.5), Math.max(0, Math.abs(down) - 0.5));
          if ((other == NOWHERE || closed.get(other)) && gap * resolution < radius - HAIR) {
            tight.set(cell);
          }
        }
      }
    }
    return tight;
  }

  @Override
  public boolean clearsCorners(Arc arc, IntPredicate open) {
    if (arc.beside().isEmpty()) {
      return true;
    }
    boolean one = open.test(arc.beside().get(0));
    boolean other = open.test(arc.beside().get(1));
    return grid.getMoves() == Moves.CUT_CORNERS ? one || other : one && other;
  }
}
