package dev.wayfield.replay;

import dev.wayfield.events.MapChange;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.planner.maps.ChangeAssembler;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Extracts the accepted map changes from a recording's steps. */
public final class MapChanges {
  private final Map<Integer, ChangeAssembler> byPartition = new HashMap<>();

  /** The change that this step carries or completes. Each planner that holds its map has a copy. */
  public @Nullable MapChange take(RecordedStep step) {
    try {
      return byPartition
          .computeIfAbsent(step.getPartition(), partition -> new ChangeAssembler())
          .add(step.getEntry());
    } catch (RuntimeException e) {
      throw RecordingException.malformed(step, e);
    }
  }
}
