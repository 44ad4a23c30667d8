package dev.wayfield.events;

import java.util.Map;

/** Reads the map behind the {@code file} of a map change in an events file. */
@FunctionalInterface
public interface MapFileReader {
  /**
   * Reads a map.
   *
   * @param options the change's {@code options}, with each value as text
   * @throws IllegalArgumentException if the file cannot be read, or an option is wrong
   */
  MapDefinition read(String file, Map<String, String> options);
}
