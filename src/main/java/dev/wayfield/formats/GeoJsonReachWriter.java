package dev.wayfield.formats;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.events.Place;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.Reach;
import dev.wayfield.map.Shapes;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the answer to a query for a reach as GeoJSON, in the map's own coordinates. */
public final class GeoJsonReachWriter {
  private GeoJsonReachWriter() {}

  /**
   * Writes a collection on one line, with a feature for each floor that the outlines lie on. Its
   * geometry is a {@code MultiPolygon}. With no outlines there is one feature, with no geometry.
   */
  public static void write(QueryAnswer answer, Writer out) throws IOException {
    ObjectNode collection = new ObjectMapper().createObjectNode().put("type", "FeatureCollection");
    ArrayNode features = collection.putArray("features");
    Map<@Nullable String, ArrayNode> polygonsByFloor = new HashMap<>();
    Reach reach = answer.getReach();
    for (List<Place> ring : reach == null ? List.<List<Place>>of() : reach.getOutlines()) {
      ArrayNode polygons =
          polygonsByFloor.computeIfAbsent(
              ring.get(0).getFloor(),
              floor ->
                  GeoJsonRouteWriter.geometry(addFeature(features, answer, floor), "MultiPolygon"));
      boolean isHole = Shapes.signedArea(ring) < 0 && !polygons.isEmpty();
      ArrayNode rings =
          isHole ? (ArrayNode) polygons.get(polygons.size() - 1) : polygons.addArray();
      ArrayNode positions = rings.addArray();
      ring.forEach(corner -> GeoJsonRouteWriter.addPosition(positions.addArray(), corner));
      positions.add(positions.get(0));
    }
    if (features.isEmpty()) {
      addFeature(features, answer, null).putNull("geometry");
    }
    out.write(collection + "\n");
    out.flush();
  }

  private static ObjectNode addFeature(
      ArrayNode features, QueryAnswer answer, @Nullable String floor) {
    ObjectNode feature = features.addObject().put("type", "Feature");
    ObjectNode properties =
        feature.putObject("properties").put("status", answer.getStatus().name());
    if (answer.getReach() != null) {
      properties.put("count", answer.getReach().getCount());
    }
    if (floor != null) {
      properties.put("floor", floor);
    }
    if (answer.getMessage() != null) {
      properties.put("message", answer.getMessage());
    }
    return feature;
  }
}
