package dev.wayfield.formats.site;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Edge;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.formats.graph.GraphBuilder;
import dev.wayfield.formats.source.AreaCollector;
import dev.wayfield.formats.source.Definitions;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;

/**
 * Reads all layouts of a VDMA LIF file as one graph, since edges may lead between them. Vehicle
 * types and their loads become profiles. An agent with no profile may go where any empty vehicle
 * may.
 */
public final class LifReader {
  private static final String NODE_VEHICLES = "vehicleTypeNodeProperties";
  private static final String EDGE_VEHICLES = "vehicleTypeEdgeProperties";

  /** An edge has one speed and one cost, so types that differ in them get parallel edges. */
  private record Terms(@Nullable Double speed, @Nullable Double cost) {}

  private final MapSource source;
  private final List<DocumentNode> layouts;
  private final List<LifTraveller> travellers;
  private final GraphBuilder graph = new GraphBuilder();
  private final LifRotations rotations = new LifRotations();
  private final AreaCollector areas = new AreaCollector();
  private final Set<String> typesWithEdges = new HashSet<>();
  private final Set<String> barredNodes = new HashSet<>();
  private final Map<String, List<LifTraveller>> travellersByNode = new HashMap<>();

  private LifReader(MapSource source, List<DocumentNode> layouts) {
    this.source = source;
    this.layouts = layouts;
    travellers =
        chosen(
            LifTraveller.allIn(
                Stream.concat(
                    all("nodes").flatMap(node -> vehicles(node, NODE_VEHICLES).stream()),
                    all("edges").flatMap(edge -> vehicles(edge, EDGE_VEHICLES).stream()))));
  }

  public static MapDefinition read(MapSource source, DocumentNode document) {
    return new LifReader(source, document.get("layouts").items()).readLayouts();
  }

  private MapDefinition readLayouts() {
    for (DocumentNode layout : layouts) {
      String floor = floorOf(layout, layouts.size() > 1);
      layout.get("nodes").items().forEach(node -> addNode(node, floor));
    }
    all("edges").forEach(this::addEdge);
    all("stations").forEach(this::addStation);
    noteTypesWithNoEdge();
    long types = travellers.stream().filter(LifTraveller::isEmpty).count();
    if (types > 1) {
      source.note("an agent with no profile may use what any of " + types + " vehicle types may");
    }
    if (types < travellers.size()) {
      source.note("a vehicle counts as empty unless its profile names a load, as in TYPE:loaded");
    }
    MapDefinition definition = graph.build(source, false);
    requireNonNull(definition.getGraph()).setTurns(rotations.forbiddenTurns());
    definition.setProfiles(Definitions.profiles(LifTraveller.names(travellers)));
    return areas.addTo(source, definition);
  }

  private Stream<DocumentNode> all(String field) {
    return layouts.stream().flatMap(layout -> layout.get(field).items().stream());
  }

  private static List<DocumentNode> vehicles(DocumentNode owner, String field) {
    // Later drafts rename these, and read as LIF 1.0 they would lose every restriction.
    DocumentNode renamed = owner.get(field.replace("vehicle", "mobileRobot"));
    if (renamed.exists()) {
      throw renamed.error("is from a later version of LIF", "export the layout as LIF 1.0");
    }
    return owner.get(field).items();
  }

  private List<LifTraveller> chosen(List<LifTraveller> all) {
    String vehicle = source.options().vehicle();
    List<LifTraveller> kept =
        all.stream().filter(each -> vehicle == null || each.type().equals(vehicle)).toList();
    if (vehicle != null && kept.isEmpty()) {
      throw source.error(
          "no node admits the vehicle type " + MapSource.quote(vehicle),
          "choose from "
              + all.stream().map(LifTraveller::type).distinct().map(MapSource::quote).toList());
    }
    return kept;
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
    List<DocumentNode> vehicles = vehicles(node, NODE_VEHICLES);
    List<LifTraveller> admitted =
        travellers.stream().filter(each -> vehicles.stream().anyMatch(each::isAdmittedBy)).toList();
    if (admitted.isEmpty() && source.options().vehicle() != null) {
      barredNodes.add(id);
      source.ignore("nodes that the vehicle may not use");
      return;
    }
    vehicles.forEach(this::noteActions);
    travellersByNode.put(id, admitted);
    DocumentNode at = node.get("nodePosition");
    String map = node.get("mapId").text("");
    graph.add(
        source,
        node.line(),
        new Node(
            id, at.get("x").number(), at.get("y").number(), map.isEmpty() ? floorOfLayout : map));
  }

  private void addEdge(DocumentNode edge) {
    String from = edge.get("startNodeId").text();
    String to = edge.get("endNodeId").text();
    List<DocumentNode> vehicles =
        vehicles(edge, EDGE_VEHICLES).stream()
            .filter(vehicle -> travellers.stream().anyMatch(each -> each.isAdmittedBy(vehicle)))
            .toList();
    boolean listsNone =
        edge.get(EDGE_VEHICLES).items().isEmpty() && source.options().vehicle() == null;
    if ((vehicles.isEmpty() && !listsNone)
        || barredNodes.contains(from)
        || barredNodes.contains(to)) {
      source.ignore("edges that the vehicle may not use");
      return;
    }
    Node start = graph.require(source, edge.line(), from);
    Node end = graph.require(source, edge.line(), to);
    Map<Terms, List<LifTraveller>> byTerms = new LinkedHashMap<>();
    for (DocumentNode vehicle : vehicles) {
      List<LifTraveller> admitted =
          travellersByNode.getOrDefault(from, List.of()).stream()
              .filter(
                  each ->
                      each.isAdmittedBy(vehicle)
                          && travellersByNode.getOrDefault(to, List.of()).contains(each))
              .toList();
      byTerms
          .computeIfAbsent(pass(vehicle, start, end, admitted), unused -> new ArrayList<>())
          .addAll(admitted);
    }
    if (listsNone) {
      byTerms.put(new Terms(null, null), List.of());
    }
    byTerms.forEach(
        (terms, admitted) -> {
          Edge added = Edges.of(from, to, null, true, null);
          added.setLength(terms.cost);
          added.setId(StringUtils.defaultIfEmpty(edge.get("edgeId").text(""), null));
          added.setSpeed(terms.speed);
          if (!admitted.isEmpty() && admitted.stream().noneMatch(LifTraveller::isEmpty)) {
            added.setOnly(LifTraveller.names(admitted));
          } else {
            added.setExcept(
                LifTraveller.names(
                    travellers.stream().filter(each -> !admitted.contains(each)).toList()));
          }
          graph.add(source, edge.line(), added);
        });
  }

  /** Reads how one vehicle type passes an edge. */
  private Terms pass(DocumentNode vehicle, Node start, Node end, List<LifTraveller> admitted) {
    admitted.forEach(traveller -> typesWithEdges.add(traveller.type()));
    noteActions(vehicle);
    if (vehicle.get("maxHeight").exists() || vehicle.get("minHeight").exists()) {
      source.ignore("limits on the height of a vehicle or its fork");
    }
    Coordinate from = GraphBuilder.position(start);
    Coordinate to = GraphBuilder.position(end);
    DocumentNode nurbs = vehicle.get("trajectory");
    Trajectory curve = nurbs.exists() ? Trajectory.of(nurbs, from, to) : null;
    if (nurbs.exists() && curve == null) {
      source.ignore("trajectories that are malformed or miss their nodes");
    }
    // The axes of two floors need not point the same way.
    boolean level = Objects.equals(start.getFloor(), end.getFloor());
    rotations.add(
        start.getId(),
        end.getId(),
        admitted,
        vehicle,
        curve != null ? curve : Trajectory.straight(from, level ? to : from));
    DocumentNode limit = vehicle.get("maxSpeed");
    return new Terms(
        GraphBuilder.speedLimit(source, limit.is("") ? 0 : limit.number(0)),
        curve == null ? null : curve.length());
  }

  /** A type's name that is mistyped once makes a new type, which gives itself away like this. */
  private void noteTypesWithNoEdge() {
    travellers.stream()
        .map(LifTraveller::type)
        .filter(type -> !typesWithEdges.contains(type))
        .forEach(
            type -> source.note("the vehicle type " + MapSource.quote(type) + " may use no edge"));
  }

  private void noteActions(DocumentNode vehicle) {
    if (vehicle.get("actions").items().stream()
        .anyMatch(action -> action.get("requirementType").is("REQUIRED"))) {
      source.ignore("required actions");
    }
  }

  private void addStation(DocumentNode station) {
    for (DocumentNode node : station.get("interactionNodeIds").items()) {
      if (travellersByNode.containsKey(node.text())) {
        areas.addNode(AreaCollector.Use.GOAL, station.get("stationId").text(), node.text());
      } else if (!barredNodes.contains(node.text())) {
        source.ignore("nodes of stations that are in no layout");
      }
    }
  }
}
