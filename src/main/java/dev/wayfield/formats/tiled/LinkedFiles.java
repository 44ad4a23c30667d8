package dev.wayfield.formats.tiled;

import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import dev.wayfield.formats.text.DocumentParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Parses each tileset and template of a map once, however often the map names it. */
final class LinkedFiles {
  private final Map<Path, DocumentNode> parsed = new HashMap<>();

  DocumentNode read(DocumentNode link) {
    return read(link.file());
  }

  DocumentNode read(MapSource file) {
    return parsed.computeIfAbsent(file.file().normalize(), unused -> parse(file));
  }

  private static DocumentNode parse(MapSource file) {
    try {
      return DocumentParser.parse(file);
    } catch (IOException e) {
      throw MapFormatException.unreadable(file.file(), e);
    }
  }
}
