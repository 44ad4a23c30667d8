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
import java.util.ArrayList;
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
  private final Map<String, Node> nodes = new LinkedHashMap<>();
  private final List<Edge> edges = new ArrayList<>();

  /** Adds a node. The source and line say where it was read. */
  public void add(MapSource source, long line, Node node) {
    String id = node.getId();
    // Two names that differ only in bytes that could not be decoded would become one node.
    if (id.indexOf('\ufffd') >= 0) {
      throw source.error(line, "the name " + quote(id) + " is not UTF-8", "save the file as UTF-8");
    }
    FileLimits.checkCount(source, line, nodes.size() + 1L, FileLimits.NODES, "nodes");
    if (nodes.putIfAbsent(id, node) != null) {
      throw source.error(line, "node " + quote(id) + " is defined twice", "give each its own id");
    }
  }

  /** Adds an edge between nodes that have been added. */
  public void add(MapSource source, long line, Edge edge) {
    FileLimits.checkCount(source, line, edges.size() + 1L, FileLimits.EDGES, "edges");
    Node from = require(source, line, edge.getFrom());
    Node to = require(source, line, edge.getTo());
    Double cost = edge.getCost();
    if (cost != null && cost < 0) {
      String cause = "the cost " + Descriptions.plain(cost) + " is negative";
      throw source.error(line, cause, "make it 0 or more, or remove the edge");
    }
    if (cost == null && (from.getX() == null || to.getX() == null)) {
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
}
