package dev.wayfield.cli.maps;

import static dev.wayfield.events.internal.Descriptions.grouped;
import static dev.wayfield.events.internal.Descriptions.precise;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.Edge;
import dev.wayfield.events.Frame;
import dev.wayfield.events.Graph;
import dev.wayfield.events.NamedArea;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.formats.MapFile;
import dev.wayfield.map.Factors;
import dev.wayfield.map.Profile;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.grid.GridFloor;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.connectivity.ConnectedComponents;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Envelope;

/** The facts that {@code map inspect} prints about a map, as text or JSON. */
final class MapReport {
  private static final int SAMPLE_IDS = 3;
  private static final int SAMPLE_NAMES = 8;

  private final ObjectNode json = new ObjectMapper().createObjectNode();
  private final List<String> lines = new ArrayList<>();

  MapReport(MapFile file, LiveMap map) {
    json.put("format", file.format().toString());
    line("format", file.format().title());
    Graph graph = file.definition().getGraph();
    if (graph != null) {
      describe(graph, map.layout().floors());
    } else if (map.layout() instanceof GridLayout grid) {
      describe(grid, map);
    } else {
      describe(((MeshLayout) map.layout()).mesh());
    }
    describeProfiles(file.definition().getProfiles());
    List<NamedArea> areas = file.definition().getAreas();
    describeAreas("goals", areas, NamedArea::getGoal);
    describeAreas("closures", areas, NamedArea::getClosed);
    describeAreas("zones", areas, area -> area.getCapacity() > 0);
    describeAreas(
        "areas", areas, area -> !area.getGoal() && !area.getClosed() && area.getCapacity() == 0);
    Network everyEdge = graph == null ? map.network() : map.network(Profile.UNRESTRICTED);
    int components = ConnectedComponents.of(everyEdge).count();
    json.put("components", components);
    line("components", grouped(components));
    file.notes().forEach(json.putArray("notes")::add);
    file.notes().forEach(note -> line("note", note));
  }

  String json() {
    return json.toString();
  }

  String text() {
    return String.join(System.lineSeparator(), lines);
  }

  private void describeAreas(String label, List<NamedArea> areas, Predicate<NamedArea> kind) {
    List<String> names = areas.stream().filter(kind).map(NamedArea::getName).toList();
    if (!names.isEmpty()) {
      names.forEach(json.putArray(label)::add);
      line(
          label,
          Descriptions.shortened(
              names.stream().map(Descriptions::text).toList(), SAMPLE_NAMES, ", "));
    }
  }

  private void describeProfiles(List<AgentProfile> profiles) {
    if (!profiles.isEmpty()) {
      profiles.stream().map(AgentProfile::getName).forEach(json.putArray("profiles")::add);
      line(
          "profiles",
          profiles.stream().map(Descriptions::profile).collect(Collectors.joining(", ")));
    }
  }

  private void describe(GridLayout grid, LiveMap map) {
    json.put("kind", "grid");
    if (grid.floors().isEmpty()) {
      describe(grid.gridFloors().get(0), map, json);
      return;
    }
    line("kind", "grid, " + Descriptions.count(grid.floors().size(), "floor"));
    ArrayNode floors = json.putArray("floors");
    for (GridFloor floor : grid.gridFloors()) {
      describe(floor, map, floors.addObject().put("name", floor.name()));
    }
  }

  private void describe(GridFloor grid, LiveMap map, ObjectNode json) {
    IntSummaryStatistics factors =
        IntStream.range(grid.node(0, 0), grid.node(0, grid.height()))
            .filter(node -> !map.isWall(node))
            .map(map::factor)
            .summaryStatistics();
    String moves = grid.moves().rule().name();
    json.put("width", grid.width()).put("height", grid.height());
    json.put("open", factors.getCount()).put("moves", moves);
    String name = grid.name();
    line(
        name == null ? "kind" : "floor",
        (name == null ? "grid" : Descriptions.text(name)) + ", " + moves + " moves");
    line(
        "size",
        grid.width() + " x " + grid.height() + " cells, " + grouped(factors.getCount()) + " open");
    if (factors.getCount() > 0) {
      double least = factors.getMin() / (double) Factors.ONE;
      double greatest = factors.getMax() / (double) Factors.ONE;
      json.put("leastFactor", least).put("greatestFactor", greatest);
      line(
          "factors",
          least == greatest ? precise(least) : precise(least) + " to " + precise(greatest));
    }
    Frame frame = grid.frame();
    if (frame != null) {
      double cell = frame.getResolution();
      json.put("resolution", cell);
      line("resolution", precise(cell));
      if (frame.getYaw() != 0) {
        json.put("yaw", frame.getYaw());
        line("yaw", precise(frame.getYaw()) + " degrees");
      }
      Envelope bounds = new Envelope(0, grid.width() * cell, 0, grid.height() * cell);
      bounds.translate(frame.getOriginX(), frame.getOriginY());
      describe(grid.yaw().turn(bounds), json);
    }
  }

  private void describe(Graph graph, List<String> floors) {
    int nodes = graph.getNodes().size();
    int edges = graph.getEdges().size();
    long oneWay = graph.getEdges().stream().filter(Edge::getOneWay).count();
    json.put("kind", "graph").put("nodes", nodes).put("edges", edges).put("oneWayEdges", oneWay);
    json.put("geographic", graph.getGeographic());
    line("kind", graph.getGeographic() ? "graph, in longitude and latitude" : "graph");
    line(
        "size",
        "%s nodes, %s edges (%s one-way)"
            .formatted(grouped(nodes), grouped(edges), grouped(oneWay)));
    String ids =
        graph.getNodes().stream()
            .limit(SAMPLE_IDS)
            .map(node -> Descriptions.text(node.getId()))
            .collect(Collectors.joining(", "));
    line("node ids", nodes > SAMPLE_IDS ? ids + ", ..." : ids);
    if (!floors.isEmpty()) {
      ArrayNode listed = json.putArray("floors");
      floors.forEach(floor -> listed.addObject().put("name", floor));
      line("floors", floors.stream().map(Descriptions::text).collect(Collectors.joining(", ")));
    }
    Envelope bounds = new Envelope();
    for (var node : graph.getNodes()) {
      if (node.getX() != null && node.getY() != null) {
        bounds.expandToInclude(node.getX(), node.getY());
      }
    }
    describe(bounds, json);
  }

  private void describe(NavMesh mesh) {
    double area = IntStream.range(0, mesh.polygonCount()).mapToDouble(mesh::area).sum();
    json.put("kind", "mesh").put("polygons", mesh.polygonCount()).put("area", area);
    line("kind", mesh.hasHeights() ? "mesh, with heights" : "mesh");
    line("size", Descriptions.count(mesh.polygonCount(), "polygon") + ", area " + precise(area));
    Envelope bounds = new Envelope();
    for (int side = 0; side < mesh.sideCount(); side++) {
      bounds.expandToInclude(mesh.start(side).x(), mesh.start(side).y());
    }
    describe(bounds, json);
  }

  private void describe(Envelope bounds, ObjectNode json) {
    if (bounds.isNull()) {
      line("bounds", "none: the nodes have no coordinates");
      return;
    }
    json.putObject("bounds")
        .put("x0", bounds.getMinX())
        .put("y0", bounds.getMinY())
        .put("x1", bounds.getMaxX())
        .put("y1", bounds.getMaxY());
    String low = precise(bounds.getMinX()) + "," + precise(bounds.getMinY());
    line("bounds", low + " to " + precise(bounds.getMaxX()) + "," + precise(bounds.getMaxY()));
  }

  private void line(String label, String value) {
    lines.add("%-12s%s".formatted(label, value));
  }
}
