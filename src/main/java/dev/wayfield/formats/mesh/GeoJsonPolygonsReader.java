package dev.wayfield.formats.mesh;

import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Mesh;
import dev.wayfield.events.Place;
import dev.wayfield.events.Walkable;
import dev.wayfield.events.internal.Places;
import dev.wayfield.formats.graph.LonLat;
import dev.wayfield.formats.source.Definitions;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import dev.wayfield.formats.text.GeoJsonAreas;
import dev.wayfield.formats.text.GeoJsonFeature;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Shapes;
import dev.wayfield.map.mesh.Tessellator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.CoordinateList;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

/**
 * Reads GeoJSON polygons as walkable areas with holes. Polygons that touch at one height are
 * joined.
 */
public final class GeoJsonPolygonsReader {
  private static final GeometryFactory GEOMETRY = new GeometryFactory();

  /** An area smaller than this, with valid longitudes and latitudes, is probably in degrees. */
  private static final double SITE_DEGREES = 0.5;

  private final MapSource source;
  private final double maxPolygonSize;

  private GeoJsonPolygonsReader(MapSource source) {
    this.source = source;
    this.maxPolygonSize = Objects.requireNonNullElse(source.options().maxPolygonSize(), 0.0);
  }

  public static MapDefinition read(MapSource source, DocumentNode document) {
    List<GeoJsonFeature> polygons =
        GeoJsonFeature.allIn(document, GeoJsonFeature.Shape.POLYGON, source);
    checkOneLevel(polygons);
    return GeoJsonAreas.addTo(source, document, new GeoJsonPolygonsReader(source).join(polygons));
  }

  /** Floors that only a property tells apart would be merged into one. */
  private static void checkOneLevel(List<GeoJsonFeature> polygons) {
    for (String property : List.of("floor", "level")) {
      List<DocumentNode> levels =
          polygons.stream()
              .filter(polygon -> !polygon.coordinates().node().path(0).path(0).has(2))
              .map(polygon -> polygon.properties().get(property))
              .filter(DocumentNode::exists)
              .toList();
      for (DocumentNode level : levels) {
        if (!level.node().equals(levels.get(0).node())) {
          throw level.error(
              "differs from that of an earlier polygon",
              "give the corners heights, or export one floor");
        }
      }
    }
  }

  private MapDefinition join(List<GeoJsonFeature> features) {
    List<Geometry> areas = features.stream().map(feature -> area(feature.coordinates())).toList();
    var bounds = new Envelope();
    areas.forEach(area -> bounds.expandToInclude(area.getEnvelopeInternal()));
    if (bounds.maxExtent() < SITE_DEGREES && LonLat.isValid(bounds.getMinX(), bounds.getMinY())) {
      source.note("a mesh is flat: if these are degrees, project them to metres for true lengths");
    }
    // Polygons are merged only with those at their own height, and ramps with none.
    SortedMap<Double, List<Geometry>> floors = new TreeMap<>();
    List<Geometry> ramps = new ArrayList<>();
    for (Geometry area : areas) {
      DoubleSummaryStatistics heights =
          Arrays.stream(area.getCoordinates()).mapToDouble(Surface::heightOf).summaryStatistics();
      if (heights.getMin() == heights.getMax()) {
        floors.computeIfAbsent(heights.getMin(), unused -> new ArrayList<>()).add(area);
      } else {
        ramps.add(area);
      }
    }
    boolean flat = ramps.isEmpty() && floors.size() == 1;
    Mesh all = new Mesh(new ArrayList<>(), new ArrayList<>());
    for (Map.Entry<Double, List<Geometry>> floor : floors.entrySet()) {
      Geometry ground = OverlayNGRobust.union(floor.getValue());
      if (flat && ground instanceof Polygon whole) {
        return Definitions.of(walkable(whole));
      }
      for (Mesh part : tessellated(ground)) {
        part.getVertices().forEach(vertex -> vertex.setZ(flat ? null : floor.getKey()));
        append(part, all);
      }
    }
    for (Geometry ramp : ramps) {
      // The tessellator goes first, since it explains why a polygon cannot be cut up.
      List<Mesh> parts = tessellated(ramp);
      var surface = new Surface(ramp);
      for (Mesh part : parts) {
        part.getVertices()
            .forEach(vertex -> vertex.setZ(surface.heightAt(Shapes.x(vertex), Shapes.y(vertex))));
        append(part, all);
      }
    }
    return Definitions.of(all);
  }

  private List<Mesh> tessellated(Geometry ground) {
    return IntStream.range(0, ground.getNumGeometries())
        .mapToObj(i -> Tessellator.tessellate(walkable((Polygon) ground.getGeometryN(i))))
        .toList();
  }

  private static void append(Mesh part, Mesh all) {
    int first = all.getVertices().size();
    all.getVertices().addAll(part.getVertices());
    for (List<Integer> corners : part.getPolygons()) {
      all.getPolygons().add(corners.stream().map(corner -> first + corner).toList());
    }
  }

  private static Geometry area(DocumentNode polygon) {
    List<LinearRing> rings = polygon.items().stream().map(GeoJsonPolygonsReader::ring).toList();
    if (rings.isEmpty()) {
      throw polygon.error("has no outline", "complete or remove the polygon");
    }
    List<LinearRing> holes = rings.subList(1, rings.size());
    Polygon area = GEOMETRY.createPolygon(rings.get(0), holes.toArray(LinearRing[]::new));
    if (area.isValid()) {
      return area;
    }
    // The tessellator says what is wrong and where. It allows holes that overlap or touch a wall.
    try {
      Tessellator.tessellate(walkable(area, 0));
    } catch (MapException e) {
      throw polygon.error("is not a valid polygon: " + e.getMessage(), "fix the rings");
    }
    Geometry cut =
        OverlayNGRobust.union(holes.stream().<Geometry>map(GEOMETRY::createPolygon).toList());
    return OverlayNGRobust.overlay(GEOMETRY.createPolygon(rings.get(0)), cut, OverlayNG.DIFFERENCE);
  }

  private static LinearRing ring(DocumentNode positions) {
    CoordinateList ring = new CoordinateList();
    positions.items().forEach(position -> ring.add(GeoJsonFeature.position(position), false));
    ring.closeRing();
    if (ring.size() < 4) {
      throw positions.error("has fewer than 3 corners", "complete or remove the ring");
    }
    return GEOMETRY.createLinearRing(ring.toCoordinateArray());
  }

  private Walkable walkable(Polygon area) {
    return walkable(area, maxPolygonSize);
  }

  private static Walkable walkable(Polygon area, double maxPolygonSize) {
    List<List<Place>> holes =
        IntStream.range(0, area.getNumInteriorRing())
            .mapToObj(hole -> corners(area.getInteriorRingN(hole)))
            .toList();
    return new Walkable(corners(area.getExteriorRing()), holes, maxPolygonSize);
  }

  private static List<Place> corners(LinearRing ring) {
    return Arrays.stream(ring.getCoordinates(), 0, ring.getNumPoints() - 1)
        .map(corner -> Places.at(corner.x, corner.y))
        .toList();
  }
}
