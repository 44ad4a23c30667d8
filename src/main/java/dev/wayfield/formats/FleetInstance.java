package dev.wayfield.formats;

import dev.wayfield.events.Moves;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.source.ReadOptions;
import dev.wayfield.formats.text.LineCursor;
import dev.wayfield.map.edit.Layouts;
import dev.wayfield.map.grid.GridLayout;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;

/**
 * An instance of lifelong multi-agent path finding, in the files of the League of Robot Runners.
 *
 * @param starts the node of each agent
 * @param tasks the goals, as nodes
 */
@SuppressWarnings("ArrayRecordComponent") // They can be long, and are never compared.
public record FleetInstance(GridLayout grid, int[] starts, int[] tasks) {
  private static final String FORM =
      "write the count, then one cell a line, as row * width + column";

  /**
   * Reads an instance. Its agents step to four neighbours, whatever the map says.
   *
   * @throws MapFormatException if a file cannot be read, or does not fit the map
   */
  public static FleetInstance read(Path map, Path agents, Path tasks) {
    MapFile file = MapFiles.read(map, new ReadOptions().moves(Moves.FOUR));
    if (file.definition().getGrid() == null) {
      throw new MapFormatException(
          map,
          MapFormatException.NO_LINE,
          "this is not a grid of one floor",
          "name a Moving AI map");
    }
    var grid = (GridLayout) Layouts.of(file.definition());
    return new FleetInstance(grid, readCells(agents, grid, true), readCells(tasks, grid, false));
  }

  /** An agent's goal after it has finished so many. */
  public int goal(int agent, long finished) {
    return tasks[(int) ((finished * starts.length + agent) % tasks.length)];
  }

  /** A node as the files give it. */
  public int cellOf(int node) {
    return grid.row(node) * grid.width() + grid.column(node);
  }

  private static int[] readCells(Path file, GridLayout grid, boolean distinct) {
    var source = new MapSource(file, new ReadOptions());
    BitSet walls = grid.definedWalls();
    var taken = new BitSet();
    var nodes = new IntArrayList();
    long count = 0;
    try (var lines = new LineCursor(source)) {
      while (lines.next()) {
        if (lines.text().startsWith("#")) {
          continue;
        }
        if (lines.words().length != 1) {
          throw lines.error("the line has " + lines.words().length + " values, not 1", FORM);
        }
        if (count == 0) {
          count = readCount(lines);
          continue;
        }
        if (nodes.size() == count) {
          throw lines.error(
              "there are more cells than the " + count + " that the count says", FORM);
        }
        int node = readNode(lines, grid, walls);
        if (distinct && taken.get(node)) {
          throw lines.error("another agent starts on cell " + lines.text(), "give each its own");
        }
        taken.set(node);
        nodes.add(node);
      }
    } catch (IOException e) {
      throw MapFormatException.unreadable(file, e);
    }
    if (count == 0) {
      throw source.error("the file is empty", FORM);
    }
    if (nodes.size() < count) {
      throw source.error(
          "the file ends after " + nodes.size() + " cells, but the count says " + count, FORM);
    }
    return nodes.toIntArray();
  }

  private static long readCount(LineCursor lines) {
    long count = lines.whole(lines.text(), "the count");
    if (count < 1) {
      throw lines.error("the count is " + count, "list at least one cell");
    }
    return count;
  }

  private static int readNode(LineCursor lines, GridLayout grid, BitSet walls) {
    long cell = lines.whole(lines.text(), "the cell");
    long cells = (long) grid.width() * grid.height();
    if (cell < 0 || cell >= cells) {
      throw lines.error(
          "cell " + cell + " is off the map, whose cells are 0 to " + (cells - 1),
          "check that the file is for this map");
    }
    int column = (int) (cell % grid.width());
    int row = (int) (cell / grid.width());
    if (walls.get(grid.node(column, row))) {
      throw lines.error(
          "cell " + cell + ", in row " + row + " and column " + column + ", is a wall",
          "check that the file is for this map");
    }
    return grid.node(column, row);
  }
}
