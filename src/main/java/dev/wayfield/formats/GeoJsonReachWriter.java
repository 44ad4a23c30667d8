package dev.wayfield.formats;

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
    var collection = new FeatureCollection();
    Map<@Nullable String, ArrayNode> polygonsByFloor = new HashMap<>();
    Reach reach = answer.getReach();
    for (List<Place> ring : reach == null ? List.<List<Place>>of() : reach.getOutlines()) {
      ArrayNode polygons =
          polygonsByFloor.computeIfAbsent(
              ring.get(0).getFloor(),
              floor -> addFeature(collection, answer, floor).setGeometry("MultiPolygon"));
      boolean isHole = Shapes.signedArea(ring) < 0 && !polygons.isEmpty();
      ArrayNode rings =
          isHole ? (ArrayNode) polygons.get(polygons.size() - 1) : polygons.addArray();
      ArrayNode positions = rings.addArray();
      FeatureCollection.addPositions(positions, ring);
      positions.add(positions.get(0));
    }
    if (polygonsByFloor.isEmpty()) {
      addFeature(collection, answer, null);
    }
    collection.write(out);
  }

  private static FeatureCollection.Feature addFeature(
      FeatureCollection collection, QueryAnswer answer, @Nullable String floor) {
    FeatureCollection.Feature feature = collection.add();
    ObjectNode properties = feature.properties().put("status", answer.getStatus().name());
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
