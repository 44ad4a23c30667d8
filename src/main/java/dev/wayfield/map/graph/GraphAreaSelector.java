package dev.wayfield.map.graph;

import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.Op;
import dev.wayfield.map.AreaSelector;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Shapes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.prep.PreparedGeometry;
import org.locationtech.jts.geom.prep.PreparedGeometryFactory;
import org.locationtech.jts.index.hprtree.HPRtree;

/** Selects the nodes and arcs that a shape touches, by an R-tree that is built on first use. */
final class GraphAreaSelector extends AreaSelector {
  private final GraphLayout graph;

  /** Nodes and arcs, in the coordinates of places. */
  private record ElementTree(HPRtree tree) {}

  GraphAreaSelector(GraphLayout graph) {
    super(graph.locations());
    this.graph = graph;
  }

  @Override
  protected void selectBox(Envelope box, @Nullable String floor, IntConsumer elements) {
    selectTouching(Shapes.geometry(box), floor, elements);
  }

  @Override
  protected void selectPolygon(Polygon polygon, @Nullable String floor, IntConsumer elements) {
    selectTouching(polygon, floor, elements);
  }

  @Override
  protected boolean selectEdges(EdgeRef edge, IntConsumer elements) {
    int from = graph.node(edge.getFrom());
    if (from == Layout.OFF_MAP) {
      return false;
    }
    int[] arcs = graph.arcsBetween(from, graph.node(edge.getTo())).toArray();
    Arrays.stream(arcs).forEach(arc -> elements.accept(graph.nodeCount() + arc));
    return arcs.length > 0;
  }

  /**
   * Only nodes can be goals. Only arcs have factors, so a node's goes to the arcs that enter it.
   */
  @Override
  protected IntArrayList affectedBy(Op op, IntArrayList covered) {
    int nodeCount = graph.nodeCount();
    var elements = new IntArrayList();
    for (int element : covered.toIntArray()) {
      if (op == Op.COST && element < nodeCount) {
        graph.arcs().entering().forEachArc(element, arc -> elements.add(nodeCount + arc));
      } else if (op != Op.GOAL || element < nodeCount) {
        elements.add(element);
      }
    }
    return elements;
  }

  /** An edge between two floors is on both. */
  private void selectTouching(Geometry shape, @Nullable String floor, IntConsumer elements) {
    PreparedGeometry prepared = PreparedGeometryFactory.prepare(shape);
    HPRtree tree = graph.derived(ElementTree.class, unused -> buildTree()).tree();
    tree.query(
        shape.getEnvelopeInternal(),
        item -> {
          int element = (Integer) item;
          int from = start(element);
          int to = end(element);
          if ((graph.isOn(from, floor) || graph.isOn(to, floor))
              && prepared.intersects(
                  Shapes.segment(graph.x(from), graph.y(from), graph.x(to), graph.y(to)))) {
            elements.accept(element);
          }
        });
  }

  private ElementTree buildTree() {
    var tree = new HPRtree();
    for (int element = 0; element < graph.elementCount(); element++) {
      int from = start(element);
      int to = end(element);
      if (!Double.isNaN(graph.x(from) + graph.x(to))) {
        tree.insert(new Envelope(graph.x(from), graph.x(to), graph.y(from), graph.y(to)), element);
      }
    }
    tree.build();
    return new ElementTree(tree);
  }

  private int start(int element) {
    return element < graph.nodeCount() ? element : graph.arcs().tail(element - graph.nodeCount());
  }

  private int end(int element) {
    return element < graph.nodeCount() ? element : graph.arcs().head(element - graph.nodeCount());
  }
}
