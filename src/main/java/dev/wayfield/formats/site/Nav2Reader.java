package dev.wayfield.formats.site;

import dev.wayfield.events.Edge;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.formats.graph.GraphBuilder;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import dev.wayfield.formats.text.GeoJsonFeature;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;

/**
 * Reads a Nav2 route graph: GeoJSON in which points are nodes and each line is one directed edge.
 * As in Nav2, a line's own geometry does not count, and coordinates are metres on the map.
 */
public final class Nav2Reader {
  private static final int NAMED_FRAMES = 5;

  private Nav2Reader() {}

  /** Nav2's own tool saves edges with no coordinates, so only their properties tell. */
  public static boolean isRouteGraph(DocumentNode document) {
    return features(document).stream().anyMatch(feature -> isEdge(feature.get("properties")));
  }

  private static List<DocumentNode> features(DocumentNode document) {
    return (document.node().isArray() ? document : document.get("features")).items();
  }

  private static boolean isEdge(DocumentNode properties) {
    return properties.get("startid").exists() || properties.get("endid").exists();
  }

  public static MapDefinition read(MapSource source, DocumentNode document) {
    GraphBuilder graph = new GraphBuilder();
    List<DocumentNode> edges = new ArrayList<>();
    Map<String, String> nodeByFrame = new LinkedHashMap<>();
    for (DocumentNode feature : features(document)) {
      DocumentNode properties = feature.get("properties");
      DocumentNode geometry = feature.get("geometry");
      if (geometry.get("type").is("Point")) {
        Coordinate at = GeoJsonFeature.position(geometry.get("coordinates"));
        graph.add(source, feature.line(), new Node(properties.get("id").text(), at.x, at.y, null));
        nodeByFrame.putIfAbsent(
            StringUtils.stripStart(properties.get("frame").text("map"), "/"),
            properties.get("id").text());
      } else if (isEdge(properties)) {
        edges.add(properties);
      } else {
        source.ignore("features that are neither nodes nor edges");
      }
      if (properties.get("operations").exists()) {
        source.ignore("operations on nodes and edges");
      }
    }
    checkOneFrame(source, nodeByFrame);
    for (DocumentNode edge : edges) {
      Node from = graph.require(source, edge.line(), edge.get("startid").text());
      Node to = graph.require(source, edge.line(), edge.get("endid").text());
      Double cost = cost(source, edge, from, to);
      Edge added = Edges.of(from.getId(), to.getId(), cost, true, null);
      added.setId(StringUtils.defaultIfEmpty(edge.get("id").text(""), null));
      added.setSpeed(GraphBuilder.speedLimit(source, speed(edge.get("metadata"), from, to)));
      if (edge.get("metadata").get("class").exists()) {
        source.ignore("classes of edges, whose costs are in the route server's settings");
      }
      graph.add(source, edge.line(), added);
    }
    return graph.build(source, false);
  }

  /** 0 if it is not known. As in Nav2, a time that was measured wins over a limit. */
  private static double speed(DocumentNode metadata, Node from, Node to) {
    double seconds = metadata.get("abs_time_taken").number(0);
    return seconds > 0 ? distance(from, to) / seconds : metadata.get("abs_speed_limit").number(0);
  }

  private static double distance(Node from, Node to) {
    return GraphBuilder.position(from).distance(GraphBuilder.position(to));
  }

  /** Only the running robot knows how its frames lie to each other. */
  private static void checkOneFrame(MapSource source, Map<String, String> nodeByFrame) {
    if (nodeByFrame.size() > 1) {
      List<String> examples =
          nodeByFrame.entrySet().stream()
              .map(
                  frame ->
                      MapSource.quote(frame.getKey())
                          + " (node "
                          + MapSource.quote(frame.getValue())
                          + ")")
              .toList();
      throw source.error(
          "the nodes are in different frames: "
              + Descriptions.shortened(examples, NAMED_FRAMES, ", "),
          "give all positions in one frame");
    }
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
    double penalty = edge.get("metadata").get("penalty").number(0);
    if (!limit.exists() && penalty == 0) {
      return null;
    }
    if (limit.number(1) <= 0) {
      throw limit.error("is not above 0", "fix it, or remove the edge");
    }
    return distance(from, to) / limit.number(1) + penalty;
  }
}
