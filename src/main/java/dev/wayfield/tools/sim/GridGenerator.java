package dev.wayfield.tools.sim;

import dev.wayfield.events.Floor;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Moves;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;

/** Generates the grid maps. */
final class GridGenerator {
  private static final char OPEN = '.';
  private static final char WALL = '@';

  private final char[][] cells;

  private GridGenerator(int width, int height, char ground) {
    cells = new char[height][width];
    fill(0, 0, width, height, ground);
  }

  static MapDefinition warehouse(int width, int height, Random random) {
    int rackDepth = 2;
    int aisle = 2;
    int crossAisle = 3;
    int sideLane = Math.min(7, width / 4);
    int endLane = Math.min(3, height / 4);
    var grid = new GridGenerator(width, height, OPEN);
    int left = sideLane;
    while (left < width - sideLane) {
      int room = width - sideLane - left;
      int length = 12 + random.nextInt(9);
      // The last bay takes what would be too short for another.
      length = room - length < 10 ? room : length;
      for (int top = endLane; top + rackDepth <= height - endLane; top += rackDepth + aisle) {
        grid.fill(left, top, length, rackDepth, WALL);
      }
      left += length + crossAisle;
    }
    return grid.definition();
  }

  static MapDefinition rooms(int width, int height, Random random) {
    return chambers(width, height, Math.min(12, Math.min(width, height) - 1), 0.5, random);
  }

  static MapDefinition building(int width, int height, Random random) {
    var ground =
        new Floor("ground", Objects.requireNonNull(warehouse(width, height, random).getGrid()));
    var upper = new Floor("upper", Objects.requireNonNull(rooms(width, height, random).getGrid()));
    return MapDefinition.newBuilder().setFloors(List.of(ground, upper)).build();
  }

  static MapDefinition maze(int width, int height, Random random) {
    return chambers(width, height, 3, 0.08, random);
  }

  /**
   * Square chambers {@code pitch} apart. The doors of a spanning tree connect them, and each other
   * wall has a door by chance.
   */
  private static MapDefinition chambers(
      int width, int height, int pitch, double extraDoorChance, Random random) {
    int door = 2;
    int inside = pitch - 1;
    int columns = (width - 1) / pitch;
    int rows = (height - 1) / pitch;
    var grid = new GridGenerator(width, height, WALL);
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        grid.fill(column * pitch + 1, row * pitch + 1, inside, inside, OPEN);
      }
    }
    for (Lattice.Link link : Lattice.links(columns, rows, random)) {
      if (link.inSpanningTree() || random.nextDouble() < extraDoorChance) {
        int left = link.column() * pitch + 1;
        int top = link.row() * pitch + 1;
        int along = random.nextInt(inside - door + 1);
        if (link.rightward()) {
          grid.fill(left + inside, top + along, 1, door, OPEN);
        } else {
          grid.fill(left + along, top + inside, door, 1, OPEN);
        }
      }
    }
    return grid.definition();
  }

  static MapDefinition openGround(int width, int height, Random random) {
    var grid = new GridGenerator(width, height, OPEN);
    for (int patch = 0; patch < width * height / 900; patch++) {
      char factor = (char) ('2' + random.nextInt(3));
      grid.disc(random.nextInt(width), random.nextInt(height), 4 + random.nextInt(7), factor);
    }
    // A boulder never touches the edge of its plot, so boulders cannot enclose an area.
    int plot = 13;
    for (int top = 0; top + plot <= height; top += plot) {
      for (int left = 0; left + plot <= width; left += plot) {
        int radius = 1 + random.nextInt(4);
        int freeSpace = plot - 2 * (radius + 1);
        if (random.nextInt(3) > 0) {
          int x = left + radius + 1 + random.nextInt(freeSpace);
          grid.disc(x, top + radius + 1 + random.nextInt(freeSpace), radius, WALL);
        }
      }
    }
    return grid.definition();
  }

  private void disc(int x, int y, int radius, char cell) {
    for (int dy = -radius; dy <= radius; dy++) {
      int reach = (int) Math.sqrt(radius * (radius + 1) - dy * dy);
      fill(x - reach, y + dy, 2 * reach + 1, 1, cell);
    }
  }

  /** Paints a rectangle, as far as it lies on the grid. */
  private void fill(int left, int top, int width, int height, char cell) {
    for (int row = Math.max(0, top); row < Math.min(cells.length, top + height); row++) {
      Arrays.fill(cells[row], Math.max(0, left), Math.min(cells[row].length, left + width), cell);
    }
  }

  private MapDefinition definition() {
    List<String> rows = Arrays.stream(cells).map(String::new).toList();
    return MapDefinition.newBuilder()
        .setGrid(new Grid(rows, Moves.OCTILE, List.of(), null))
        .build();
  }
}
