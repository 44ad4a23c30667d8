package dev.wayfield.formats;

import dev.wayfield.events.MapDefinition;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Layouts;
import dev.wayfield.map.MapException;
import java.nio.file.Path;
import java.util.List;

/**
 * What a file was understood to hold.
 *
 * @param notes what was ignored or assumed, one line each
 */
public record MapFile(Path file, MapDefinition definition, Format format, List<String> notes) {
  /**
   * Lays the map out, which also checks what only shows in the whole of it.
   *
   * @throws MapFormatException if a planner would refuse it
   */
  public Layout layout() {
    try {
      return Layouts.of(definition);
    } catch (MapException e) {
      throw MapFormatException.refused(file, e);
    }
  }
}
