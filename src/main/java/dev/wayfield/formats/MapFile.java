package dev.wayfield.formats;

import dev.wayfield.events.MapDefinition;
import dev.wayfield.formats.source.MapFormat;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import dev.wayfield.map.edit.Layouts;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.MapViews;
import java.nio.file.Path;
import java.util.List;

/**
 * A map that was read from a file.
 *
 * @param notes what was ignored or assumed, one line each
 */
public record MapFile(Path file, MapDefinition definition, MapFormat format, List<String> notes) {
  /**
   * Builds the map's layout, which also runs the checks that need the whole map.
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

  /**
   * The map with its own goals and closures, as requests that name no profile see it.
   *
   * @throws MapFormatException if a planner would refuse it
   */
  public LiveMap asDefined() {
    try {
      return MapViews.of(definition).seenBy(null);
    } catch (MapException e) {
      throw MapFormatException.refused(file, e);
    }
  }
}
