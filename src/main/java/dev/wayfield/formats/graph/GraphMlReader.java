package dev.wayfield.formats.graph;

import static java.util.Objects.requireNonNullElse;

import dev.wayfield.events.Edge;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.formats.graph.GraphMlFile.Element;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.BooleanParser;
import dev.wayfield.formats.text.NumberParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;

/** Reads GraphML, as OSMnx and NetworkX write it. The bends of an edge become nodes. */
public final class GraphMlReader {
  private static final List<String> COSTS = List.of("cost", "weight", "length");
  private static final Pattern LINE = Pattern.compile("(?i)(MULTI)?LINESTRING");

  private final MapSource source;
  private final GraphMlFile file;
  private final GraphBuilder graph = new GraphBuilder();
  private final boolean geographic;

  /** Both directions of a road have the same bends, and must share their nodes. */
  private final Map<List<Object>, List<Node>> bendsByCourse = new HashMap<>();

  private int bends;

  private GraphMlReader(MapSource source, GraphMlFile file) {
    this.source = source;
    this.file = file;
    String crs = file.graphData.getOrDefault("crs", "");
    boolean degrees =
        crs.isEmpty()
            ? !file.nodes.isEmpty()
                && file.nodes.get(0).get("x").isEmpty()
                && !file.nodes.get(0).get("lon").isEmpty()
            : LonLat.isGeographicCrs(crs);
    geographic = requireNonNullElse(source.options().geographic(), degrees);
  }

  public static MapDefinition read(MapSource source) throws IOException {
    return new GraphMlReader(source, new GraphMlFile(source)).readGraph();
  }

  private MapDefinition readGraph() {
    file.nodes.forEach(this::addNode);
    String costName =
        COSTS.stream()
            .filter(name -> file.edges.stream().anyMatch(edge -> !edge.get(name).isEmpty()))
            .findFirst()
            .orElse("");
    boolean countHops =
        costName.isEmpty() && graph.nodes().stream().allMatch(node -> node.getX() == null);
    if (countHops) {
      source.note("there are no costs and no coordinates, so every edge costs 1");
    }
    file.edges.forEach(
        edge -> addEdge(edge, countHops ? Double.valueOf(1) : number(edge, costName)));
    if (file.edges.stream().anyMatch(edge -> !edge.get("osmid").isEmpty())) {
      source.note(
          "OSMnx keeps no turn restrictions or barriers; read the OpenStreetMap extract for those");
    }
    RoadAttributes.noteUnused(
        source,
        file.edges.stream().flatMap(edge -> edge.data().keySet().stream()).distinct().sorted(),
        List.of(costName, "length", "geometry", "oneway", "from", "to", "osmid"));
    MapDefinition definition = graph.buildCheckingLengths(source, geographic);
    CostScale.keepSmallCostsApart(source, definition);
    return definition;
  }

  private void addNode(Element node) {
    boolean hasX = !node.get("x").isEmpty();
    Double x = number(node, hasX ? "x" : "lon");
    Double y = number(node, hasX ? "y" : "lat");
    if (geographic && x != null && y != null) {
      LonLat.check(source, node.line(), x, y);
    }
    graph.add(source, node.line(), new Node(attribute(node, "id"), x, y, null));
  }

  private void addEdge(Element edge, @Nullable Double cost) {
    RoadAttributes road =
        RoadAttributes.of(source, name -> edge.get(name).toLowerCase(Locale.ROOT));
    if (road.closed()) {
      source.ignore("edges that are closed");
      return;
    }
    String from = attribute(edge, "source");
    String to = attribute(edge, "target");
    boolean directed =
        requireNonNullElse(
            BooleanParser.parse(edge.attributes().getOrDefault("directed", "")), file.directed);
    boolean oneWay = directed || Boolean.TRUE.equals(BooleanParser.parse(edge.get("oneway")));
    // In an undirected graph OSMnx keeps the direction of a one-way road as from and to.
    if (oneWay && !directed && edge.get("from").isEmpty()) {
      throw source.error(
          edge.line(),
          "the edge is one-way, but the graph is undirected",
          "save the directed graph");
    }
    boolean turned = !directed && edge.get("from").equals(to);
    List<Node> course =
        course(
            edge,
            graph.require(source, edge.line(), turned ? to : from),
            graph.require(source, edge.line(), turned ? from : to));
    double[] shares =
        course.size() == 2
            ? new double[] {1}
            : GraphBuilder.shares(course.stream().map(GraphBuilder::position).toList(), geographic);
    Double length = number(edge, "length");
    for (int i = 0; i < shares.length; i++) {
      Edge part =
          Edges.of(
              course.get(i).getId(),
              course.get(i + 1).getId(),
              cost == null ? null : cost * shares[i],
              oneWay,
              null);
      part.setLength(length == null ? null : length * shares[i]);
      road.applyTo(part);
      graph.add(source, edge.line(), part);
    }
  }

  /** The nodes along an edge, from its start to its end. */
  private List<Node> course(Element edge, Node from, Node to) {
    List<Coordinate> line = from.getX() == null || to.getX() == null ? List.of() : geometry(edge);
    List<Node> course = new ArrayList<>(List.of(from));
    if (line.size() > 2) {
      Coordinate start = GraphBuilder.position(from);
      List<Coordinate> inner = new ArrayList<>(line.subList(1, line.size() - 1));
      if (line.get(0).distance(start) > line.get(line.size() - 1).distance(start)) {
        Collections.reverse(inner);
      }
      List<Node> back = bendsByCourse.get(List.of(to.getId(), from.getId(), reversed(inner)));
      course.addAll(
          back != null
              ? reversed(back)
              : bendsByCourse.computeIfAbsent(
                  List.of(from.getId(), to.getId(), inner),
                  unused -> inner.stream().map(at -> addBend(edge, at)).toList()));
    }
    course.add(to);
    return course;
  }

  private Node addBend(Element edge, Coordinate at) {
    var bend = new Node("bend:" + bends++, at.x, at.y, null);
    graph.add(source, edge.line(), bend);
    return bend;
  }

  private List<Coordinate> geometry(Element edge) {
    String text = edge.get("geometry");
    if (text.isEmpty()) {
      return List.of();
    }
    // Any other shape is no course, and collections can nest deeper than the parser's stack.
    if (!LINE.matcher(text).lookingAt()) {
      throw notALine(edge);
    }
    try {
      return List.of(new WKTReader().read(text).getCoordinates());
    } catch (ParseException | IllegalArgumentException e) {
      throw notALine(edge);
    }
  }

  private MapFormatException notALine(Element edge) {
    return source.error(
        edge.line(),
        "the geometry is " + MapSource.quote(edge.get("geometry")),
        "write it as LINESTRING (X Y, X Y)");
  }

  private static <T> List<T> reversed(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.reverse(copy);
    return copy;
  }

  private String attribute(Element element, String name) {
    String value = element.attributes().getOrDefault(name, "");
    if (value.isEmpty()) {
      throw source.error(element.line(), "the element has no " + name, "give it one");
    }
    return value;
  }

  private @Nullable Double number(Element element, String name) {
    String text = element.get(name);
    if (text.isEmpty()) {
      return null;
    }
    double value = NumberParser.parse(text);
    if (Double.isNaN(value)) {
      throw source.error(
          element.line(),
          name + " is " + MapSource.quote(text) + ", which is not a number",
          "fix the value");
    }
    return value;
  }
}
