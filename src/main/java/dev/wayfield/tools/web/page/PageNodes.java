package dev.wayfield.tools.web.page;

import dev.wayfield.map.Layout;
import dev.wayfield.map.grid.GridFloor;
import dev.wayfield.map.grid.GridLayout;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the nodes that the page shows, which are those of one floor. Their order is kept, and a
 * grid's cells go row by row, with no border.
 */
final class PageNodes {
  static final int HIDDEN = -1;

  private final Layout layout;
  private final @Nullable String floor;

  /** Null unless it is a grid. */
  private final @Nullable GridFloor cells;

  /** The sorted nodes of a graph's floor. Null on any other map, or with no more floors. */
  private final int @Nullable [] some;

  /** Shows the first floor unless the map has the one that is named. */
  PageNodes(Layout layout, @Nullable String wanted) {
    this.layout = layout;
    int index = wanted == null ? 0 : Math.max(0, layout.floors().indexOf(wanted));
    String shown = layout.hasSeveralFloors() ? layout.floors().get(index) : null;
    floor = shown;
    cells = layout instanceof GridLayout grid ? grid.gridFloors().get(index) : null;
    some =
        cells != null || shown == null
            ? null
            : IntStream.range(0, layout.nodeCount())
                .filter(node -> shown.equals(layout.floorOf(node)))
                .toArray();
  }

  Layout layout() {
    return layout;
  }

  /** Null unless the map has several. */
  @Nullable String floor() {
    return floor;
  }

  @Nullable GridFloor cells() {
    return cells;
  }

  int size() {
    if (cells != null) {
      return cells.width() * cells.height();
    }
    return some == null ? layout.nodeCount() : some.length;
  }

  /** The page's number for a node, or {@link #HIDDEN}. */
  int index(int node) {
    if (cells == null) {
      return some == null ? node : Math.max(HIDDEN, Arrays.binarySearch(some, node));
    }
    var grid = (GridLayout) layout;
    int row = grid.row(node) - cells.top();
    int column = grid.column(node);
    return row >= 0 && row < cells.height() && column >= 0 && column < cells.width()
        ? row * cells.width() + column
        : HIDDEN;
  }

  /** The page's numbers for those of some nodes that it shows. */
  IntStream indexes(IntStream nodes) {
    return nodes.map(this::index).filter(index -> index != HIDDEN);
  }

  boolean shows(int node) {
    return index(node) != HIDDEN;
  }

  int node(int index) {
    if (cells != null) {
      return cells.node(index % cells.width(), index / cells.width());
    }
    return some == null ? index : some[index];
  }
}
