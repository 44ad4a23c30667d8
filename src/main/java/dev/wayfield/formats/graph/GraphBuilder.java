package dev.wayfield.formats.graph;

import static dev.wayfield.formats.source.MapSource.quote;
import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Edge;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.formats.source.Definitions;
import dev.wayfield.formats.source.FileLimits;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.map.Speeds;
import dev.wayfield.map.graph.GraphLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;

/** Collects nodes and edges, with the checks that all graph formats share. */
public final class GraphBuilder {
  private static final int SAMPLED_LENGTHS = 1000;
  private static final double LEAST_DETOUR = 0.7;

  /** Just under the feet in a metre. */
  private static final double GREATEST_DETOUR = 3.2;

  private final Map<String, Node> nodes = new LinkedHashMap<>();
  private final List<Edge> edges = new ArrayList<>();

  /** Adds a node. The source and line say where it was read. */
  public void add(MapSource source, long line, Node node) {
    String id = node.getId();
    source.checkDecoded(line, id);
    source.checkDecoded(line, node.getFloor());
    if ((node.getX() == null) != (node.getY() == null)) {
      throw source.error(
          line, "node " + quote(id) + " has only one coordinate", "give it both or neither");
    }
    FileLimits.checkCount(source, line, nodes.size() + 1L, FileLimits.NODES, "nodes");
    if (nodes.putIfAbsent(id, node) != null) {
      throw source.error(line, "node " + quote(id) + " is defined twice", "give each its own id");
    }
  }

  /** Adds an edge between nodes that have been added. */
  public void add(MapSource source, long line, Edge edge) {
    FileLimits.checkCount(source, line, edges.size() + 1L, FileLimits.EDGES, "edges");
    source.checkDecoded(line, edge.getId());
    Node from = require(source, line, edge.getFrom());
    Node to = require(source, line, edge.getTo());
    Double cost = edge.getCost();
    if (cost != null && cost < 0) {
      String cause = "the cost " + Descriptions.plain(cost) + " is negative";
      throw source.error(line, cause, "make it 0 or more, or remove the edge");
    }
    if (edge.getLength() != null && edge.getLength() < 0) {
      throw source.error(
          line,
          "the length " + Descriptions.plain(edge.getLength()) + " is negative",
          "make it 0 or more");
    }
    if (cost == null && edge.getLength() == null && (from.getX() == null || to.getX() == null)) {
      String cause = "the edge has no cost, and its nodes have no coordinates to measure it by";
      throw source.error(line, cause, "give it a cost");
    }
    // One string for each node, however many edges name it.
    edge.setFrom(from.getId());
    edge.setTo(to.getId());
    edges.add(edge);
  }

  public void addIfNew(MapSource source, long line, Node node) {
    if (!nodes.containsKey(node.getId())) {
      add(source, line, node);
    }
  }

  public Node require(MapSource source, long line, String id) {
    Node node = nodes.get(id);
    if (node == null) {
      String cause = "the edge names node " + quote(id) + ", which is not among the nodes";
      throw source.error(line, cause, "add the node or fix the name");
    }
    return node;
  }

  public Collection<Node> nodes() {
    return nodes.values();
  }

  /** The ids of the nodes that no edge touches. */
  List<String> isolatedNodes() {
    Set<String> isolated = new LinkedHashSet<>(nodes.keySet());
    for (Edge edge : edges) {
      isolated.remove(edge.getFrom());
      isolated.remove(edge.getTo());
    }
    return List.copyOf(isolated);
  }

  /**
   * Builds a graph whose edges may state lengths of no known unit. They can show that x and y are
   * degrees. If they fit the coordinates in no way, they serve only as costs.
   */
  MapDefinition buildCheckingLengths(MapSource source, boolean geographic) {
    if (lengthsFit(geographic)) {
      return build(source, geographic);
    }
    if (!geographic
        && source.options().geographic() == null
        && nodes.values().stream().allMatch(GraphBuilder::mayBeDegrees)
        && lengthsFit(true)) {
      source.note("read x and y as longitude and latitude, since the lengths are then metres");
      return build(source, true);
    }
    source.note(
        "the lengths are not in the unit of the map, so edges count as straight for length and seconds");
    for (Edge edge : edges) {
      edge.setCost(edge.getCost() == null ? edge.getLength() : edge.getCost());
      edge.setLength(null);
    }
    return build(source, geographic);
  }

  /** No road is much shorter than the straight line, and some are nearly as short. */
  private boolean lengthsFit(boolean geographic) {
    double[] detours =
        edges.stream()
            .filter(edge -> edge.getLength() != null)
            .mapToDouble(edge -> edge.getLength() / straightLength(edge, geographic))
            .filter(Double::isFinite)
            .limit(SAMPLED_LENGTHS)
            .sorted()
            .toArray();
    return detours.length == 0
        || (detours[detours.length / 2] >= LEAST_DETOUR && detours[0] <= GREATEST_DETOUR);
  }

  private static boolean mayBeDegrees(Node node) {
    return node.getX() == null || node.getY() == null || LonLat.isValid(node.getX(), node.getY());
  }

  /** NaN if it is not known. */
  private double straightLength(Edge edge, boolean geographic) {
    List<Node> ends =
        List.of(requireNonNull(nodes.get(edge.getFrom())), requireNonNull(nodes.get(edge.getTo())));
    if (ends.stream().anyMatch(end -> end.getX() == null)) {
      return Double.NaN;
    }
    return geographic
        ? GraphLayout.metresAlong(ends)
        : position(ends.get(0)).distance(position(ends.get(1)));
  }

  public MapDefinition build(MapSource source, boolean geographic) {
    if (nodes.isEmpty()) {
      throw source.error("the graph has no nodes", "check that this is the right file");
    }
    return Definitions.graph(new ArrayList<>(nodes.values()), edges, geographic);
  }

  /** The position of a node that has one. */
  public static Coordinate position(Node node) {
    return new Coordinate(requireNonNull(node.getX()), requireNonNull(node.getY()));
  }

  /** An edge's speed, or null for no limit, which files write as 0. */
  public static @Nullable Double speedLimit(MapSource source, double limit) {
    if (Speeds.isInRange(limit)) {
      return limit;
    }
    if (limit != 0) {
      source.ignore("speed limits that are not " + Speeds.RANGE);
    }
    return null;
  }

  /** How much of a line's length each of its steps has. */
  static double[] shares(List<Coordinate> line, boolean geographic) {
    double[] lengths = new double[Math.max(0, line.size() - 1)];
    for (int i = 0; i < lengths.length; i++) {
      Coordinate from = line.get(i);
      Coordinate to = line.get(i + 1);
      lengths[i] =
          geographic
              ? Math.hypot(
                  LonLat.wrap(to.x - from.x) * Math.cos(Math.toRadians(from.y)), to.y - from.y)
              : from.distance(to);
    }
    double total = Arrays.stream(lengths).sum();
    return Arrays.stream(lengths)
        .map(length -> total > 0 ? length / total : 1.0 / lengths.length)
        .toArray();
  }
}
