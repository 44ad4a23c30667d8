package dev.wayfield.formats.site;

import dev.wayfield.events.Edge;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.formats.graph.GraphBuilder;
import dev.wayfield.formats.source.AreaCollector;
import dev.wayfield.formats.source.AreaCollector.Use;
import dev.wayfield.formats.source.Definitions;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import dev.wayfield.formats.text.XmlTree;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;

/** Reads an openTCS plant model, whose millimetres become metres. */
public final class OpenTcsReader {
  private static final double MILLIMETRES = 1000;
  private static final String ROUTING_COST = "tcs:routingCost";

  private final MapSource source;
  private final DocumentNode model;
  private final GraphBuilder graph = new GraphBuilder();
  private final AreaCollector areas = new AreaCollector();
  private final SortedSet<String> groups = new TreeSet<>();

  /** The points of each point, path and location, by its name. */
  private final Map<String, List<String>> pointsOf = new HashMap<>();

  private OpenTcsReader(MapSource source, DocumentNode model) {
    this.source = source;
    this.model = model;
  }

  public static MapDefinition read(MapSource source) throws IOException {
    return new OpenTcsReader(source, XmlTree.parse(source)).readModel();
  }

  private MapDefinition readModel() {
    for (DocumentNode vehicle : model.get("vehicle").items()) {
      groups.add(properties(vehicle).getOrDefault("tcs:routingGroup", ""));
    }
    groups.remove("");
    List<DocumentNode> points = model.get("point").items();
    // A model may leave all real positions at 0, and only draw its points.
    boolean placed = points.stream().map(OpenTcsReader::position).distinct().count() > 1;
    if (!placed && points.size() > 1) {
      source.note("the points have no positions, so places can only be nodes");
    }
    points.forEach(point -> addPoint(point, placed));
    model.get("path").items().forEach(this::addPath);
    model.get("location").items().forEach(this::addLocation);
    model.get("block").items().forEach(this::addBlock);
    noteTightPoints(points);
    MapDefinition definition = graph.build(source, false);
    definition.setProfiles(Definitions.profiles(groups));
    return areas.addTo(source, definition);
  }

  /** Before version 6 of the format, the attributes had other names. */
  private static Coordinate position(DocumentNode point) {
    return new Coordinate(
        point.get("positionX").number(point.get("xPosition").number(0)) / MILLIMETRES,
        point.get("positionY").number(point.get("yPosition").number(0)) / MILLIMETRES);
  }

  private void addPoint(DocumentNode point, boolean placed) {
    String name = point.get("name").text();
    Coordinate at = position(point);
    graph.add(
        source,
        point.line(),
        placed ? new Node(name, at.x, at.y, null) : new Node(name, null, null, null));
    pointsOf.put(name, List.of(name));
    if (point.get("type").is("PARK_POSITION")) {
      areas.addNode(Use.GOAL, "parking", name);
    } else if (point.get("type").is("REPORT_POSITION")) {
      source.ignore("marks on points where a vehicle should not wait");
    }
  }

  private void addPath(DocumentNode path) {
    String from = graph.require(source, path.line(), path.get("sourcePoint").text()).getId();
    String to = graph.require(source, path.line(), path.get("destinationPoint").text()).getId();
    pointsOf.put(path.get("name").text(), List.of(from, to));
    addDirection(path, from, to, path.get("maxVelocity").number(), "Forward");
    addDirection(path, to, from, path.get("maxReverseVelocity").number(0), "Reverse");
    if (path.get("peripheralOperation").exists()) {
      source.ignore("operations of doors and other devices on paths");
    }
  }

  /** A direction whose velocity is 0 cannot be driven. */
  private void addDirection(
      DocumentNode path, String from, String to, double velocity, String direction) {
    if (velocity <= 0) {
      return;
    }
    String name = path.get("name").text();
    Edge edge = Edges.of(from, to, path.get("length").number() / MILLIMETRES, true, null);
    edge.setId(name);
    edge.setSpeed(GraphBuilder.speedLimit(source, velocity / MILLIMETRES));
    Set<String> barred = barredGroups(path, ROUTING_COST + direction);
    if (barred.contains("")) {
      edge.setOnly(groups.stream().filter(group -> !barred.contains(group)).toList());
      if (edge.getOnly().isEmpty()) {
        source.ignore("directions of paths that no vehicle may use");
        return;
      }
    } else {
      edge.setExcept(groups.stream().filter(barred::contains).toList());
    }
    graph.add(source, path.line(), edge);
    if (path.get("locked").flag(false)) {
      areas.addEdge(Use.CLOSURE, name, edge);
    }
  }

  /** The routing groups for which a path costs infinitely much. That of no name is the default. */
  private Set<String> barredGroups(DocumentNode path, String prefix) {
    Set<String> barred = new HashSet<>();
    properties(path)
        .forEach(
            (key, value) -> {
              if (key.startsWith(prefix) && value.equalsIgnoreCase("Infinity")) {
                barred.add(key.substring(prefix.length()));
              } else if (key.startsWith(prefix)) {
                source.ignore("finite routing costs (a path costs its length)");
              }
            });
    return barred;
  }

  private void addLocation(DocumentNode location) {
    String name = location.get("name").text();
    List<String> points =
        location.get("link").items().stream()
            .flatMap(link -> pointsNamed(link.get("point")).stream())
            .toList();
    pointsOf.putIfAbsent(name, points);
    if (points.isEmpty() || location.get("locked").flag(false)) {
      source.ignore("locations that are locked or linked to no point");
    } else {
      points.forEach(point -> areas.addNode(Use.GOAL, name, point));
    }
  }

  private void addBlock(DocumentNode block) {
    if (block.get("type").is("SAME_DIRECTION_ONLY")) {
      source.note("a block for vehicles in the same direction admits only one at a time");
    }
    for (DocumentNode member : block.get("member").items()) {
      pointsNamed(member.get("name"))
          .forEach(point -> areas.addNode(Use.ZONE, block.get("name").text(), point));
    }
  }

  private List<String> pointsNamed(DocumentNode name) {
    List<String> points = pointsOf.get(name.text());
    if (points == null) {
      throw name.error(
          "is " + MapSource.quote(name.text()) + ", which the model lacks",
          "add it or fix the name");
    }
    return points;
  }

  /** openTCS itself obeys these only if its kernel is set to. */
  private void noteTightPoints(List<DocumentNode> points) {
    Map<String, Double> largest = new HashMap<>();
    for (DocumentNode vehicle : model.get("vehicle").items()) {
      for (DocumentNode box : vehicle.get("boundingBox").items()) {
        Stream.of("length", "width", "height")
            .forEach(side -> largest.merge(side, box.get(side).number(0), Math::max));
      }
    }
    for (DocumentNode point : points) {
      for (DocumentNode box : point.get("maxVehicleBoundingBox").items()) {
        if (largest.entrySet().stream()
            .anyMatch(side -> side.getValue() > box.get(side.getKey()).number(side.getValue()))) {
          source.ignore("bounding boxes of points that some vehicle exceeds");
        }
      }
    }
  }

  private static Map<String, String> properties(DocumentNode owner) {
    Map<String, String> values = new LinkedHashMap<>();
    owner
        .get("property")
        .items()
        .forEach(each -> values.put(each.get("name").text(""), each.get("value").text("")));
    return values;
  }
}
