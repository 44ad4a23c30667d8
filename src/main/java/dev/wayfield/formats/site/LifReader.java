package dev.wayfield.formats.site;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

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
  /** An edge has one speed and one length, so types that differ in them get parallel edges. */
  private record Terms(@Nullable Double speed, @Nullable Double length) {}

  private final MapSource source;
  private final List<DocumentNode> layouts;
  private final LifHeights heights;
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
    heights = new LifHeights(source, edgeProperties());
    Stream<LifProperties> ofNodes =
        all("nodes").flatMap(node -> LifProperties.ofNode(node).stream());
    travellers = chosen(LifTraveller.allIn(Stream.concat(ofNodes, edgeProperties()), heights));
  }

  public static boolean isLif(DocumentNode document) {
    return document.get("layouts").exists()
        || document.get("origins").node().path(0).has("layouts");
  }

  public static MapDefinition read(MapSource source, DocumentNode document) {
    List<DocumentNode> layouts = new ArrayList<>(document.get("layouts").items());
    Map<String, DocumentNode> originOfFloor = new HashMap<>();
    for (DocumentNode origin : document.get("origins").items()) {
      for (DocumentNode layout : origin.get("layouts").items()) {
        String floor = requireNonNullElse(floorOf(layout, true), "");
        if (!originOfFloor.computeIfAbsent(floor, unused -> origin).equals(origin)) {
          throw layout.error(
              "is on the map " + MapSource.quote(floor) + ", which also has another origin",
              "give the layouts of each origin their own mapId");
        }
        layouts.add(layout);
      }
    }
    return new LifReader(source, layouts).readLayouts();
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

  private Stream<LifProperties> edgeProperties() {
    return all("edges").flatMap(edge -> LifProperties.ofEdge(edge).stream());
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
    List<LifProperties> vehicles = LifProperties.ofNode(node);
    List<LifTraveller> admitted =
        travellers.stream()
            .filter(each -> vehicles.stream().anyMatch(vehicle -> vehicle.admits(each)))
            .toList();
    if (admitted.isEmpty() && source.options().vehicle() != null) {
      barredNodes.add(id);
      source.ignore("nodes that the vehicle may not use");
      return;
    }
    vehicles.forEach(vehicle -> vehicle.noteUnused(source));
    rotations.addNode(id, vehicles);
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
    Map<Terms, List<LifTraveller>> byTerms =
        barredNodes.contains(from) || barredNodes.contains(to) ? Map.of() : termsOf(edge, from, to);
    if (byTerms.isEmpty()) {
      source.ignore("edges that the vehicle may not use");
    }
    byTerms.forEach(
        (terms, admitted) -> {
          Edge added = Edges.of(from, to, null, true, null);
          added.setLength(terms.length);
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

  /** Who may pass an edge, and how. Terms with no travellers are for agents with no profile. */
  private Map<Terms, List<LifTraveller>> termsOf(DocumentNode edge, String from, String to) {
    Node start = graph.require(source, edge.line(), from);
    Node end = graph.require(source, edge.line(), to);
    List<LifProperties> vehicles = LifProperties.ofEdge(edge);
    if (vehicles.isEmpty() && source.options().vehicle() == null) {
      return Map.of(new Terms(null, null), List.of());
    }
    Map<Terms, List<LifTraveller>> byTerms = new LinkedHashMap<>();
    for (LifProperties vehicle : vehicles) {
      List<LifTraveller> onEdge =
          travellers.stream()
              .filter(each -> vehicle.admits(each) && heights.fits(each, vehicle))
              .toList();
      List<LifTraveller> admitted =
          onEdge.stream().filter(each -> mayBeAt(from, each) && mayBeAt(to, each)).toList();
      // A node that only fails to list the type does not bar an agent with no profile.
      boolean isForUntyped =
          onEdge.stream()
              .anyMatch(
                  each ->
                      each.isEmpty() && !isBarredByLoad(from, each) && !isBarredByLoad(to, each));
      if (!admitted.isEmpty() || isForUntyped) {
        byTerms
            .computeIfAbsent(pass(vehicle, start, end, admitted), unused -> new ArrayList<>())
            .addAll(admitted);
      }
    }
    return byTerms;
  }

  private boolean mayBeAt(String node, LifTraveller traveller) {
    return travellersByNode.getOrDefault(node, List.of()).contains(traveller);
  }

  private boolean isBarredByLoad(String node, LifTraveller traveller) {
    return !mayBeAt(node, traveller)
        && travellersByNode.getOrDefault(node, List.of()).stream()
            .anyMatch(other -> other.type().equals(traveller.type()));
  }

  /** Reads how some vehicle types pass an edge. */
  private Terms pass(LifProperties vehicle, Node start, Node end, List<LifTraveller> admitted) {
    admitted.forEach(traveller -> typesWithEdges.add(traveller.type()));
    vehicle.noteUnused(source);
    Coordinate from = GraphBuilder.position(start);
    Coordinate to = GraphBuilder.position(end);
    DocumentNode nurbs = vehicle.tree().get("trajectory");
    Trajectory curve = nurbs.exists() ? Trajectory.of(nurbs, from, to) : null;
    if (nurbs.exists() && curve == null) {
      source.ignore("trajectories that are malformed or miss their nodes");
    }
    // The axes of two floors need not point the same way.
    boolean level = Objects.equals(start.getFloor(), end.getFloor());
    rotations.addEdge(
        start.getId(),
        end.getId(),
        admitted,
        vehicle,
        curve != null ? curve : Trajectory.straight(from, level ? to : from));
    return new Terms(
        GraphBuilder.speedLimit(source, vehicle.maxSpeed()),
        curve == null ? vehicle.guidedLength() : Double.valueOf(curve.length()));
  }

  /** A type's name that is mistyped once makes a new type, which gives itself away like this. */
  private void noteTypesWithNoEdge() {
    travellers.stream()
        .map(LifTraveller::type)
        .filter(type -> !typesWithEdges.contains(type))
        .forEach(
            type -> source.note("the vehicle type " + MapSource.quote(type) + " may use no edge"));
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
