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
import java.util.List;
import java.util.Map;
import org.locationtech.jts.geom.Coordinate;

/** Reads an openTCS plant model, whose millimetres become metres. */
public final class OpenTcsReader {
  private static final double MILLIMETRES = 1000;

  private final MapSource source;
  private final DocumentNode model;
  private final GraphBuilder graph = new GraphBuilder();
  private final AreaCollector areas = new AreaCollector();
  private final RoutingGroups groups;

  /** The points of each point, path and location, by its name. */
  private final Map<String, List<String>> pointsOf = new HashMap<>();

  private OpenTcsReader(MapSource source, DocumentNode model) {
    this.source = source;
    this.model = model;
    groups = new RoutingGroups(source, model);
  }

  public static MapDefinition read(MapSource source) throws IOException {
    return new OpenTcsReader(source, XmlTree.parse(source)).readModel();
  }

  private MapDefinition readModel() {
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
    if (points.stream()
            .map(point -> point.first("positionZ", "zPosition").number(0))
            .distinct()
            .count()
        > 1) {
      source.note("ignored the heights of points, so name a node where one lies above another");
    }
    MapDefinition definition = graph.build(source, false);
    definition.setProfiles(Definitions.profiles(groups.named()));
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
    addDirection(path, from, to, path.get("maxVelocity").number(), true);
    addDirection(path, to, from, path.get("maxReverseVelocity").number(0), false);
    if (path.get("peripheralOperation").exists()) {
      source.ignore("operations of doors and other devices on paths");
    }
    if (path.get("vehicleEnvelope").exists()) {
      source.ignore("envelopes of vehicles on paths (a profile's radius keeps members apart)");
    }
  }

  /** A direction whose velocity is 0 cannot be driven. */
  private void addDirection(
      DocumentNode path, String from, String to, double velocity, boolean forward) {
    if (velocity <= 0) {
      return;
    }
    String name = path.get("name").text();
    double length = path.get("length").number();
    Map<Double, List<String>> byCost = groups.byCost(path, forward, to);
    if (byCost.isEmpty()) {
      source.ignore("directions of paths that no vehicle may use");
    }
    byCost.forEach(
        (cost, allowed) -> {
          Edge edge = Edges.of(from, to, cost / MILLIMETRES, true, null);
          edge.setId(name);
          // The editor gives a new path the length 1 until it is told to measure it.
          edge.setLength(length > 1 ? length / MILLIMETRES : null);
          edge.setSpeed(GraphBuilder.speedLimit(source, velocity / MILLIMETRES));
          if (allowed.contains(RoutingGroups.DEFAULT)) {
            edge.setExcept(
                groups.named().stream().filter(group -> !allowed.contains(group)).toList());
          } else {
            edge.setOnly(allowed);
          }
          graph.add(source, path.line(), edge);
          if (path.get("locked").flag(false)) {
            areas.addEdge(Use.CLOSURE, name, edge);
          }
        });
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
}
