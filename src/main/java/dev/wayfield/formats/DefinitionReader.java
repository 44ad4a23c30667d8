package dev.wayfield.formats;

import dev.wayfield.events.EventFormatException;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import java.util.stream.Stream;

/** Reads Wayfield's own JSON: what a map change has under {@code define}. */
final class DefinitionReader {
  private DefinitionReader() {}

  static boolean isDefinition(DocumentNode document) {
    return definitionIn(document).get("floors").node().isArray()
        || Stream.of("grid", "graph", "mesh", "walkable")
            .anyMatch(kind -> definitionIn(document).get(kind).node().isObject());
  }

  /** Also accepts a map change that only defines a map, as {@code map show} prints it. */
  private static DocumentNode definitionIn(DocumentNode document) {
    boolean onlyDefines =
        document.get("define").exists() && document.get("edits").items().isEmpty();
    return onlyDefines ? document.get("define") : document;
  }

  static MapDefinition read(MapSource source, DocumentNode document) {
    String json = definitionIn(document).node().toString();
    if (json.indexOf('\ufffd') >= 0) {
      throw source.error("the text is not UTF-8", "save the file as UTF-8");
    }
    try {
      return EventJson.parse(json, MapDefinition.class);
    } catch (EventFormatException e) {
      throw source.error(String.valueOf(e.getMessage()), "see define in the event reference");
    }
  }
}
