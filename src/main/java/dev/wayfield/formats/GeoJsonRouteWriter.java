package dev.wayfield.formats;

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
    var collection = new FeatureCollection();
    FeatureCollection.Feature feature = collection.add();
    ObjectNode properties =
        feature
            .properties()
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
    boolean isPlaced = path.stream().allMatch(place -> place.getX() != null);
    if (isPlaced && path.size() == 1) {
      feature.setPoint(path.get(0));
    } else if (isPlaced && !path.isEmpty()) {
      feature.setLine(path);
    }
    collection.write(out);
  }
}
