package dev.wayfield.formats.grid;

import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import dev.wayfield.formats.text.DocumentParser;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.io.IOException;
import java.nio.file.Files;

/** Finds the tiles of a Tiled map that its tilesets mark as solid. */
final class Tilesets {
  private static final String COLLIDES = "collides";

  private Tilesets() {}

  /** The global ids of tiles with a collision shape, or with a true {@code collides} property. */
  static IntSet solidTiles(MapSource source, DocumentNode map) {
    IntSet solid = new IntOpenHashSet();
    for (DocumentNode entry : map.get("tilesets").items()) {
      DocumentNode link = entry.get("source");
      if (link.exists() && !Files.exists(link.file().file())) {
        source.note(
            "the tileset "
                + MapSource.quote(link.text())
                + " is missing, so none of its tiles is solid");
        continue;
      }
      DocumentNode tileset = link.exists() ? parse(link.file()) : entry;
      long first = entry.get("firstgid").whole();
      for (DocumentNode tile : tileset.get("tiles").items()) {
        if (collides(tile) || !tile.get("objectgroup").get("objects").items().isEmpty()) {
          solid.add((int) (first + tile.get("id").whole()));
        }
      }
    }
    return solid;
  }

  /** Whether a tile, a layer or an object has a true {@code collides} property. */
  static boolean collides(DocumentNode owner) {
    DocumentNode properties = owner.get("properties");
    // Before version 1.2, Tiled wrote properties as one object.
    if (properties.node().isObject()) {
      return properties.get(COLLIDES).flag(false);
    }
    return properties.items().stream()
        .anyMatch(
            property -> property.get("name").is(COLLIDES) && property.get("value").flag(false));
  }

  private static DocumentNode parse(MapSource tileset) {
    try {
      return DocumentParser.parse(tileset);
    } catch (IOException e) {
      throw MapFormatException.unreadable(tileset.file(), e);
    }
  }
}
