package dev.wayfield.cli.replay;

import dev.wayfield.cli.support.CommandException;
import dev.wayfield.cli.support.Console;
import dev.wayfield.cli.support.ProgressDisplay;
import dev.wayfield.engine.Planner;
import dev.wayfield.replay.recording.Recording;
import dev.wayfield.replay.recording.Times;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A recording that a command has opened, with a progress bar and a check for damage. */
final class RecordingFile implements AutoCloseable {
  static final String TIME_HELP =
      "A TIME is 14:03, 2026-03-05T14:03:20, the same with Z or an offset, or epoch milliseconds."
          + " With no offset it is in this machine's time zone.";

  private final Recording recording;
  private final ProgressDisplay progress;
  private final long start;

  /** With {@code streamsOutput}, the progress bar is hidden if stdout is a terminal. */
  RecordingFile(Path file, Console console, boolean streamsOutput) throws IOException {
    recording = Recording.open(file);
    progress =
        streamsOutput
            ? ProgressDisplay.besideOutput(console, "Reading", file)
            : new ProgressDisplay(console, "Reading", file.toFile().length());
    recording.onProgress(progress::stepTo);
    start = Objects.requireNonNullElse(recording.header().getFrom(), recording.firstTime());
  }

  Recording recording() {
    return recording;
  }

  long startOf(String time) {
    return Times.startWithin(time, start);
  }

  long endOf(String time) {
    return Times.endWithin(time, start);
  }

  /** A warning if another planner revision made the recording, or else null. */
  @Nullable String otherRevision() {
    return recording.revision() == Planner.REVISION
        ? null
        : "the revision differs: planner revision %d made this recording, and this is revision %d, so the answers may differ"
            .formatted(recording.revision(), Planner.REVISION);
  }

  /** Clears the progress bar, so that a result can be printed. */
  void endProgress() {
    progress.close();
  }

  /** Throws if the recording is damaged. Call it after using the intact part. */
  void requireWhole() {
    String damage = recording.damage();
    if (damage != null) {
      throw CommandException.badInput(damage);
    }
  }

  @Override
  public void close() throws IOException {
    progress.close();
    recording.close();
  }
}
