package dev.wayfield.formats.graph;

import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.Edge;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import dev.wayfield.map.Speeds;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads all layouts of a VDMA LIF file as one graph, since edges may lead between them. Vehicle
 * types become profiles. Edges list those that may not use them, so that an agent with no profile
 * may use all.
 */
public final class LifReader {
  private static final String EDGE_VEHICLES = "vehicleTypeEdgeProperties";

  private final MapSource source;
  private final GraphBuilder graph = new GraphBuilder();
  private final Set<String> barredNodes = new HashSet<>();
  private final Map<String, List<String>> typesByNode = new HashMap<>();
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
    List<DocumentNode> edges =
        layouts.stream().flatMap(layout -> layout.get("edges").items().stream()).toList();
    edges.forEach(edge -> vehicleTypes.addAll(typesIn(edge.get(EDGE_VEHICLES))));
    if (vehicle != null) {
      vehicleTypes.retainAll(Set.of(vehicle));
    }
    edges.forEach(this::addEdge);
    layouts.forEach(
        layout -> layout.get("stations").items().forEach(station -> source.ignore("stations")));
    if (vehicleTypes.size() > 1) {
      source.note(
          "an agent with no profile may use what any of "
              + vehicleTypes.size()
              + " vehicle types may");
    }

    MapDefinition definition = graph.build(source, false);
    definition.setProfiles(
        vehicleTypes.stream()
            .map(type -> AgentProfile.newBuilder().setName(type).build())
            .toList());
    return definition;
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
    List<String> types = typesIn(node.get("vehicleTypeNodeProperties"));
    vehicleTypes.addAll(types);
    if (admits(types)) {
      typesByNode.put(id, types);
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
    DocumentNode vehicles = edge.get(EDGE_VEHICLES);
    if (!admits(typesIn(vehicles)) || barredNodes.contains(from) || barredNodes.contains(to)) {
      source.ignore("edges that the vehicle may not use");
      return;
    }
    if (vehicles.items().stream().anyMatch(vehicle -> vehicle.get("trajectory").exists())) {
      source.ignore("trajectories (an edge costs its straight length)");
    }
    typesBySpeed(vehicles)
        .forEach(
            (speed, types) -> {
              types.retainAll(typesByNode.getOrDefault(from, List.of()));
              types.retainAll(typesByNode.getOrDefault(to, List.of()));
              Edge added = Edges.of(from, to, null, true, null);
              added.setSpeed(speed == Speeds.UNKNOWN ? null : speed);
              added.setExcept(vehicleTypes.stream().filter(type -> !types.contains(type)).toList());
              graph.add(source, edge.line(), added);
            });
  }

  /**
   * An edge has one speed, so types with different limits get parallel edges. There is always one.
   */
  private Map<Double, Set<String>> typesBySpeed(DocumentNode vehicles) {
    Map<Double, Set<String>> bySpeed = new LinkedHashMap<>();
    for (DocumentNode vehicle : vehicles.items()) {
      String type = vehicle.get("vehicleTypeId").text();
      if (vehicleTypes.contains(type)) {
        bySpeed.computeIfAbsent(speedOf(vehicle), unused -> new HashSet<>()).add(type);
      }
    }
    return bySpeed.isEmpty() ? Map.of(Speeds.UNKNOWN, new HashSet<>()) : bySpeed;
  }

  private double speedOf(DocumentNode vehicle) {
    DocumentNode limit = vehicle.get("maxSpeed");
    if (limit.exists() && !limit.is("")) {
      if (Speeds.isInRange(limit.number())) {
        return limit.number();
      }
      source.ignore("speed limits that are not " + Speeds.RANGE);
    }
    return Speeds.UNKNOWN;
  }

  private static List<String> typesIn(DocumentNode vehicles) {
    return vehicles.items().stream().map(vehicle -> vehicle.get("vehicleTypeId").text()).toList();
  }

  private boolean admits(List<String> types) {
    return source.options().vehicle() == null || types.contains(source.options().vehicle());
  }
}
