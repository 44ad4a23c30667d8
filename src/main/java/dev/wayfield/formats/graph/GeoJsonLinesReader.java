package dev.wayfield.formats.graph;

import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.formats.graph.GeoJsonLine.Direction;
import dev.wayfield.formats.graph.LineJunctions.Vertex;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import dev.wayfield.formats.text.GeoJsonAreas;
import dev.wayfield.formats.text.GeoJsonFeature;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/** Reads GeoJSON lines as a graph. */
public final class GeoJsonLinesReader {
  /** Data that spans more degrees than this may be a floor plan in metres, so it gets a note. */
  private static final double REGION_DEGREES = 2;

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
    List<GeoJsonLine> lines =
        GeoJsonFeature.allIn(document, GeoJsonFeature.Shape.LINE, source).stream()
            .map(feature -> GeoJsonLine.of(source, feature))
            .toList();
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
      addEdges(lines.get(i), junctions.path(i));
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

  private void addEdges(GeoJsonLine line, List<Vertex> path) {
    if (line.direction() == Direction.NEITHER) {
      source.ignore("lines that are closed");
      return;
    }
    boolean backward = line.direction() == Direction.BACKWARD;
    for (int i = 1; i < path.size(); i++) {
      Vertex from = path.get(backward ? i : i - 1);
      Vertex to = path.get(backward ? i - 1 : i);
      // Lengths are measured on the ground, which would make a lift free.
      double rise = Math.abs(from.at.z - to.at.z);
      Double cost = from.at.equals2D(to.at) && rise > 0 ? rise : null;
      graph.add(
          source,
          line.feature().coordinates().line(),
          Edges.of(id(from), id(to), cost, line.direction() != Direction.BOTH, null));
    }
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
