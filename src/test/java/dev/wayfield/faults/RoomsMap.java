package dev.wayfield.faults;

import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;

/**
 * Rooms with costly patches, joined by doors, of which some are closed. It is the reference for the
 * answers, so it shares no code with the planner.
 */
record RoomsMap(List<String> rows, Set<Cell> closedDoors) {
  static final String MAP = "floor";
  static final int SIZE = 23;

  private static final int ROOM = 6;

  record Cell(int x, int y) {
    static Cell of(Place place) {
      return new Cell(place.getX().intValue(), place.getY().intValue());
    }

    Place place() {
      return Places.at((double) x, (double) y);
    }

    int index() {
      return y * SIZE + x;
    }

    boolean isInRoom() {
      return x % ROOM != ROOM - 1 && y % ROOM != ROOM - 1;
    }

    boolean isDoor() {
      return !isInRoom() && (x % ROOM == ROOM / 2 || y % ROOM == ROOM / 2);
    }
  }

  private record Reached(Cell cell, double cost) {}

  static RoomsMap random(Random random) {
    List<String> rows = new ArrayList<>();
    for (int y = 0; y < SIZE; y++) {
      var row = new StringBuilder();
      for (int x = 0; x < SIZE; x++) {
        var cell = new Cell(x, y);
        char ground = ".......235".charAt(random.nextInt(10));
        row.append(cell.isInRoom() || cell.isDoor() ? ground : '@');
      }
      rows.add(row.toString());
    }
    return new RoomsMap(rows, Set.of());
  }

  static Cell randomRoomCell(Random random) {
    Cell cell = randomCell(random);
    return cell.isInRoom() ? cell : randomRoomCell(random);
  }

  static Cell randomDoor(Random random) {
    Cell cell;
    do {
      cell = randomCell(random);
    } while (!cell.isDoor());
    return cell;
  }

  private static Cell randomCell(Random random) {
    return new Cell(random.nextInt(SIZE), random.nextInt(SIZE));
  }

  /** The cost of one step; infinite if it is none. */
  double step(Cell from, Cell to) {
    int dx = Math.abs(to.x - from.x);
    int dy = Math.abs(to.y - from.y);
    if (Math.max(dx, dy) != 1
        || !isOpen(from)
        || !isOpen(to)
        || !isOpen(new Cell(from.x, to.y))
        || !isOpen(new Cell(to.x, from.y))) {
      return Double.POSITIVE_INFINITY;
    }
    char ground = rows.get(to.y).charAt(to.x);
    return Math.sqrt(dx + dy) * (ground == '.' ? 1 : ground - '0');
  }

  /** Plain Dijkstra: each cell's cost to the goal, by {@link Cell#index}. */
  double[] costsTo(Cell goal) {
    double[] costs = new double[SIZE * SIZE];
    Arrays.fill(costs, Double.POSITIVE_INFINITY);
    costs[goal.index()] = 0;
    var queue = new PriorityQueue<>(Comparator.comparingDouble(Reached::cost));
    for (var at = new Reached(goal, 0); at != null; at = queue.poll()) {
      for (int around = 0; around < 9 && at.cost == costs[at.cell.index()]; around++) {
        var before = new Cell(at.cell.x + around % 3 - 1, at.cell.y + around / 3 - 1);
        if (isOpen(before) && costs[before.index()] > at.cost) {
          double cost = at.cost + step(before, at.cell);
          if (cost < costs[before.index()]) {
            costs[before.index()] = cost;
            queue.add(new Reached(before, cost));
          }
        }
      }
    }
    return costs;
  }

  private boolean isOpen(Cell cell) {
    boolean onMap = Math.min(cell.x, cell.y) >= 0 && Math.max(cell.x, cell.y) < SIZE;
    return onMap && (cell.isInRoom() || (cell.isDoor() && !closedDoors.contains(cell)));
  }
}
