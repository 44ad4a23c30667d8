package dev.wayfield.formats.graph;

import dev.wayfield.events.Edge;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.formats.graph.GeoJsonLine.Direction;
import dev.wayfield.formats.graph.LineJunctions.Vertex;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.CsvColumn;
import dev.wayfield.formats.text.DocumentNode;
import dev.wayfield.formats.text.GeoJsonAreas;
import dev.wayfield.formats.text.GeoJsonFeature;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/** Reads GeoJSON lines as a graph. */
public final class GeoJsonLinesReader {
  /** Data that spans more degrees than this may be a floor plan in metres, so it gets a note. */
  private static final double REGION_DEGREES = 2;

  /** What {@code --columns} can name a property for. */
  private static final List<CsvColumn> PROPERTIES =
      List.of(
          CsvColumn.COST,
          CsvColumn.REVERSE_COST,
          CsvColumn.ONE_WAY,
          CsvColumn.WIDTH,
          CsvColumn.SPEED,
          CsvColumn.EDGE_ID);

  private final MapSource source;
  private final GraphBuilder graph = new GraphBuilder();
  private final Envelope bounds = new Envelope();

  private GeoJsonLinesReader(MapSource source) {
    this.source = source;
  }

  public static MapDefinition read(MapSource source, DocumentNode document) {
    return new GeoJsonLinesReader(source).readLines(document);
  }

  private MapDefinition readLines(DocumentNode document) {
    var choice = new ColumnChoice(source);
    List<GeoJsonLine> lines =
        OsmExports.roadsAmong(
                source, GeoJsonFeature.allIn(document, GeoJsonFeature.Shape.LINE, source))
            .stream()
            .map(feature -> GeoJsonLine.of(source, feature, choice))
            .toList();
    checkChoice(choice, lines);
    RoadAttributes.noteUnused(
        source,
        lines.stream()
            .flatMap(line -> line.feature().properties().node().propertyStream())
            .filter(property -> !property.getValue().isNull())
            .map(Map.Entry::getKey)
            .filter(name -> !choice.isChosen(name) && !OsmExports.TAG_BUNDLES.contains(name)),
        GeoJsonLine.PROPERTIES);
    lines.forEach(line -> line.points().forEach(bounds::expandToInclude));
    boolean geographic = isGeographic(document);
    if (geographic) {
      lines.forEach(this::checkDegrees);
    }
    var junctions = new LineJunctions(lines, geographic, bounds);
    for (Vertex vertex : junctions.vertices()) {
      graph.add(
          source, MapFormatException.NO_LINE, new Node(id(vertex), vertex.at.x, vertex.at.y, null));
    }
    for (int i = 0; i < lines.size(); i++) {
      addEdges(lines.get(i), junctions.path(i), geographic);
    }
    MapDefinition definition = graph.build(source, geographic);
    CostScale.keepSmallCostsApart(source, definition);
    return GeoJsonAreas.addTo(source, document, definition);
  }

  private void checkDegrees(GeoJsonLine line) {
    for (Coordinate at : line.points()) {
      LonLat.check(
          source,
          line.feature().coordinates().line(),
          Math.abs(at.x) <= 360 ? LonLat.wrap(at.x) : at.x,
          at.y);
    }
  }

  private void checkChoice(ColumnChoice choice, List<GeoJsonLine> lines) {
    for (CsvColumn column : CsvColumn.values()) {
      String name = choice.heading(column);
      if (name != null && !PROPERTIES.contains(column)) {
        throw source.error(
            "--columns has " + column.optionName() + ", which lines lack",
            "choose from " + PROPERTIES.stream().map(CsvColumn::optionName).toList());
      }
      if (name != null
          && lines.stream().noneMatch(line -> line.feature().properties().get(name).exists())) {
        throw source.error(
            "no line has the property " + MapSource.quote(name), "check the names in --columns");
      }
    }
  }

  private void addEdges(GeoJsonLine line, List<Vertex> path, boolean geographic) {
    Direction direction = line.direction();
    if (direction == Direction.NEITHER) {
      source.ignore("lines that are closed");
      return;
    }
    boolean isAlikeBothWays =
        direction == Direction.BOTH && Objects.equals(line.cost(), line.reverseCost());
    double[] shares =
        GraphBuilder.shares(path.stream().map(vertex -> vertex.at).toList(), geographic);
    for (int i = 0; i < shares.length; i++) {
      if (direction != Direction.BACKWARD) {
        addEdge(
            line, path.get(i), path.get(i + 1), share(line.cost(), shares[i]), !isAlikeBothWays);
      }
      if (direction != Direction.FORWARD && !isAlikeBothWays) {
        addEdge(line, path.get(i + 1), path.get(i), share(line.reverseCost(), shares[i]), true);
      }
    }
  }

  private void addEdge(
      GeoJsonLine line, Vertex from, Vertex to, @Nullable Double cost, boolean oneWay) {
    Edge edge = Edges.of(id(from), id(to), cost, oneWay, null);
    // Lengths are measured on the ground, which would make a lift free.
    double rise = Math.abs(from.at.z - to.at.z);
    edge.setLength(from.at.equals2D(to.at) && rise > 0 ? rise : null);
    edge.setId(line.id());
    line.road().applyTo(edge);
    graph.add(source, line.feature().coordinates().line(), edge);
  }

  private static @Nullable Double share(@Nullable Double cost, double share) {
    return cost == null ? null : cost * share;
  }

  private static String id(Vertex vertex) {
    return Integer.toString(vertex.id);
  }

  private boolean isGeographic(DocumentNode document) {
    Boolean chosen = source.options().geographic();
    if (chosen != null) {
      return chosen;
    }
    String crs = document.get("crs").get("properties").get("name").text("");
    if (!crs.isEmpty() && !LonLat.isGeographicCrs(crs)) {
      source.note("read the coordinates as planar, for the crs " + MapSource.quote(crs));
      return false;
    }
    boolean past180 = bounds.getMinX() < -180 || bounds.getMaxX() > 180;
    if (!new Envelope(-360, 360, -90, 90).covers(bounds)
        || (past180 && crs.isEmpty() && !looksLikeOceanOrWorld())) {
      source.note("read the coordinates as planar: they are not longitudes and latitudes");
      return false;
    }
    if (past180 || bounds.maxExtent() > REGION_DEGREES) {
      source.note("read the coordinates as degrees; if they are not, pass --coordinates planar");
    }
    return true;
  }

  /**
   * A site plan in metres can pass 180 too, but it starts near its origin, and is not that long.
   */
  private boolean looksLikeOceanOrWorld() {
    boolean aroundThePacific = bounds.getMinX() > 90 || bounds.getMaxX() < -90;
    boolean bothHemispheres =
        bounds.getMinX() < -170 || (bounds.getMinY() < -20 && bounds.getMaxY() > 20);
    return aroundThePacific || (bounds.getWidth() > 300 && bothHemispheres);
  }
}
