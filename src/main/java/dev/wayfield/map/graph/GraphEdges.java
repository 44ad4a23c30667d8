package dev.wayfield.map.graph;

import dev.wayfield.events.Edge;
import dev.wayfield.map.Adjacency;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** The arcs of a graph's edges: one for a one-way edge, else one each way. */
final class GraphEdges {
  /** Edge costs are whole thousandths. */
  static final int UNITS_PER_COST = 1000;

  private static final double MAX_EDGE_COST = 1e13;

  final Adjacency adjacency;
  final long[] costs;
  final EdgeAccess access;

  /** Infinite where none is stated. */
  final double[] widths;

  /** Of the edges whose ends have coordinates; 0 if there are none. */
  final double meanLength;

  GraphEdges(List<Edge> edges, Object2IntMap<String> nodeById, GraphPoints points) {
    int arcCount = edges.stream().mapToInt(edge -> edge.getOneWay() ? 1 : 2).sum();
    int[] tails = new int[arcCount];
    int[] heads = new int[arcCount];
    costs = new long[arcCount];
    widths = new double[arcCount];
    int arc = 0;
    var lengths = new DoubleSummaryStatistics();
    for (Edge edge : edges) {
      int from = node(edge, edge.getFrom(), nodeById);
      int to = node(edge, edge.getTo(), nodeById);
      if (points.isPlaced(from) && points.isPlaced(to)) {
        lengths.accept(points.distance(from, to));
      }
      int end = arc + (edge.getOneWay() ? 1 : 2);
      Arrays.fill(costs, arc, end, cost(edge, points, from, to));
      Arrays.fill(widths, arc, end, width(edge));
      tails[arc] = from;
      heads[arc++] = to;
      if (arc < end) {
        tails[arc] = to;
        heads[arc++] = from;
      }
    }
    meanLength = lengths.getAverage();
    adjacency = new Adjacency(nodeById.size(), tails, heads);
    access = new EdgeAccess(edges, arcCount);
  }

  private static int node(Edge edge, String id, Object2IntMap<String> nodeById) {
    int node = nodeById.getInt(id);
    if (node == Layout.OFF_MAP) {
      throw invalid(edge, "names the unknown node '" + id + "'");
    }
    return node;
  }

  private static long cost(Edge edge, GraphPoints points, int from, int to) {
    if (edge.getCost() == null && !(points.isPlaced(from) && points.isPlaced(to))) {
      throw invalid(edge, "has no cost, and no length since its nodes lack coordinates");
    }
    double cost = edge.getCost() == null ? points.distance(from, to) : edge.getCost();
    if (!(cost >= 0 && cost <= MAX_EDGE_COST)) {
      throw invalid(edge, "costs " + cost + ", outside 0 to " + MAX_EDGE_COST);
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
