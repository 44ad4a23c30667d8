package dev.wayfield.formats.graph;

import dev.wayfield.events.Edge;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import dev.wayfield.formats.text.GeoJsonFeature;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/** Reads GeoJSON lines as a graph. Lines join wherever they share a vertex. */
public final class GeoJsonLinesReader {
  /** Data that spans more degrees than this may be a floor plan in metres, so it gets a note. */
  private static final double REGION_DEGREES = 2;

  private final MapSource source;
  private final GraphBuilder graph = new GraphBuilder();
  private final Map<Coordinate, String> ids = new HashMap<>();
  private final Envelope bounds = new Envelope();

  private GeoJsonLinesReader(MapSource source) {
    this.source = source;
  }

  public static MapDefinition read(MapSource source, DocumentNode document) {
    GeoJsonLinesReader reader = new GeoJsonLinesReader(source);
    GeoJsonFeature.allIn(document, GeoJsonFeature.Shape.LINE, source).forEach(reader::addLine);
    return reader.graph.build(source, reader.isGeographic(document));
  }

  private void addLine(GeoJsonFeature line) {
    List<DocumentNode> positions = line.coordinates().items();
    if (positions.size() < 2) {
      throw line.coordinates().error("has fewer than two positions", "complete or remove the line");
    }
    if (line.properties().get("cost").exists()) {
      source.ignore("cost properties (a line costs its length)");
    }
    DocumentNode direction = line.properties().get("oneway");
    boolean backward = direction.is("-1");
    boolean byDefault = source.options().oneWay();
    boolean oneWay = backward || (direction.is("") ? byDefault : direction.flag(byDefault));
    String from = nodeAt(positions.get(0));
    for (DocumentNode position : positions.subList(1, positions.size())) {
      String to = nodeAt(position);
      if (!to.equals(from)) {
        Edge edge = Edges.of(backward ? to : from, backward ? from : to, null, oneWay, null);
        graph.add(source, position.line(), edge);
      }
      from = to;
    }
  }

  private String nodeAt(DocumentNode position) {
    Coordinate read = GeoJsonFeature.position(position);
    // Adding zero turns -0.0 into 0.0, which hashes differently.
    Coordinate at = new Coordinate(read.x + 0.0, read.y + 0.0);
    String id = ids.get(at);
    if (id == null) {
      if (Boolean.TRUE.equals(source.options().geographic())) {
        LonLat.check(source, position.line(), at.x, at.y);
      }
      id = Integer.toString(ids.size());
      ids.put(at, id);
      bounds.expandToInclude(at);
      graph.add(source, position.line(), new Node(id, at.x, at.y, null));
    }
    return id;
  }

  private boolean isGeographic(DocumentNode document) {
    Boolean chosen = source.options().geographic();
    if (chosen != null) {
      return chosen;
    }
    if (!LonLat.isValid(bounds.getMinX(), bounds.getMinY())
        || !LonLat.isValid(bounds.getMaxX(), bounds.getMaxY())) {
      source.note("read the coordinates as planar: they are not longitudes and latitudes");
      return false;
    }
    String crs = document.get("crs").get("properties").get("name").text("CRS84");
    // EPSG keeps the codes from 4000 to 4999 for longitude and latitude.
    if (!crs.matches("(?i).*(CRS:?84|:4\\d{3})")) {
      source.note("read the coordinates as planar, for the crs " + MapSource.quote(crs));
      return false;
    }
    if (bounds.maxExtent() > REGION_DEGREES) {
      source.note("read the coordinates as degrees; if they are not, pass --coordinates planar");
    }
    return true;
  }
}
