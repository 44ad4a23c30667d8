package dev.wayfield.map.graph;

import static java.util.Objects.requireNonNullElse;

import dev.wayfield.events.Edge;
import dev.wayfield.events.Graph;
import dev.wayfield.map.Adjacency;
import dev.wayfield.map.Factors;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Speeds;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The arcs of a graph's edges: one for a one-way edge, else one each way. */
final class GraphEdges {
  /** Edge costs are whole thousandths. */
  static final int UNITS_PER_COST = 1000;

  /** Lengths are whole hundredths of that, as a cost times a factor is. */
  static final int UNITS_PER_LENGTH = UNITS_PER_COST * Factors.ONE;

  static final double MAX_COST = 1e13;

  final Adjacency adjacency;
  private final WholeNumbers costs;
  final EdgeAccess access;
  final EdgeSpeeds speeds;

  /** Null if every edge costs its length. */
  private final @Nullable WholeNumbers ownLengths;

  final boolean anyStatesLength;

  /** Null if no edge has one. */
  private final @Nullable String @Nullable [] ids;

  /** Infinite where none is stated. */
  final CompactDoubles widths;

  /** Of the edges whose ends have coordinates; 0 if there are none. */
  final double meanLength;

  GraphEdges(Graph graph, NodeIds nodeIds, GraphPoints points, GraphFloors floors) {
    List<Edge> edges = graph.getEdges();
    int arcCount = edges.stream().mapToInt(edge -> edge.getOneWay() ? 1 : 2).sum();
    int[] tails = new int[arcCount];
    int[] heads = new int[arcCount];
    double[] allCosts = new double[arcCount];
    double[] allLengths = new double[arcCount];
    boolean anyOwnLength = false;
    double[] allWidths = new double[arcCount];
    double[] limits = new double[arcCount];
    anyStatesLength = edges.stream().anyMatch(edge -> edge.getLength() != null);
    ids = edges.stream().anyMatch(edge -> edge.getId() != null) ? new String[arcCount] : null;
    int arc = 0;
    var lengths = new DoubleSummaryStatistics();
    for (Edge edge : edges) {
      int from = node(edge, edge.getFrom(), nodeIds);
      int to = node(edge, edge.getTo(), nodeIds);
      double distance =
          points.isPlaced(from) && points.isPlaced(to) ? points.distance(from, to) : Double.NaN;
      if (!Double.isNaN(distance)) {
        lengths.accept(distance);
      }
      int end = arc + (edge.getOneWay() ? 1 : 2);
      double length = edge.getLength() == null ? distance : statedLength(edge, edge.getLength());
      long cost = costOf(edge, length);
      boolean hasOwnLength =
          !Double.isNaN(length)
              && Math.round(length * UNITS_PER_COST) != cost
              && (edge.getLength() != null || Objects.equals(floors.of(from), floors.of(to)));
      anyOwnLength |= hasOwnLength;
      Arrays.fill(allCosts, arc, end, (double) cost);
      Arrays.fill(
          allLengths,
          arc,
          end,
          hasOwnLength ? Math.rint(length * UNITS_PER_LENGTH) : (double) cost * Factors.ONE);
      if (ids != null) {
        Arrays.fill(ids, arc, end, edge.getId());
      }
      Arrays.fill(limits, arc, end, speed(edge));
      Arrays.fill(allWidths, arc, end, width(edge));
      tails[arc] = from;
      heads[arc++] = to;
      if (arc < end) {
        tails[arc] = to;
        heads[arc++] = from;
      }
    }
    costs = new WholeNumbers(allCosts);
    ownLengths = anyOwnLength ? new WholeNumbers(allLengths) : null;
    widths = new CompactDoubles(allWidths);
    meanLength = lengths.getAverage();
    adjacency = new Adjacency(nodeIds.count(), tails, heads);
    access = new EdgeAccess(graph, arcCount);
    speeds = new EdgeSpeeds(limits, access);
  }

  /**
   * An arc's stated length or else the distance between its ends, in {@link #UNITS_PER_LENGTH}. Its
   * cost stands in for the distance if they have no coordinates, or are on different floors.
   */
  double length(int arc) {
    return ownLengths == null ? costs.get(arc) * Factors.ONE : ownLengths.get(arc);
  }

  /** In {@link #UNITS_PER_COST}. */
  long cost(int arc) {
    return costs.getLong(arc);
  }

  /** Empty if its edge has none. */
  String id(int arc) {
    return ids == null ? "" : requireNonNullElse(ids[arc], "");
  }

  private static double statedLength(Edge edge, double length) {
    if (!(length >= 0 && length <= MAX_COST)) {
      throw invalid(edge, "has length " + length + ", outside 0 to " + MAX_COST);
    }
    return length;
  }

  private static double speed(Edge edge) {
    Double speed = edge.getSpeed();
    if (speed != null && !Speeds.isInRange(speed)) {
      throw invalid(edge, "has speed " + speed + ", but it must be " + Speeds.RANGE);
    }
    return speed == null ? EdgeSpeeds.UNLIMITED : speed;
  }

  private static int node(Edge edge, String id, NodeIds nodeIds) {
    int node = nodeIds.node(id);
    if (node == Layout.OFF_MAP) {
      throw invalid(edge, "names the unknown node '" + id + "'");
    }
    return node;
  }

  private static long costOf(Edge edge, double distance) {
    if (edge.getCost() == null && Double.isNaN(distance)) {
      throw invalid(edge, "has no cost, and no length since its nodes lack coordinates");
    }
    double cost = edge.getCost() == null ? distance : edge.getCost();
    if (!(cost >= 0 && cost <= MAX_COST)) {
      throw invalid(edge, "costs " + cost + ", outside 0 to " + MAX_COST);
    }
    return Math.round(cost * UNITS_PER_COST);
  }

  private static double width(Edge edge) {
    double width = edge.getWidth() == null ? Double.POSITIVE_INFINITY : edge.getWidth();
    if (!(width >= 0)) {
      throw invalid(edge, "has width " + width + ", but it must be 0 or more");
    }
    return width;
  }

  private static MapException invalid(Edge edge, String fault) {
    return new MapException(
        "the edge from '" + edge.getFrom() + "' to '" + edge.getTo() + "' " + fault);
  }
}
