package dev.wayfield.replay.playback;

import dev.wayfield.engine.maps.ChangeAssembler;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.replay.recording.RecordingException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Extracts the accepted map changes from a recording's steps. */
public final class RecordedChanges {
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
