package dev.wayfield.local;

import dev.wayfield.engine.Planner;
import dev.wayfield.engine.handler.Answer;
import dev.wayfield.events.internal.CheckpointPiece;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.RecordedState;
import dev.wayfield.events.internal.RecordingHeader;
import dev.wayfield.replay.playback.Replay;
import dev.wayfield.replay.recording.RecordingWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes the journal of a {@link LocalRun} to a file. A failure to write ends the recording, and
 * never the run.
 */
final class LocalRecording implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(LocalRecording.class);

  private final Path file;
  private final OutputStream out;
  private final RecordingWriter writer;
  private long offset;
  private @Nullable IOException failure;

  /** Takes over {@code out}, which writes to {@code file}. */
  LocalRecording(Path file, OutputStream out, List<CheckpointPiece> start) throws IOException {
    this.file = file;
    this.out = out;
    try {
      writer =
          new RecordingWriter(
              out, RecordingHeader.newBuilder().setPartitions(1).build(), Planner.REVISION);
      for (CheckpointPiece piece : start) {
        writer.write(new RecordedState(0, piece));
      }
    } catch (IOException e) {
      IOUtils.closeQuietly(out, e::addSuppressed);
      throw e;
    }
  }

  void write(JournalEntry entry, List<Answer> answers) {
    if (failure != null) {
      return;
    }
    try {
      writer.write(Replay.asRecorded(0, offset++, entry, answers));
    } catch (IOException e) {
      failure = e;
      LOG.warn("The recording {} ends here, since it cannot be written: {}", file, e.getMessage());
    }
  }

  /** Completes the file, or throws why it is cut short. */
  @Override
  public void close() throws IOException {
    try (out) {
      if (failure != null) {
        throw failure;
      }
      writer.finish();
      writer.close();
    } catch (IOException e) {
      throw new IOException(file + ": the recording is cut short (" + e.getMessage() + ")", e);
    }
  }
}
