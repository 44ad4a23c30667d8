package dev.wayfield.map;

import dev.wayfield.events.Area;
import dev.wayfield.events.Box;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Floor;
import dev.wayfield.events.Frame;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Moves;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A random building with slow zones, closures, one-way areas and links. It works out each step from
 * the rules in the manual, and shares no code with the maps.
 */
public final class BuildingModel {
  /** A cell, by its floor's index, its column and its row. */
  public record Cell(int floor, int column, int row) {}

  /** A step, or a link that has this name. */
  public record Arc(Cell to, double cost, @Nullable String link) {}

  private record Overlay(Edit edit, Cell corner, Cell opposite) {
    boolean covers(Cell cell) {
      return edit.getOp() != Op.LINK
          && cell.floor == corner.floor
          && (cell.column - corner.column) * (cell.column - opposite.column) <= 0
          && (cell.row - corner.row) * (cell.row - opposite.row) <= 0;
    }
  }

  private static final double DIAGONAL = 1393.0 / 985;
  private static final double[] FACTORS = {0.5, 1.5, 3, 7};
  private static final double[] HEADINGS = {0, 90, 180, -90, 45, 225, 30, 100, 720};
  private static final double[] LINK_COSTS = {0, 0, 0.123, 1, 2.5, 10, 40, 3e6};
  private static final int NAMES = 9;

  private final Random random;
  private final List<Floor> floors = new ArrayList<>();
  private final Map<String, Overlay> overlays = new TreeMap<>();
  private final Map<Cell, List<Arc>> arcs = new HashMap<>();

  /** Each floor is from half of {@code side} up to all of it across. */
  public BuildingModel(long seed, int side) {
    random = new Random(new Random(seed).nextLong());
    Moves usualMoves = anyOf(Moves.OCTILE, Moves.CUT_CORNERS, Moves.FOUR);
    boolean varied = random.nextInt(4) == 0;
    for (int count = 1 + random.nextInt(3); floors.size() < count; ) {
      int width = side - random.nextInt(side / 2);
      double wallShare = anyOf(0.0, 0.02, 0.1, 0.25);
      List<String> rows = new ArrayList<>();
      for (int height = side - random.nextInt(side / 2); rows.size() < height; ) {
        rows.add(
            Stream.generate(() -> random.nextDouble() < wallShare ? "@" : ".")
                .limit(width)
                .collect(Collectors.joining()));
      }
      Moves moves = varied ? anyOf(Moves.OCTILE, Moves.CUT_CORNERS, Moves.FOUR) : usualMoves;
      Frame frame =
          random.nextBoolean()
              ? null
              : new Frame(-3.0, 8.0, varied ? anyOf(0.25, 0.75, 2.0) : 1.0, 0.0);
      floors.add(new Floor("F" + floors.size(), new Grid(rows, moves, List.of(), frame)));
    }
  }

  public Random random() {
    return random;
  }

  public MapDefinition definition() {
    return MapDefinition.newBuilder().setFloors(floors).build();
  }

  public Cell anyCell() {
    int floor = random.nextInt(floors.size());
    return new Cell(floor, random.nextInt(width(floor)), random.nextInt(height(floor)));
  }

  /** Lays, replaces or lifts an overlay, and gives the edit that does the same to the map. */
  public Edit edit() {
    arcs.clear();
    Op op = anyOf(Op.LINK, Op.LINK, Op.LINK, Op.ONE_WAY, Op.ONE_WAY, Op.COST, Op.BLOCK, Op.LIFT);
    var edit = Edit.newBuilder().setOp(op).setName("o" + random.nextInt(NAMES));
    if (op == Op.LIFT) {
      overlays.remove(edit.getName());
      return edit.build();
    }
    // Overlays that begin where another does meet the ends of links, and each other.
    Cell corner =
        overlays.isEmpty() || random.nextInt(3) > 0
            ? anyCell()
            : anyOf(overlays.values().toArray(Overlay[]::new)).opposite;
    Cell opposite = near(corner, op == Op.LINK || op == Op.BLOCK ? 1 : 6);
    if (op == Op.LINK) {
      for (boolean far = random.nextInt(4) > 0; far || opposite.equals(corner); far = false) {
        opposite = anyCell();
      }
      edit.setFrom(place(corner)).setTo(place(opposite)).setOneWay(random.nextInt(3) == 0);
      edit.setCost(LINK_COSTS[random.nextInt(LINK_COSTS.length)]);
    } else {
      Place one = place(corner);
      Place other = place(opposite);
      var box = new Box(one.getX(), one.getY(), other.getX(), other.getY());
      edit.setArea(Area.newBuilder().setBox(box).setFloor(one.getFloor()).build());
      edit.setFactor(op == Op.COST ? FACTORS[random.nextInt(FACTORS.length)] : 1);
      edit.setHeading(op == Op.ONE_WAY ? (Double) HEADINGS[random.nextInt(HEADINGS.length)] : null);
    }
    overlays.put(edit.getName(), new Overlay(edit.build(), corner, opposite));
    return edit.build();
  }

  public Place place(Cell cell) {
    Frame frame = grid(cell.floor).getFrame();
    Place place =
        frame == null
            ? Places.at((double) cell.column, (double) cell.row)
            : Places.at(
                frame.getOriginX() + (cell.column + 0.5) * frame.getResolution(),
                frame.getOriginY() + (height(cell.floor) - cell.row - 0.5) * frame.getResolution());
    place.setFloor(floors.get(cell.floor).getName());
    return place;
  }

  public Cell cell(Place place) {
    int floor = Integer.parseInt(place.getFloor().substring(1));
    Frame frame = grid(floor).getFrame();
    return frame == null
        ? new Cell(floor, place.getX().intValue(), place.getY().intValue())
        : new Cell(
            floor,
            (int) ((place.getX() - frame.getOriginX()) / frame.getResolution()),
            height(floor)
                - 1
                - (int) ((place.getY() - frame.getOriginY()) / frame.getResolution()));
  }

  public boolean isOpen(Cell cell) {
    return cell.column >= 0
        && cell.row >= 0
        && cell.column < width(cell.floor)
        && cell.row < height(cell.floor)
        && grid(cell.floor).getRows().get(cell.row).charAt(cell.column) == '.'
        && on(cell, Op.BLOCK).isEmpty();
  }

  /** The cost from an open cell to each that it can reach, by Dijkstra's algorithm. */
  public Map<Cell, Double> costsFrom(Cell start) {
    Map<Cell, Double> costs = new HashMap<>();
    var queue = new PriorityQueue<>(Comparator.comparingDouble(Arc::cost));
    queue.add(new Arc(start, 0, null));
    while (!queue.isEmpty()) {
      Arc reached = queue.remove();
      if (costs.putIfAbsent(reached.to, reached.cost) == null) {
        for (Arc arc : arcsFrom(reached.to)) {
          if (!costs.containsKey(arc.to)) {
            queue.add(new Arc(arc.to, reached.cost + arc.cost, null));
          }
        }
      }
    }
    return costs;
  }

  /** What a path costs, over the links that its places name; infinite if it cannot be walked. */
  public double cost(List<Place> path) {
    double cost = 0;
    for (int i = 1; i < path.size(); i++) {
      Place to = path.get(i);
      cost +=
          arcsFrom(cell(path.get(i - 1))).stream()
              .filter(arc -> arc.to.equals(cell(to)) && Objects.equals(arc.link, to.getLink()))
              .mapToDouble(Arc::cost)
              .min()
              .orElse(Double.POSITIVE_INFINITY);
    }
    return cost;
  }

  public List<Arc> arcsFrom(Cell cell) {
    return arcs.computeIfAbsent(cell, from -> isOpen(from) ? findArcs(from) : List.of());
  }

  private List<Arc> findArcs(Cell from) {
    List<Arc> found = new ArrayList<>();
    Frame frame = grid(from.floor).getFrame();
    for (int dx = -1; dx <= 1; dx++) {
      for (int dy = -1; dy <= 1; dy++) {
        var to = new Cell(from.floor, from.column + dx, from.row + dy);
        if (!to.equals(from) && isOpen(to) && clearsCorners(from, to) && obeysOneWays(from, to)) {
          double length =
              (dx * dy == 0 ? 1 : DIAGONAL) * (frame == null ? 1 : frame.getResolution());
          double factor =
              on(to, Op.COST).stream().mapToDouble(Edit::getFactor).reduce(1, (a, b) -> a * b);
          found.add(new Arc(to, length * (double) Math.round(100 * factor) / 100, null));
        }
      }
    }
    for (Overlay overlay : overlays.values()) {
      Edit link = overlay.edit;
      if (link.getOp() == Op.LINK && isOpen(overlay.corner) && isOpen(overlay.opposite)) {
        if (overlay.corner.equals(from)) {
          found.add(new Arc(overlay.opposite, link.getCost(), link.getName()));
        } else if (overlay.opposite.equals(from) && !link.getOneWay()) {
          found.add(new Arc(overlay.corner, link.getCost(), link.getName()));
        }
      }
    }
    return found;
  }

  private boolean clearsCorners(Cell from, Cell to) {
    if (from.column == to.column || from.row == to.row) {
      return true;
    }
    boolean one = isOpen(new Cell(from.floor, from.column, to.row));
    boolean other = isOpen(new Cell(from.floor, to.column, from.row));
    Moves moves = grid(from.floor).getMoves();
    return moves == Moves.OCTILE ? one && other : moves == Moves.CUT_CORNERS && (one || other);
  }

  private boolean obeysOneWays(Cell from, Cell to) {
    double dx = place(to).getX() - place(from).getX();
    double dy = place(to).getY() - place(from).getY();
    return Stream.concat(on(from, Op.ONE_WAY).stream(), on(to, Op.ONE_WAY).stream())
        .mapToDouble(oneWay -> Math.toRadians(oneWay.getHeading()))
        .allMatch(angle -> dx * Math.cos(angle) + dy * Math.sin(angle) > -1e-9);
  }

  private List<Edit> on(Cell cell, Op op) {
    List<Edit> edits = new ArrayList<>(0);
    for (Overlay overlay : overlays.values()) {
      if (overlay.edit.getOp() == op && overlay.covers(cell)) {
        edits.add(overlay.edit);
      }
    }
    return edits;
  }

  private Cell near(Cell cell, int reach) {
    return new Cell(
        cell.floor,
        Math.min(width(cell.floor) - 1, cell.column + random.nextInt(reach + 1)),
        Math.min(height(cell.floor) - 1, cell.row + random.nextInt(reach + 1)));
  }

  private Grid grid(int floor) {
    return floors.get(floor).getGrid();
  }

  private int width(int floor) {
    return grid(floor).getRows().get(0).length();
  }

  private int height(int floor) {
    return grid(floor).getRows().size();
  }

  @SafeVarargs
  private <T> T anyOf(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
