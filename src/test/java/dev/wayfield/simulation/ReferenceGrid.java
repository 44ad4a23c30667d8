package dev.wayfield.simulation;

import dev.wayfield.events.Area;
import dev.wayfield.events.Frame;
import dev.wayfield.events.Grid;
import dev.wayfield.events.Moves;
import dev.wayfield.events.Place;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/** A grid, with cells numbered row by row from the top left. */
final class ReferenceGrid implements ReferenceLayout {
  /** Less than any real distance in a scenario, and more than any rounding error. */
  static final double HAIR = 1e-9;

  final int width;
  final int height;
  final double resolution;
  private final Grid grid;
  private final Frame frame;
  private final List<Link> links = new ArrayList<>();
  private final List<List<Link>> linksFrom = new ArrayList<>();

  ReferenceGrid(Grid grid) {
    this.grid = grid;
    frame = grid.getFrame();
    width = grid.getRows().get(0).length();
    height = grid.getRows().size();
    resolution = frame == null ? 1 : frame.getResolution();
    for (int cell = 0; cell < size(); cell++) {
      linksFrom.add(new ArrayList<>());
      for (int down = -1; down <= 1; down++) {
        for (int right = -1; right <= 1; right++) {
          link(cell, right, down);
        }
      }
    }
  }

  private void link(int from, int right, int down) {
    int to = cell(column(from) + right, row(from) + down);
    boolean diagonal = right != 0 && down != 0;
    if (to == NOWHERE || to == from || (diagonal && grid.getMoves() == Moves.FOUR)) {
      return;
    }
    List<Integer> beside = diagonal ? List.of(from + right, from + down * width) : List.of();
    double length = Math.hypot(right, down) * resolution;
    var link = new Link(links.size(), from, to, length, Double.POSITIVE_INFINITY, beside);
    links.add(link);
    linksFrom.get(from).add(link);
  }

  int column(int cell) {
    return cell % width;
  }

  int row(int cell) {
    return cell / width;
  }

  int cell(int column, int row) {
    return column < 0 || row < 0 || column >= width || row >= height
        ? NOWHERE
        : row * width + column;
  }

  /** Any step into a cell. They all have its factor. */
  Link linkInto(int cell) {
    int neighbour = linksFrom(cell).get(0).to();
    return linksFrom(neighbour).stream().filter(in -> in.to() == cell).findFirst().orElseThrow();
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
  public List<Link> links() {
    return links;
  }

  @Override
  public List<Link> linksFrom(int place) {
    return linksFrom.get(place);
  }

  @Override
  public int locate(Place place) {
    if (frame == null) {
      return cell((int) Math.floor(place.getX()), (int) Math.floor(place.getY()));
    }
    int column = (int) Math.floor((place.getX() - frame.getOriginX()) / resolution);
    int rowFromBottom = (int) Math.floor((place.getY() - frame.getOriginY()) / resolution);
    return cell(column, height - 1 - rowFromBottom);
  }

  @Override
  public Place place(int cell) {
    return place(column(cell), row(cell));
  }

  /** Where a cell is, or would be if the map went that far. */
  Place place(int column, int row) {
    return frame == null
        ? EventBuilders.at(column, row)
        : EventBuilders.at(
            frame.getOriginX() + (column + 0.5) * resolution,
            frame.getOriginY() + (height - row - 0.5) * resolution);
  }

  @Override
  public double distance(Place from, int to) {
    Place origin =
        frame == null ? EventBuilders.at(Math.floor(from.getX()), Math.floor(from.getY())) : from;
    return Math.hypot(origin.getX() - place(to).getX(), origin.getY() - place(to).getY());
  }

  @Override
  public Region region(Area area) {
    var cells = new BitSet();
    area.getPlaces().stream().map(this::locate).filter(at -> at != NOWHERE).forEach(cells::set);
    Path2D polygon =
        area.getPolygon().isEmpty() ? null : ReferenceLayout.outline(area.getPolygon());
    for (int cell = 0; cell < size(); cell++) {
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
  public double startingFactor(Link link) {
    if (!grid.getFactors().isEmpty()) {
      return grid.getFactors().get(link.to());
    }
    return Character.isDigit(letter(link.to())) ? letter(link.to()) - '0' : 1;
  }

  private char letter(int cell) {
    return grid.getRows().get(row(cell)).charAt(column(cell));
  }

  @Override
  public BitSet tooTight(BitSet closed, double radius) {
    var tight = (BitSet) closed.clone();
    int reach = (int) Math.ceil(radius / resolution);
    for (int cell = 0; cell < size(); cell++) {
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
  public boolean clearsCorners(Link link, IntPredicate open) {
    if (link.beside().isEmpty()) {
      return true;
    }
    boolean one = open.test(link.beside().get(0));
    boolean other = open.test(link.beside().get(1));
    return grid.getMoves() == Moves.CUT_CORNERS ? one || other : one && other;
  }
}
