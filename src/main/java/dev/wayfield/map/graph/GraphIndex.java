package dev.wayfield.map.graph;

import dev.wayfield.map.LocalPlane;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.LineSegment;

/**
 * A graph's nodes and arcs in an R-tree, by the coordinates of places. It is built on first use.
 */
final class GraphIndex {
  private final GraphLayout graph;
  private final PackedRTree tree;

  /** The arcs across longitude 180. Each is two more items of the tree, after the elements. */
  private final int[] crossing;

  private GraphIndex(GraphLayout graph) {
    this.graph = graph;
    crossing =
        IntStream.range(graph.nodeCount(), graph.elementCount()).filter(this::crosses180).toArray();
    tree = new PackedRTree(graph.elementCount() + 2 * crossing.length, this::readBox);
  }

  private void readBox(int item, Envelope box) {
    int half = item - graph.elementCount();
    if (half >= 0) {
      LineSegment line = segments(crossing[half / 2]).get(half % 2);
      box.init(line.p0, line.p1);
      return;
    }
    int from = graph.startOf(item);
    int to = graph.endOf(item);
    if (Double.isNaN(graph.x(from) + graph.x(to)) || (crossing.length > 0 && crosses180(item))) {
      box.setToNull();
    } else {
      box.init(graph.x(from), graph.x(to), graph.y(from), graph.y(to));
    }
  }

  private boolean crosses180(int element) {
    return graph.isGeographic()
        && Math.abs(graph.x(graph.endOf(element)) - graph.x(graph.startOf(element))) > 180;
  }

  static GraphIndex of(GraphLayout graph) {
    return graph.derived(GraphIndex.class, unused -> new GraphIndex(graph));
  }

  /** Visits at least the elements that touch a box, some perhaps twice. */
  void forEachIn(Envelope box, IntConsumer visitor) {
    int count = graph.elementCount();
    tree.forEachIn(box, item -> visitor.accept(item < count ? item : crossing[(item - count) / 2]));
  }

  /** The same for a box that may reach past longitude 180. Returns whether it visited all. */
  boolean forEachAround(Envelope window, IntConsumer visitor) {
    forEachIn(window, visitor);
    if (graph.isGeographic() && (window.getMinX() < -180 || window.getMaxX() > 180)) {
      var beyond = new Envelope(window);
      beyond.translate(window.getMaxX() > 180 ? -360 : 360, 0);
      forEachIn(beyond, visitor);
    }
    return tree.isWithin(window);
  }

  boolean touchesFloor(int element, @Nullable String floor) {
    return graph.isOn(graph.startOf(element), floor) || graph.isOn(graph.endOf(element), floor);
  }

  /**
   * Where an element lies: nowhere if it lacks coordinates. An arc across longitude 180 is given
   * twice, once from each side, and not as a line round the rest of the Earth.
   */
  List<LineSegment> segments(int element) {
    int from = graph.startOf(element);
    int to = graph.endOf(element);
    double x0 = graph.x(from);
    double x1 = graph.x(to);
    if (Double.isNaN(x0 + x1)) {
      return List.of();
    }
    if (!crosses180(element)) {
      return List.of(new LineSegment(x0, graph.y(from), x1, graph.y(to)));
    }
    double dx = LocalPlane.wrap(x1 - x0);
    return List.of(
        new LineSegment(x0, graph.y(from), x0 + dx, graph.y(to)),
        new LineSegment(x1 - dx, graph.y(from), x1, graph.y(to)));
  }
}
