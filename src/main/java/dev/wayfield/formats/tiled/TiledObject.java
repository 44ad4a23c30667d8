package dev.wayfield.formats.tiled;

import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An object of a map, with what it inherits from its template and its tile.
 *
 * @param template the template's object, or the object itself if it has none
 * @param tile null unless it is a tile object
 */
record TiledObject(
    DocumentNode own, DocumentNode template, @Nullable Tile tile, TiledProperties properties) {
  /** Reads the objects of one map. */
  static final class Loader {
    private final MapSource source;
    private final Tilesets tilesets;
    private final LinkedFiles files;
    private final TiledClasses classes;
    private final IdentityHashMap<DocumentNode, Tilesets> templateTilesets =
        new IdentityHashMap<>();

    Loader(MapSource source, Tilesets tilesets, LinkedFiles files, TiledClasses classes) {
      this.classes = classes;
      this.source = source;
      this.tilesets = tilesets;
      this.files = files;
    }

    TiledObject load(DocumentNode own) {
      DocumentNode link = own.get("template");
      if (!link.exists()) {
        return of(own, own, tileOf(own, tilesets));
      }
      DocumentNode file = files.read(link);
      List<DocumentNode> objects = oneOrMore(file, "object");
      if (objects.size() != 1) {
        throw link.error("names a file that is no template", "fix the path");
      }
      // A template numbers its tiles by a tileset of its own.
      Tilesets ofTemplate =
          templateTilesets.computeIfAbsent(
              file, unused -> new Tilesets(source, oneOrMore(file, "tileset"), files, classes));
      Tile tile = tileOf(own, tilesets);
      return of(own, objects.get(0), tile != null ? tile : tileOf(objects.get(0), ofTemplate));
    }

    private TiledObject of(DocumentNode own, DocumentNode template, @Nullable Tile tile) {
      DocumentNode ownClass = own.first("type", "class");
      TiledProperties properties =
          classes
              .own(own)
              .or(classes.own(template))
              .or(tile == null ? TiledProperties.NONE : tile.properties())
              .or(
                  classes.ofClass(
                      ownClass.text("").isEmpty() ? template.first("type", "class") : ownClass));
      return new TiledObject(own, template, tile, properties);
    }

    private static @Nullable Tile tileOf(DocumentNode object, Tilesets tilesets) {
      return object.get("gid").exists() ? tilesets.get((int) object.get("gid").whole()) : null;
    }

    /** JSON has a single value where parsed XML has a list. */
    private static List<DocumentNode> oneOrMore(DocumentNode file, String name) {
      return file.get(name).exists() ? List.of(file.get(name)) : file.get(name + "s").items();
    }
  }

  DocumentNode get(String field) {
    return own.get(field).exists() ? own.get(field) : template.get(field);
  }

  int gid() {
    return (int) get("gid").whole();
  }
}
