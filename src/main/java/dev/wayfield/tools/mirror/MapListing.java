package dev.wayfield.tools.mirror;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.engine.maps.MapRepository;
import dev.wayfield.events.Op;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.grid.GridLayout;
import java.util.Objects;

/** One map in a list of maps, as JSON. */
public final class MapListing {
  private MapListing() {}

  /** The size has the same keys as in {@code map inspect}. */
  public static ObjectNode of(String name, MapRepository maps) {
    MapViews map = Objects.requireNonNull(maps.views(name));
    Layout layout = map.layout();
    ObjectNode object =
        JsonNodeFactory.instance.objectNode().put("map", name).put("kind", layout.kind());
    if (layout instanceof GridLayout && layout.hasSeveralFloors()) {
      object.put("floors", layout.floors().size());
    } else if (layout instanceof GridLayout grid) {
      object.put("width", grid.width()).put("height", grid.height());
    } else {
      object.put(layout instanceof GraphLayout ? "nodes" : "polygons", layout.nodeCount());
    }
    long goals = map.named().values().stream().filter(edit -> edit.op() == Op.GOAL).count();
    return object
        .put("version", maps.version(name))
        .put("overlays", map.named().size() - goals)
        .put("goals", goals);
  }
}
