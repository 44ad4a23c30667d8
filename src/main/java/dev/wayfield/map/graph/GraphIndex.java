package dev.wayfield.map.graph;

import dev.wayfield.map.LocalPlane;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.index.hprtree.HPRtree;

/**
 * A graph's nodes and arcs in an R-tree, by the coordinates of places. It is built on first use.
 */
final class GraphIndex {
  private final GraphLayout graph;
  private final HPRtree tree = new HPRtree();
  private final Envelope bounds = new Envelope();

  private GraphIndex(GraphLayout graph) {
    this.graph = graph;
    for (int element = 0; element < graph.elementCount(); element++) {
      for (LineSegment segment : segments(element)) {
        var box = new Envelope(segment.p0, segment.p1);
        tree.insert(box, element);
        bounds.expandToInclude(box);
      }
    }
    tree.build();
  }

  static GraphIndex of(GraphLayout graph) {
    return graph.derived(GraphIndex.class, unused -> new GraphIndex(graph));
  }

  /** Visits at least the elements that touch a box, some perhaps twice. */
  void forEachIn(Envelope box, IntConsumer visitor) {
    tree.query(box, element -> visitor.accept((Integer) element));
  }

  /** The same for a box that may reach past longitude 180. Returns whether it visited all. */
  boolean forEachAround(Envelope window, IntConsumer visitor) {
    forEachIn(window, visitor);
    if (graph.isGeographic() && (window.getMinX() < -180 || window.getMaxX() > 180)) {
      var beyond = new Envelope(window);
      beyond.translate(window.getMaxX() > 180 ? -360 : 360, 0);
      forEachIn(beyond, visitor);
    }
    return bounds.isNull() || window.covers(bounds);
  }

  boolean touchesFloor(int element, @Nullable String floor) {
    return graph.isOn(start(element), floor) || graph.isOn(end(element), floor);
  }

  /**
   * Where an element lies: nowhere if it lacks coordinates. An arc across longitude 180 is given
   * twice, once from each side, and not as a line round the rest of the Earth.
   */
  List<LineSegment> segments(int element) {
    int from = start(element);
    int to = end(element);
    double x0 = graph.x(from);
    double x1 = graph.x(to);
    if (Double.isNaN(x0 + x1)) {
      return List.of();
    }
    if (!graph.isGeographic() || Math.abs(x1 - x0) <= 180) {
      return List.of(new LineSegment(x0, graph.y(from), x1, graph.y(to)));
    }
    double dx = LocalPlane.wrap(x1 - x0);
    return List.of(
        new LineSegment(x0, graph.y(from), x0 + dx, graph.y(to)),
        new LineSegment(x1 - dx, graph.y(from), x1, graph.y(to)));
  }

  private int start(int element) {
    return element < graph.nodeCount() ? element : graph.arcs().tail(element - graph.nodeCount());
  }

  private int end(int element) {
    return element < graph.nodeCount() ? element : graph.arcs().head(element - graph.nodeCount());
  }
}
