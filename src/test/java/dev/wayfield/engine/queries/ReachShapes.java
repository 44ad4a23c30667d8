package dev.wayfield.engine.queries;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wayfield.events.Place;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.Reach;
import dev.wayfield.events.Status;
import dev.wayfield.formats.GeoJsonReachWriter;
import dev.wayfield.map.mesh.Meshes;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.operation.valid.IsValidOp;

/** The outlines of a reach as JTS reads them from its GeoJSON. They must be valid polygons. */
public final class ReachShapes {
  private final Map<String, Geometry> byFloor = new HashMap<>();

  public ReachShapes(Reach reach) {
    var text = new StringWriter();
    try {
      GeoJsonReachWriter.write(
          QueryAnswer.newBuilder().setStatus(Status.OK).setReach(reach).build(), text);
      for (JsonNode feature : new ObjectMapper().readTree(text.toString()).get("features")) {
        if (feature.hasNonNull("geometry")) {
          Geometry shape = multiPolygon(feature.get("geometry").get("coordinates"));
          assertThat(new IsValidOp(shape).getValidationError()).isNull();
          byFloor.put(feature.get("properties").path("floor").textValue(), shape);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public boolean contain(Place place) {
    Geometry shape = byFloor.get(place.getFloor());
    return shape != null
        && shape.contains(Meshes.JTS.createPoint(new Coordinate(place.getX(), place.getY())));
  }

  /** All of it, on a map with no floors. */
  public Geometry shape() {
    return byFloor.getOrDefault(null, Meshes.JTS.createMultiPolygon());
  }

  private static Geometry multiPolygon(JsonNode polygons) {
    return Meshes.JTS.createMultiPolygon(
        polygons
            .valueStream()
            .map(
                rings ->
                    Meshes.JTS.createPolygon(
                        ring(rings.get(0), true),
                        rings
                            .valueStream()
                            .skip(1)
                            .map(hole -> ring(hole, false))
                            .toArray(LinearRing[]::new)))
            .toArray(Polygon[]::new));
  }

  private static LinearRing ring(JsonNode positions, boolean isOuter) {
    Coordinate[] corners =
        positions
            .valueStream()
            .map(at -> new Coordinate(at.get(0).asDouble(), at.get(1).asDouble()))
            .toArray(Coordinate[]::new);
    assertThat(Orientation.isCCWArea(corners)).isEqualTo(isOuter);
    return Meshes.JTS.createLinearRing(corners);
  }
}
