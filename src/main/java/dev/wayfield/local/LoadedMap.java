package dev.wayfield.local;

import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.internal.RecordCopies;
import dev.wayfield.formats.MapFile;
import java.util.List;

/** What a {@link LocalPlanner} read from a map file. */
public final class LoadedMap {
  private final MapDefinition definition;
  private final List<String> notes;

  LoadedMap(MapFile file) {
    definition = file.definition();
    notes = List.copyOf(file.notes());
  }

  /** What the reader ignored or assumed, one line each. They are worth logging. */
  public List<String> notes() {
    return notes;
  }

  /** A new copy of the map as it was read, with its named areas. Another planner can load it. */
  public MapDefinition definition() {
    return RecordCopies.deepCopy(definition);
  }
}
