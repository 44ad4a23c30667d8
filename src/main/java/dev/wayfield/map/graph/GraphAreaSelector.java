package dev.wayfield.map.graph;

import dev.wayfield.events.Area;
import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.Op;
import dev.wayfield.map.AreaSelector;
import dev.wayfield.map.IntSets;
import dev.wayfield.map.MapException;
import dev.wayfield.map.OneWay;
import dev.wayfield.map.Shapes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.prep.PreparedGeometry;
import org.locationtech.jts.geom.prep.PreparedGeometryFactory;

/** Selects the nodes and arcs that a shape touches. */
final class GraphAreaSelector extends AreaSelector {
  private final GraphLayout graph;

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
    int[] arcs = graph.arcsOf(edge);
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
    GraphIndex index = GraphIndex.of(graph);
    index.forEachIn(
        shape.getEnvelopeInternal(),
        element -> {
          for (LineSegment line : index.segments(element)) {
            if (index.touchesFloor(element, floor)
                && prepared.intersects(
                    Shapes.segment(line.p0.x, line.p0.y, line.p1.x, line.p1.y))) {
              elements.accept(element);
            }
          }
        });
  }

  /** The arcs that point against it, of those that it lists or that start or end in it. */
  @Override
  public int[] selectOneWay(Area area, OneWay oneWay, boolean strict) {
    int nodeCount = graph.nodeCount();
    var arcs = new IntArrayList();
    for (int element : select(area, Op.ONE_WAY, strict)) {
      for (int node : new int[] {graph.startOf(element), graph.endOf(element)}) {
        if (strict && Double.isNaN(graph.x(node))) {
          throw new MapException(
              "a heading needs coordinates, and node '" + graph.id(node) + "' has none");
        }
      }
      if (element < nodeCount) {
        graph.arcs().leaving().forEachArc(element, arc -> arcs.add(nodeCount + arc));
        graph.arcs().entering().forEachArc(element, arc -> arcs.add(nodeCount + arc));
      }
    }
    area.getEdges().forEach(edge -> selectEdges(edge, arcs::add));
    arcs.removeIf(
        (int element) -> !oneWay.bars(graph.heading(graph.startOf(element), graph.endOf(element))));
    return IntSets.sortedDistinct(arcs);
  }
}
