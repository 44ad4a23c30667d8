package dev.wayfield.formats.tiled;

import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.awt.geom.Point2D;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The tiles of a map or a template, by their global ids. */
final class Tilesets {
  /** By first id: what a tile is like if its tileset says nothing of it in particular. */
  private final NavigableMap<Integer, Tile> plainTiles = new TreeMap<>();

  private final Int2ObjectMap<Tile> listedTiles = new Int2ObjectOpenHashMap<>();

  private final TiledClasses classes;

  Tilesets(MapSource source, List<DocumentNode> entries, LinkedFiles files, TiledClasses classes) {
    this.classes = classes;
    for (DocumentNode entry : entries) {
      int first = (int) entry.get("firstgid").whole();
      DocumentNode link = entry.get("source");
      if (!link.exists()) {
        add(first, entry);
      } else if (Files.exists(link.file().file())) {
        add(first, files.read(link));
      } else if (source.options().wallLayer() != null) {
        source.note(
            "the tileset "
                + MapSource.quote(link.text())
                + " is missing, so none of its tiles is solid");
        plainTiles.put(first, Tile.PLAIN);
      } else {
        throw link.error(
            "is " + MapSource.quote(link.text()) + ", which is missing and may mark tiles as solid",
            "put it there, or name the layer that holds all walls with --wall-layer");
      }
    }
  }

  Tile get(int gid) {
    Tile listed = listedTiles.get(Tile.idOf(gid));
    if (listed != null) {
      return listed;
    }
    Map.Entry<Integer, Tile> tileset = plainTiles.floorEntry(Tile.idOf(gid));
    return tileset == null ? Tile.PLAIN : tileset.getValue();
  }

  private void add(int first, DocumentNode tileset) {
    if (tileset.get("tileproperties").exists()) {
      throw tileset.error("is from before Tiled 1.2", "save it again with a newer Tiled");
    }
    DocumentNode offset = tileset.get("tileoffset");
    var plain =
        new Tile(
            classes.of(tileset, tileset.get("class")),
            tileset.get("tilewidth").number(0),
            tileset.get("tileheight").number(0),
            List.of(),
            new Point2D.Double(offset.get("x").number(0), offset.get("y").number(0)),
            tileset.get("objectalignment").text("").toLowerCase(Locale.ROOT));
    plainTiles.put(first, plain);
    for (DocumentNode tile : tileset.get("tiles").items()) {
      List<Figure> shapes =
          tile.get("objectgroup").get("objects").items().stream()
              .map(object -> Figure.of(object::get).moved(Figure.placing(object::get)))
              .toList();
      listedTiles.put(
          first + (int) tile.get("id").whole(),
          new Tile(
              classes.of(tile, tile.first("type", "class")).or(plain.properties()),
              size(tile, "width", plain.width()),
              size(tile, "height", plain.height()),
              shapes,
              plain.offset(),
              plain.alignment()));
    }
  }

  /** In a collection of images each tile has its own size, which JSON and TMX give differently. */
  private static double size(DocumentNode tile, String side, double ofTileset) {
    double ofImage = tile.get("image" + side).number(tile.get("image").get(side).number(ofTileset));
    return tile.get(side).number(ofImage);
  }
}
