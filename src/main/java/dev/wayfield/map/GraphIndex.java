package dev.wayfield.map;

import java.util.function.IntConsumer;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.prep.PreparedGeometry;
import org.locationtech.jts.geom.prep.PreparedGeometryFactory;
import org.locationtech.jts.index.hprtree.HPRtree;

/** Spatial indexes over a graph. Each is made when a place or area first needs it. */
final class GraphIndex {
  private GraphIndex() {}

  /** The nodes that have coordinates, on the plane. */
  static final class Nodes {
    private final HPRtree tree = new HPRtree();
    private final Envelope bounds = new Envelope();

    Nodes(ArcLayout graph) {
      for (int node = 0; node < graph.nodeCount(); node++) {
        if (!Double.isNaN(graph.x(node))) {
          double x = graph.planeX(node);
          double y = graph.planeY(node);
          tree.insert(new Envelope(x, x, y, y), node);
          bounds.expandToInclude(x, y);
        }
      }
      tree.build();
    }

    /** About the distance between neighbours, were they spread evenly. */
    double spacing() {
      double spacing = bounds.getDiameter() / Math.sqrt(tree.size());
      return spacing > 0 ? spacing : 1;
    }

    /** Says whether the window holds them all. */
    boolean forEachIn(Envelope window, IntConsumer visitor) {
      tree.query(window, node -> visitor.accept((Integer) node));
      return bounds.isNull() || window.covers(bounds);
    }
  }

  /** Nodes and arcs, in the coordinates of places. */
  static final class Elements {
    private final ArcLayout graph;
    private final HPRtree tree = new HPRtree();

    Elements(ArcLayout graph) {
      this.graph = graph;
      for (int element = 0; element < graph.elementCount(); element++) {
        int from = start(element);
        int to = end(element);
        if (!Double.isNaN(graph.x(from) + graph.x(to))) {
          tree.insert(
              new Envelope(graph.x(from), graph.x(to), graph.y(from), graph.y(to)), element);
        }
      }
      tree.build();
    }

    void forEachTouching(Geometry shape, IntConsumer visitor) {
      PreparedGeometry prepared = PreparedGeometryFactory.prepare(shape);
      tree.query(
          shape.getEnvelopeInternal(),
          item -> {
            int element = (Integer) item;
            int from = start(element);
            int to = end(element);
            if (prepared.intersects(
                Shapes.segment(graph.x(from), graph.y(from), graph.x(to), graph.y(to)))) {
              visitor.accept(element);
            }
          });
    }

    private int start(int element) {
      return element < graph.nodeCount() ? element : graph.arcs().tail(element - graph.nodeCount());
    }

    private int end(int element) {
      return element < graph.nodeCount() ? element : graph.arcs().head(element - graph.nodeCount());
    }
  }
}
