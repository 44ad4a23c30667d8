package dev.wayfield.formats.graph;

import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads all layouts of a VDMA LIF file as one graph, since edges may lead between them. */
public final class LifReader {
  private final MapSource source;
  private final GraphBuilder graph = new GraphBuilder();
  private final Set<String> barredNodes = new HashSet<>();
  private final Set<String> vehicleTypes = new TreeSet<>();

  private LifReader(MapSource source) {
    this.source = source;
  }

  public static MapDefinition read(MapSource source, DocumentNode document) {
    return new LifReader(source).readLayouts(document.get("layouts").items());
  }

  private MapDefinition readLayouts(List<DocumentNode> layouts) {
    for (DocumentNode layout : layouts) {
      String floor = floorOf(layout, layouts.size() > 1);
      layout.get("nodes").items().forEach(node -> addNode(node, floor));
    }
    String vehicle = source.options().vehicle();
    if (vehicle != null && !vehicleTypes.contains(vehicle)) {
      throw source.error(
          "no node admits the vehicle type " + MapSource.quote(vehicle),
          "choose from " + vehicleTypes.stream().map(MapSource::quote).toList());
    }
    for (DocumentNode layout : layouts) {
      layout.get("edges").items().forEach(this::addEdge);
      layout.get("stations").items().forEach(station -> source.ignore("stations"));
    }
    if (vehicle == null && vehicleTypes.size() > 1) {
      source.note(
          "kept what any of "
              + vehicleTypes.size()
              + " vehicle types may use; --vehicle picks one");
    }
    return graph.build(source, false);
  }

  /** The floor of a layout's nodes that have no map of their own. */
  private static @Nullable String floorOf(DocumentNode layout, boolean isOneOfSeveral) {
    Stream<DocumentNode> maps = layout.get("nodes").items().stream().map(node -> node.get("mapId"));
    Stream<DocumentNode> ids =
        isOneOfSeveral
            ? Stream.of(layout.get("layoutLevelId"), layout.get("layoutId"))
            : Stream.empty();
    return Stream.concat(maps, ids)
        .map(id -> id.text(""))
        .filter(id -> !id.isEmpty())
        .findFirst()
        .orElse(null);
  }

  /** A node's floor is its map, since that is what a vehicle reports with its position. */
  private void addNode(DocumentNode node, @Nullable String floorOfLayout) {
    String id = node.get("nodeId").text();
    if (admits(node.get("vehicleTypeNodeProperties"))) {
      DocumentNode at = node.get("nodePosition");
      String map = node.get("mapId").text("");
      String floor = map.isEmpty() ? floorOfLayout : map;
      graph.add(
          source, node.line(), new Node(id, at.get("x").number(), at.get("y").number(), floor));
    } else {
      barredNodes.add(id);
      source.ignore("nodes that the vehicle may not use");
    }
  }

  private void addEdge(DocumentNode edge) {
    String from = edge.get("startNodeId").text();
    String to = edge.get("endNodeId").text();
    DocumentNode vehicles = edge.get("vehicleTypeEdgeProperties");
    if (!admits(vehicles) || barredNodes.contains(from) || barredNodes.contains(to)) {
      source.ignore("edges that the vehicle may not use");
      return;
    }
    if (vehicles.items().stream().anyMatch(vehicle -> vehicle.get("trajectory").exists())) {
      source.ignore("trajectories (an edge costs its straight length)");
    }
    graph.add(source, edge.line(), Edges.of(from, to, null, true, null));
  }

  private boolean admits(DocumentNode vehicles) {
    List<String> types =
        vehicles.items().stream().map(vehicle -> vehicle.get("vehicleTypeId").text()).toList();
    vehicleTypes.addAll(types);
    return source.options().vehicle() == null || types.contains(source.options().vehicle());
  }
}
