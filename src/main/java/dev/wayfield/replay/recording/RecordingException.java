package dev.wayfield.replay.recording;

import dev.wayfield.events.internal.RecordedStep;
import org.jspecify.annotations.Nullable;

/** A recording cannot be made, opened or used as asked. The message says why, in plain words. */
public final class RecordingException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  public RecordingException(String reason) {
    this(reason, null);
  }

  public RecordingException(String reason, @Nullable Throwable cause) {
    super(reason, cause);
  }

  public static RecordingException malformed(RecordedStep step, RuntimeException cause) {
    return new RecordingException(
        "the recording is damaged: entry %d of planner %d is none that the service writes"
            .formatted(step.getOffset(), step.getPartition()),
        cause);
  }
}
