package dev.wayfield.formats.tiled;

import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.formats.grid.GridBuilder;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the custom properties of a tile, an object or a layer say about the ground.
 *
 * @param solid null if they do not say
 * @param cost null if they do not say
 */
record TiledProperties(@Nullable Boolean solid, @Nullable Double cost) {
  static final TiledProperties NONE = new TiledProperties(null, null);

  private static final Set<String> SOLID =
      Set.of(
          "collides",
          "collide",
          "collision",
          "collidable",
          "gecollide",
          "solid",
          "blocked",
          "wall",
          "obstacle",
          "impassable");
  private static final Set<String> OPEN = Set.of("walkable", "passable");

  /** In a class, a cost of 0 is only the default of a number that each user is meant to set. */
  static TiledProperties of(MapSource source, DocumentNode properties, boolean isDefault) {
    Boolean solid = null;
    Double cost = null;
    for (Map.Entry<String, DocumentNode> property : byName(properties).entrySet()) {
      String name = property.getKey().toLowerCase(Locale.ROOT).replaceAll("^is|[ _-]", "");
      DocumentNode value = property.getValue();
      if (SOLID.contains(name) || OPEN.contains(name)) {
        solid = Boolean.TRUE.equals(solid) || value.flag(false) == SOLID.contains(name);
      } else if (name.equals("cost") && !(isDefault && value.number() == 0)) {
        cost = factor(value);
      } else if (value.is("true")) {
        source.note(
            "ignored the property "
                + MapSource.quote(property.getKey())
                + "; if it marks walls, call it collides");
      }
    }
    return new TiledProperties(solid, cost);
  }

  /** These, with the inherited ones where these are silent. */
  TiledProperties or(TiledProperties inherited) {
    return new TiledProperties(
        solid != null ? solid : inherited.solid, cost != null ? cost : inherited.cost);
  }

  boolean isSolid() {
    return Boolean.TRUE.equals(solid);
  }

  private static Map<String, DocumentNode> byName(DocumentNode properties) {
    // The members of a class are one object, as all properties were before version 1.2.
    if (properties.node().isObject()) {
      return properties.fields();
    }
    Map<String, DocumentNode> values = new LinkedHashMap<>();
    properties.items().stream()
        .filter(each -> !each.get("type").is("class"))
        .forEach(each -> values.put(each.get("name").text(), each.get("value")));
    return values;
  }

  private static double factor(DocumentNode cost) {
    double factor = cost.number();
    if (factor < GridBuilder.MIN_FACTOR || factor > GridBuilder.MAX_FACTOR) {
      throw cost.error(
          "is the cost " + Descriptions.plain(factor),
          "make it from 0.01 to 10,000, and mark a wall with the property collides");
    }
    return factor;
  }
}
