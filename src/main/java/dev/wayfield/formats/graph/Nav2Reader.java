package dev.wayfield.formats.graph;

import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import dev.wayfield.formats.text.GeoJsonFeature;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;

/**
 * Reads a Nav2 route graph: GeoJSON in which points are nodes and each line is one directed edge.
 * As in Nav2, a line's own geometry does not count, and coordinates are metres on the map.
 */
public final class Nav2Reader {
  private Nav2Reader() {}

  public static boolean isEdge(DocumentNode properties) {
    return properties.get("startid").exists() || properties.get("endid").exists();
  }

  public static MapDefinition read(MapSource source, DocumentNode document) {
    GraphBuilder graph = new GraphBuilder();
    List<DocumentNode> edges = new ArrayList<>();
    for (DocumentNode feature :
        (document.node().isArray() ? document : document.get("features")).items()) {
      DocumentNode properties = feature.get("properties");
      DocumentNode geometry = feature.get("geometry");
      if (geometry.get("type").is("Point")) {
        Coordinate at = GeoJsonFeature.position(geometry.get("coordinates"));
        graph.add(source, feature.line(), new Node(properties.get("id").text(), at.x, at.y, null));
      } else if (isEdge(properties)) {
        edges.add(properties);
      } else {
        source.ignore("features that are neither nodes nor edges");
      }
      if (properties.get("operations").exists()) {
        source.ignore("operations on nodes and edges");
      }
    }
    for (DocumentNode edge : edges) {
      Node from = graph.require(source, edge.line(), edge.get("startid").text());
      Node to = graph.require(source, edge.line(), edge.get("endid").text());
      Double cost = cost(source, edge, from, to);
      graph.add(source, edge.line(), Edges.of(from.getId(), to.getId(), cost, true, null));
    }
    return graph.build(source, false);
  }

  /** Null where the edge costs just its length. */
  private static @Nullable Double cost(MapSource source, DocumentNode edge, Node from, Node to) {
    if (!edge.get("overridable").flag(true)) {
      return edge.get("cost").number();
    }
    if (edge.get("cost").number(0) != 0) {
      source.ignore("costs of edges that are overridable");
    }
    DocumentNode limit = edge.get("metadata").get("speed_limit");
    if (!limit.exists()) {
      return null;
    }
    if (limit.number() <= 0) {
      throw limit.error("is not above 0", "fix it, or remove the edge");
    }
    return position(from).distance(position(to)) / limit.number();
  }

  private static Coordinate position(Node node) {
    return new Coordinate(Objects.requireNonNull(node.getX()), Objects.requireNonNull(node.getY()));
  }
}
