package dev.wayfield.routing.fleet.guidance;

import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.GridNetwork;

/**
 * Gives each straight run of open cells the direction opposite to that of the runs before it,
 * looking across walls. The parity of rows would send all aisles one way if shelves are an odd
 * number of cells deep.
 */
final class Aisles {
  private final GridNetwork network;
  private final GridLayout grid;

  /**
   * For the step from each cell to the right, and down: 1 if its lane runs that way, -1 if back, 0
   * if there is no such step.
   */
  private final byte[] rightward;

  private final byte[] downward;

  Aisles(GridNetwork network) {
    this.network = network;
    grid = network.layout();
    rightward = orient(1, grid.width(), grid.stride(), grid.height());
    downward = orient(grid.stride(), grid.height(), 1, grid.width());
  }

  /**
   * By arc id.
   *
   * @param open the toll for going against a lane
   * @param narrow the same where there is no room to pass
   */
  char[] tolls(int open, int narrow) {
    char[] tolls = new char[network.arcIdCount()];
    var arcs = new ArcBuffer();
    for (int cell = 0; cell < network.nodeCount(); cell++) {
      network.arcsFrom(cell, arcs);
      for (int i = 0; i < arcs.count(); i++) {
        int columns = grid.column(arcs.node(i)) - grid.column(cell);
        int rows = grid.row(arcs.node(i)) - grid.row(cell);
        int across = toll(rightward, cell, columns, grid.stride(), open, narrow);
        int down = toll(downward, cell, rows * grid.stride(), 1, open, narrow);
        tolls[arcs.id(i)] = (char) Math.max(across, down);
      }
    }
    return tolls;
  }

  private int toll(byte[] lanes, int cell, int offset, int sideways, int open, int narrow) {
    int start = Math.min(cell, cell + offset);
    if (lanes[start] * offset >= 0) {
      return 0;
    }
    return lanes[start - sideways] == 0 && lanes[start + sideways] == 0 ? narrow : open;
  }

  private byte[] orient(int along, int length, int across, int lines) {
    byte[] lanes = new byte[network.nodeCount()];
    int[] before = new int[length];
    for (int line = 0; line < lines; line++) {
      int origin = grid.node(0, 0) + line * across;
      for (int start = 0, end = 0; start < length; start = ++end) {
        int votes = 0;
        while (network.isOpen(origin + end * along) && network.isOpen(origin + (end + 1) * along)) {
          votes += before[end++];
        }
        // With nothing before them, rows and columns start out so that they form loops.
        int direction =
            votes != 0 ? -Integer.signum(votes) : (line % 2 == 0) == (along == 1) ? 1 : -1;
        for (int i = start; i < end; i++) {
          before[i] = direction;
          lanes[origin + i * along] = (byte) direction;
        }
      }
    }
    return lanes;
  }
}
