package dev.wayfield.formats;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.io.IOException;
import java.nio.file.Files;

/** Finds the tiles of a Tiled map that its tilesets mark as solid. */
final class Tilesets {
  private static final String COLLIDES = "collides";

  private Tilesets() {}

  /** The global ids of tiles with a collision shape, or with a true {@code collides} property. */
  static IntSet solidTiles(Source source, Tree map) {
    IntSet solid = new IntOpenHashSet();
    for (Tree entry : map.get("tilesets").items()) {
      Tree link = entry.get("source");
      if (link.exists() && !Files.exists(link.file().file())) {
        source.note(
            "the tileset "
                + Source.quote(link.text())
                + " is missing, so none of its tiles is solid");
        continue;
      }
      Tree tileset = link.exists() ? parse(link.file()) : entry;
      long first = entry.get("firstgid").whole();
      for (Tree tile : tileset.get("tiles").items()) {
        if (collides(tile) || !tile.get("objectgroup").get("objects").items().isEmpty()) {
          solid.add((int) (first + tile.get("id").whole()));
        }
      }
    }
    return solid;
  }

  /** Whether a tile, a layer or an object has a true {@code collides} property. */
  static boolean collides(Tree owner) {
    Tree properties = owner.get("properties");
    // Before version 1.2, Tiled wrote properties as one object.
    if (properties.node().isObject()) {
      return properties.get(COLLIDES).flag(false);
    }
    return properties.items().stream()
        .anyMatch(
            property -> property.get("name").is(COLLIDES) && property.get("value").flag(false));
  }

  private static Tree parse(Source tileset) {
    try {
      return Documents.parse(tileset);
    } catch (IOException e) {
      throw MapFormatException.unreadable(tileset.file(), e);
    }
  }
}
