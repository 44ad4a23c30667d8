package dev.wayfield.formats;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.events.Place;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** A GeoJSON document that is being put together, in the map's own coordinates. */
final class FeatureCollection {
  private final ObjectNode json =
      JsonNodeFactory.instance.objectNode().put("type", "FeatureCollection");
  private final ArrayNode features = json.putArray("features");

  /** A feature. It has no geometry until it is given one. */
  record Feature(ObjectNode json) {
    ObjectNode properties() {
      return json.withObjectProperty("properties");
    }

    void setPoint(Place place) {
      addPosition(setGeometry("Point"), place);
    }

    void setLine(List<Place> places) {
      addPositions(setGeometry("LineString"), places);
    }

    /** Returns its coordinates, which are still empty. */
    ArrayNode setGeometry(String type) {
      return json.putObject("geometry").put("type", type).putArray("coordinates");
    }
  }

  Feature add() {
    ObjectNode feature = features.addObject().put("type", "Feature");
    feature.putObject("properties");
    return new Feature(feature.putNull("geometry"));
  }

  /** Writes it on one line. */
  void write(Writer out) throws IOException {
    out.write(json + "\n");
    out.flush();
  }

  static void addPositions(ArrayNode positions, List<Place> places) {
    places.forEach(place -> addPosition(positions.addArray(), place));
  }

  private static void addPosition(ArrayNode position, Place place) {
    position.add(place.getX()).add(place.getY());
    if (place.getZ() != null) {
      position.add(place.getZ());
    }
  }
}
