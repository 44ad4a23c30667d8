package dev.wayfield.map;

import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.Graph;
import dev.wayfield.events.Node;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Polygon;

/**
 * Named nodes joined by edges. Arc {@code a} is element {@code nodeCount() + a}.
 *
 * <p>A free arc weighs 1, and all other weights are scaled so far up that no route's free arcs add
 * up to a unit of cost. Weights are then positive, so no walk down a table can loop, and dividing
 * gives the exact cost back.
 */
public final class GraphLayout extends ArcLayout {
  private static final int MAX_SIZE = 10_000_000;

  private final String[] ids;
  private final Object2IntMap<String> nodeById;
  private final GraphPoints points;
  private final GraphEdges edges;
  private final double[] distinctWidths;
  private final long scale;
  private final double leastWeightPerLength;
  private final double totalLeastWeight;

  static GraphLayout of(Graph graph) {
    int nodeCount = graph.getNodes().size();
    if (nodeCount == 0) {
      throw new MapException("the graph has no nodes");
    }
    if (Math.max(nodeCount, graph.getEdges().size()) > MAX_SIZE) {
      throw new MapException("the graph is over the limit of " + MAX_SIZE + " nodes or edges");
    }
    Object2IntMap<String> nodeById = new Object2IntOpenHashMap<>(nodeCount);
    nodeById.defaultReturnValue(OFF_MAP);
    for (Node node : graph.getNodes()) {
      if (nodeById.put(node.getId(), nodeById.size()) != OFF_MAP) {
        throw new MapException("two nodes have the id '" + node.getId() + "'");
      }
    }
    var points = new GraphPoints(graph.getNodes(), graph.getGeographic());
    var edges = new GraphEdges(graph.getEdges(), nodeById, points);
    return new GraphLayout(graph, nodeById, points, edges);
  }

  private GraphLayout(
      Graph graph, Object2IntMap<String> nodeById, GraphPoints points, GraphEdges edges) {
    super(edges.adjacency);
    this.ids = graph.getNodes().stream().map(Node::getId).toArray(String[]::new);
    this.nodeById = nodeById;
    this.points = points;
    this.edges = edges;
    distinctWidths =
        Arrays.stream(edges.widths).filter(Double::isFinite).sorted().distinct().toArray();
    long freeArcs = 0;
    double leastCostPerLength = Double.POSITIVE_INFINITY;
    for (int arc = 0; arc < edges.costs.length; arc++) {
      int tail = arcs().tail(arc);
      int head = arcs().head(arc);
      freeArcs += edges.costs[arc] == 0 && tail != head ? 1 : 0;
      double length = straightLine(tail, head);
      if (length > 0) {
        leastCostPerLength = Math.min(leastCostPerLength, (double) edges.costs[arc] / length);
      }
    }
    scale = Math.min(freeArcs + 1, ids.length);
    leastWeightPerLength =
        Double.isFinite(leastCostPerLength) ? leastCostPerLength * (double) scale : 0;
    totalLeastWeight = Arrays.stream(edges.costs).asDoubleStream().sum() * (double) scale;
    CostCeiling.check(totalLeastWeight * Factors.ONE);
  }

  double totalLeastWeight() {
    return totalLeastWeight;
  }

  public String id(int node) {
    return ids[node];
  }

  public boolean isGeographic() {
    return points.isGeographic();
  }

  /** An arc's own cost, before any factor. */
  public double definedCost(int arc) {
    return (double) edges.costs[arc] / GraphEdges.UNITS_PER_COST;
  }

  /** Infinite if the arc's edge states none. */
  public double width(int arc) {
    return edges.widths[arc];
  }

  @Override
  public int elementCount() {
    return nodeCount() + arcs().arcCount();
  }

  @Override
  public int locate(Place place) {
    if (place.getNode() != null) {
      return nodeById.getInt(place.getNode());
    }
    int[] nearest = nearest(place, Double.POSITIVE_INFINITY, node -> true).nodes();
    return nearest.length == 0 ? OFF_MAP : nearest[0];
  }

  @Override
  public Place place(int node) {
    return points.isPlaced(node)
        ? new Place(x(node), y(node), null, ids[node])
        : new Place(null, null, null, ids[node]);
  }

  @Override
  public double x(int node) {
    return points.x(node);
  }

  @Override
  public double y(int node) {
    return points.y(node);
  }

  @Override
  public double planeX(int node) {
    return points.planeX(node);
  }

  @Override
  public double planeY(int node) {
    return points.planeY(node);
  }

  /** Between nodes with no coordinates, an edge's own cost stands in for its length. */
  @Override
  public double stepLength(int from, int to) {
    if (points.isPlaced(from) && points.isPlaced(to)) {
      return points.distance(from, to);
    }
    var shortest = new double[] {Double.POSITIVE_INFINITY};
    forEachArc(from, to, arc -> shortest[0] = Math.min(shortest[0], definedCost(arc)));
    return shortest[0];
  }

  @Override
  public double nodeSpan() {
    return 0;
  }

  /** Never: an edit can close one direction of any edge. */
  @Override
  public boolean isTwoWay() {
    return false;
  }

  @Override
  public String kind() {
    return "graph";
  }

  /** The number of stated widths that are too narrow. */
  @Override
  public int profile(double radius) {
    int found = Arrays.binarySearch(distinctWidths, 2 * radius + 0.0);
    return found >= 0 ? found : -found - 1;
  }

  @Override
  public Nearest nearest(Place place, double within, IntPredicate accept) {
    int named = place.getNode() == null ? OFF_MAP : nodeById.getInt(place.getNode());
    if (named != OFF_MAP) {
      return points.isPlaced(named)
          ? super.nearest(place(named), within, accept)
          : AlongEdges.nearest(this, named, within, accept);
    }
    return points.isPoint(Shapes.x(place), Shapes.y(place))
        ? super.nearest(place, within, accept)
        : new Nearest(within);
  }

  @Override
  protected double distance(Place place, int node) {
    return points.distance(Shapes.x(place), Shapes.y(place), node);
  }

  @Override
  protected double firstReach() {
    return nodeIndex().spacing();
  }

  @Override
  protected boolean forEachNear(Place place, double radius, IntConsumer visitor) {
    double x = points.toPlaneX(Shapes.x(place), Shapes.y(place));
    double y = points.toPlaneY(Shapes.x(place), Shapes.y(place));
    return nodeIndex()
        .forEachIn(new Envelope(x - radius, x + radius, y - radius, y + radius), visitor);
  }

  @Override
  protected void takeBox(Envelope box, IntConsumer elements) {
    elementIndex().forEachTouching(Shapes.geometry(box), elements);
  }

  @Override
  protected void takePolygon(Polygon polygon, IntConsumer elements) {
    elementIndex().forEachTouching(polygon, elements);
  }

  private GraphIndex.Nodes nodeIndex() {
    return derived(GraphIndex.Nodes.class, unused -> new GraphIndex.Nodes(this));
  }

  private GraphIndex.Elements elementIndex() {
    return derived(GraphIndex.Elements.class, unused -> new GraphIndex.Elements(this));
  }

  @Override
  protected boolean takeEdges(EdgeRef edge, IntConsumer elements) {
    int from = nodeById.getInt(edge.getFrom());
    int to = nodeById.getInt(edge.getTo());
    return from != OFF_MAP && forEachArc(from, to, arc -> elements.accept(nodeCount() + arc));
  }

  private boolean forEachArc(int from, int to, IntConsumer visitor) {
    boolean any = false;
    for (int i = arcs().firstOut[from]; i < arcs().firstOut[from + 1]; i++) {
      if (arcs().head(arcs().outArcs[i]) == to) {
        visitor.accept(arcs().outArcs[i]);
        any = true;
      }
    }
    return any;
  }

  /** Only nodes are goals, and only arcs have factors: a node's goes to the arcs that enter it. */
  @Override
  protected IntArrayList actedOn(IntArrayList taken, Op op) {
    var elements = new IntArrayList();
    for (int element : taken.toIntArray()) {
      if (op == Op.COST && element < nodeCount()) {
        for (int i = arcs().firstIn[element]; i < arcs().firstIn[element + 1]; i++) {
          elements.add(nodeCount() + arcs().inArcs[i]);
        }
      } else if (op != Op.GOAL || element < nodeCount()) {
        elements.add(element);
      }
    }
    return elements;
  }

  @Override
  boolean isPassable(int arc, BitSet closed, int profile) {
    return !closed.get(nodeCount() + arc)
        && (profile == 0 || edges.widths[arc] > distinctWidths[profile - 1]);
  }

  @Override
  protected long weight(int arc, Network network) {
    return Math.max(1, leastWeight(arc) * network.factor(nodeCount() + arc));
  }

  @Override
  public long leastWeight(int arc) {
    return edges.costs[arc] * scale;
  }

  @Override
  protected double cost(long weight) {
    long withoutFreeArcs = weight / scale;
    return (double) withoutFreeArcs / (GraphEdges.UNITS_PER_COST * Factors.ONE);
  }

  @Override
  protected double leastWeightPerLength() {
    return leastWeightPerLength;
  }
}
