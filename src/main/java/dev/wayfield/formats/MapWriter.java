package dev.wayfield.formats;

import dev.wayfield.events.Edge;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.Floor;
import dev.wayfield.events.Graph;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Mesh;
import dev.wayfield.events.Node;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.ProfileFilter;
import dev.wayfield.events.Turn;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.formats.grid.GridBuilder;
import dev.wayfield.formats.source.Definitions;
import dev.wayfield.map.Audience;
import dev.wayfield.map.Factors;
import dev.wayfield.map.Profiles;
import dev.wayfield.map.Speeds;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.grid.GridFloor;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.mesh.MeshLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Writes the current state of a live map as JSON that {@link MapFiles} reads. Edits and overlays
 * are merged into the definition: closed parts become walls or are left out, and factors become
 * costs.
 */
public final class MapWriter {
  private final LiveMap map;
  private final Profiles profiles;
  private final List<String> losses = new ArrayList<>();

  private MapWriter(LiveMap map) {
    this.map = map.cut();
    this.profiles = map.profiles();
  }

  /** Writes the file, and returns a sentence for each thing that a definition cannot hold. */
  public static List<String> write(LiveMap map, Path file) throws IOException {
    MapWriter writer = new MapWriter(map);
    MapDefinition definition = writer.definition();
    definition.setProfiles(List.copyOf(writer.profiles.all()));
    definition.setDefaultProfile(writer.profiles.defaultName());
    Files.writeString(file, EventJson.format(definition) + "\n");
    return writer.losses;
  }

  private MapDefinition definition() {
    if (map.named().keySet().stream().anyMatch(name -> map.goal(name) != null)) {
      losses.add("named goals are left out");
    }
    if (map.named().values().stream()
        .anyMatch(
            edit ->
                edit.op() != Op.GOAL && edit.op() != Op.ZONE && !edit.audience().isEveryone())) {
      losses.add("overlays for some profiles are written as if they were for all");
    }
    if (!map.layout().namedAreas().isEmpty()) {
      losses.add("the names of areas and edges are left out");
    }
    if (map.named().values().stream().anyMatch(edit -> edit.op() == Op.ZONE)) {
      losses.add("zones are left out: a map takes them only as edits");
    }
    if (!map.links().isEmpty()) {
      losses.add("links are left out: a map takes them only as edits");
    }
    if (!(map.layout() instanceof GraphLayout) && map.network().hasOneWays()) {
      losses.add("one-way areas are left out: a map takes them only as edits");
    }
    if (map.layout() instanceof GridLayout grid) {
      return grid(grid);
    }
    return map.layout() instanceof GraphLayout graph
        ? graph(graph)
        : mesh((MeshLayout) map.layout());
  }

  private MapDefinition grid(GridLayout layout) {
    if (layout.floors().isEmpty()) {
      return MapDefinition.newBuilder().setGrid(cells(layout.gridFloors().get(0))).build();
    }
    List<Floor> floors =
        layout.gridFloors().stream()
            .map(floor -> new Floor(Objects.requireNonNull(floor.name()), cells(floor)))
            .toList();
    return MapDefinition.newBuilder().setFloors(floors).build();
  }

  private Grid cells(GridFloor floor) {
    GridBuilder cells = new GridBuilder();
    for (int row = 0; row < floor.height(); row++) {
      for (int column = 0; column < floor.width(); column++) {
        int node = floor.node(column, row);
        cells.add(map.isClosed(node) ? GridBuilder.WALL : factor(node));
      }
      cells.endRow();
    }
    Grid grid = Objects.requireNonNull(cells.build(floor.frame()).getGrid());
    grid.setMoves(floor.moves().rule());
    return grid;
  }

  /** A closed node stays, with no edges, so that it can still be named. */
  private MapDefinition graph(GraphLayout layout) {
    List<Node> nodes = new ArrayList<>();
    for (int node = 0; node < layout.nodeCount(); node++) {
      Place place = layout.place(node);
      nodes.add(new Node(layout.id(node), place.getX(), place.getY(), place.getFloor()));
    }
    List<Edge> edges = new ArrayList<>();
    boolean hasFactors = false;
    for (int arc = 0; arc < layout.arcs().arcCount(); arc++) {
      int element = layout.nodeCount() + arc;
      int tail = layout.arcs().tail(arc);
      int head = layout.arcs().head(arc);
      if (!map.isClosed(element)
          && !map.isOneWay(element)
          && !map.isClosed(tail)
          && !map.isClosed(head)) {
        edges.add(edge(layout, arc));
        hasFactors |= map.factor(element) != Factors.ONE;
      }
    }
    if (hasFactors
        && Math.max(layout.highestSpeedLimit(), profiles.highestSpeed()) > Speeds.UNKNOWN) {
      losses.add("factors become the costs of edges, and no longer slow an agent down");
    }
    Audience uTurns = layout.uTurnsAtJunctions();
    ProfileFilter filter =
        uTurns == null
            ? null
            : new ProfileFilter(List.copyOf(uTurns.only()), List.copyOf(uTurns.except()));
    return Definitions.of(
        new Graph(nodes, edges, layout.isGeographic(), turns(layout, edges), filter));
  }

  private Edge edge(GraphLayout layout, int arc) {
    double cost = layout.definedCost(arc) * factor(layout.nodeCount() + arc);
    Double width = Double.isFinite(layout.width(arc)) ? layout.width(arc) : null;
    Edge edge =
        Edges.of(
            layout.id(layout.arcs().tail(arc)),
            layout.id(layout.arcs().head(arc)),
            cost,
            true,
            width);
    if (!layout.hasOneLengthPerStep()) {
      // The coordinates would not give it, and the cost may now have a factor in it.
      edge.setLength(GraphLayout.lengthOf(layout.lengthUnits(arc)));
    }
    double speed = layout.speedLimit(arc, map.network());
    edge.setSpeed(Double.isFinite(speed) ? speed : null);
    edge.setDestinationOnly(layout.isDestinationOnly(arc));
    edge.setOnly(List.copyOf(layout.audience(arc).only()));
    edge.setExcept(List.copyOf(layout.audience(arc).except()));
    return edge;
  }

  /** Those that still have all their edges. */
  private static List<Turn> turns(GraphLayout layout, List<Edge> edges) {
    List<Turn> turns = layout.turns().definitions(layout::id);
    Set<List<String>> steps = new HashSet<>();
    if (!turns.isEmpty()) {
      edges.forEach(edge -> steps.add(List.of(edge.getFrom(), edge.getTo())));
    }
    return turns.stream()
        .filter(
            turn ->
                IntStream.range(1, turn.getNodes().size())
                    .allMatch(i -> steps.contains(turn.getNodes().subList(i - 1, i + 1))))
        .toList();
  }

  private MapDefinition mesh(MeshLayout layout) {
    Map<Place, Integer> vertices = new LinkedHashMap<>();
    List<List<Integer>> polygons = new ArrayList<>();
    boolean weighted = false;
    for (int polygon = 0; polygon < layout.nodeCount(); polygon++) {
      if (!map.isClosed(polygon)) {
        List<Place> corners = layout.corners(polygon);
        corners.forEach(corner -> vertices.putIfAbsent(corner, vertices.size()));
        polygons.add(corners.stream().map(vertices::get).toList());
        weighted |= map.factor(polygon) != Factors.ONE;
      }
    }
    if (weighted) {
      losses.add("the factors of polygons are left out: a mesh takes them only as edits");
    }
    return Definitions.of(new Mesh(List.copyOf(vertices.keySet()), polygons));
  }

  private double factor(int element) {
    return (double) map.factor(element) / Factors.ONE;
  }
}
