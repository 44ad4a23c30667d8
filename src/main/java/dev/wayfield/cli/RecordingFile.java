package dev.wayfield.cli;

import dev.wayfield.planner.Planner;
import dev.wayfield.replay.Recording;
import dev.wayfield.replay.Times;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A recording as a command reads it: with a progress bar, and a last word on any damage. */
final class RecordingFile implements AutoCloseable {
  static final String TIME_HELP =
      "A TIME is 14:03, 2026-03-05T14:03:20, the same with Z or an offset, or epoch milliseconds."
          + " With no offset it is in this machine's time zone.";

  private final Recording recording;
  private final Progress progress;
  private final long start;

  /** A bar would break into lines that stream to the terminal, so it then stays away. */
  RecordingFile(Path file, Console console, boolean streamsOutput) throws IOException {
    recording = Recording.open(file);
    progress =
        streamsOutput
            ? Progress.besideOutput(console, "Reading", file)
            : new Progress(console, "Reading", file.toFile().length());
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

  /** Null if this program's planner is the one that made the recording. */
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

  /** Fails if the reading met damage. By then, all that came before it has been used. */
  void requireWhole() {
    String damage = recording.damage();
    if (damage != null) {
      throw Failure.badInput(damage);
    }
  }

  @Override
  public void close() throws IOException {
    progress.close();
    recording.close();
  }
}
