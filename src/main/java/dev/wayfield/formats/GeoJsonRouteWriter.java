package dev.wayfield.formats;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.Place;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** Writes an answer as GeoJSON, in the map's own coordinates. */
public final class GeoJsonRouteWriter {
  private GeoJsonRouteWriter() {}

  /**
   * Writes a collection of one feature, on one line. Its geometry is a line, a point for a path of
   * one place, or null if there is no route or a node on it has no coordinates.
   */
  public static void write(FullPath answer, Writer out) throws IOException {
    ObjectNode collection = new ObjectMapper().createObjectNode().put("type", "FeatureCollection");
    ObjectNode feature = collection.putArray("features").addObject().put("type", "Feature");
    ObjectNode properties =
        feature
            .putObject("properties")
            .put("status", answer.getStatus().name())
            .put("cost", answer.getCost())
            .put("length", answer.getLength())
            .put("exact", answer.getExact());
    if (answer.getSeconds() != null) {
      properties.put("seconds", answer.getSeconds());
    }
    if (answer.getMessage() != null) {
      properties.put("message", answer.getMessage());
    }
    List<Place> path = answer.getPath();
    if (path.stream().anyMatch(place -> place.getNode() != null)) {
      path.stream().map(Place::getNode).forEach(properties.putArray("nodes")::add);
    }
    if (path.stream().anyMatch(place -> place.getFloor() != null)) {
      path.stream().map(Place::getFloor).forEach(properties.putArray("floors")::add);
    }
    if (path.stream().anyMatch(place -> place.getLink() != null)) {
      path.stream().map(Place::getLink).forEach(properties.putArray("links")::add);
    }
    if (path.isEmpty() || path.stream().anyMatch(place -> place.getX() == null)) {
      feature.putNull("geometry");
    } else if (path.size() == 1) {
      addPosition(geometry(feature, "Point"), path.get(0));
    } else {
      ArrayNode line = geometry(feature, "LineString");
      path.forEach(place -> addPosition(line.addArray(), place));
    }
    out.write(collection + "\n");
    out.flush();
  }

  static ArrayNode geometry(ObjectNode feature, String type) {
    return feature.putObject("geometry").put("type", type).putArray("coordinates");
  }

  static void addPosition(ArrayNode position, Place place) {
    position.add(place.getX()).add(place.getY());
    if (place.getZ() != null) {
      position.add(place.getZ());
    }
  }
}
