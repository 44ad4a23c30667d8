package dev.wayfield.formats;

import dev.wayfield.events.Grid;
import dev.wayfield.events.MapDefinition;
import java.io.IOException;
import java.nio.file.Path;

/** Reads a map from a file. */
public final class MapFiles {
  private MapFiles() {}

  public static MapFile read(Path file) {
    return read(file, new ReadOptions());
  }

  public static MapFile read(Path file, ReadOptions options) {
    Source source = new Source(file, options);
    try {
      MapDefinition definition = TextGridReader.readMovingAi(source);
      Grid grid = definition.getGrid();
      if (grid != null && options.moves != null) {
        grid.setMoves(options.moves);
      }
      return new MapFile(definition, Format.MOVING_AI, source.notes());
    } catch (IOException e) {
      throw MapFormatException.unreadable(file, e);
    }
  }
}
