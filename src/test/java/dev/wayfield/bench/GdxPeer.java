package dev.wayfield.bench;

import com.badlogic.gdx.ai.pfa.Connection;
import com.badlogic.gdx.ai.pfa.DefaultGraphPath;
import com.badlogic.gdx.ai.pfa.Heuristic;
import com.badlogic.gdx.ai.pfa.indexed.IndexedAStarPathFinder;
import com.badlogic.gdx.ai.pfa.indexed.IndexedGraph;
import com.badlogic.gdx.utils.Array;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;

/**
 * gdx-ai's indexed A* on a grid, set up as its guide advises: connections made ahead, an octile
 * heuristic, and one path finder and path that are reused.
 */
final class GdxPeer implements IndexedGraph<GdxPeer.Cell> {
  static final class Cell {
    final int index;
    final int x;
    final int y;
    final Array<Connection<Cell>> connections = new Array<>(8);

    Cell(int index, int x, int y) {
      this.index = index;
      this.x = x;
      this.y = y;
    }
  }

  private record Step(Cell getFromNode, Cell getToNode, float getCost)
      implements Connection<Cell> {}

  private static final float DIAGONAL_EXCESS = (float) Math.sqrt(2) - 1;

  private final Cell[] cells;
  private final IndexedAStarPathFinder<Cell> finder;
  private final DefaultGraphPath<Connection<Cell>> path = new DefaultGraphPath<>();
  private final Heuristic<Cell> octile =
      (from, to) -> {
        int dx = Math.abs(from.x - to.x);
        int dy = Math.abs(from.y - to.y);
        return Math.max(dx, dy) + DIAGONAL_EXCESS * Math.min(dx, dy);
      };

  GdxPeer(Network network) {
    GridLayout grid = (GridLayout) network.layout();
    cells = new Cell[network.nodeCount()];
    for (int node = 0; node < cells.length; node++) {
      cells[node] = new Cell(node, grid.column(node), grid.row(node));
    }
    var arcs = new ArcBuffer();
    for (int node = 0; node < cells.length; node++) {
      connect(network, node, arcs);
    }
    finder = new IndexedAStarPathFinder<>(this);
  }

  /** Makes these nodes' connections those of the network. */
  void update(Network network, int[] nodes) {
    var arcs = new ArcBuffer();
    for (int node : nodes) {
      connect(network, node, arcs);
    }
  }

  private void connect(Network network, int node, ArcBuffer arcs) {
    cells[node].connections.clear();
    network.arcsFrom(node, arcs);
    for (int i = 0; i < arcs.count(); i++) {
      cells[node].connections.add(
          new Step(cells[node], cells[arcs.node(i)], (float) network.cost(arcs.weight(i))));
    }
  }

  /** The cost of the path that it finds; infinite if it finds none. */
  double search(int from, int to) {
    path.clear();
    if (!finder.searchConnectionPath(cells[from], cells[to], octile, path)) {
      return Double.POSITIVE_INFINITY;
    }
    double cost = 0;
    for (int i = 0; i < path.getCount(); i++) {
      cost += path.get(i).getCost();
    }
    return cost;
  }

  @Override
  public int getIndex(Cell cell) {
    return cell.index;
  }

  @Override
  public int getNodeCount() {
    return cells.length;
  }

  @Override
  public Array<Connection<Cell>> getConnections(Cell cell) {
    return cell.connections;
  }
}
