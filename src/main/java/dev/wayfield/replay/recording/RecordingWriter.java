package dev.wayfield.replay.recording;

import dev.wayfield.events.internal.RecordedState;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.events.internal.RecordingEnd;
import dev.wayfield.events.internal.RecordingHeader;
import dev.wayfield.events.internal.RecordingItem;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.specific.SpecificDatumWriter;

/** Writes a recording: first every state, then the steps, then {@link #finish}. */
public final class RecordingWriter implements Closeable {
  /** Small, since damage costs the whole block that it falls in. */
  private static final int BLOCK_BYTES = 64_000;

  private final DataFileWriter<RecordingItem> container;
  private long steps;

  public RecordingWriter(OutputStream out, RecordingHeader header, int revision)
      throws IOException {
    Schema schema = RecordingItem.getClassSchema();
    container = new DataFileWriter<>(new SpecificDatumWriter<>(schema));
    container
        .setCodec(
            CodecFactory.zstandardCodec(
                CodecFactory.DEFAULT_ZSTANDARD_LEVEL, /* useChecksum= */ true))
        .setMeta(RecordingFormat.VERSION_KEY, RecordingFormat.VERSION)
        .setMeta(RecordingFormat.REVISION_KEY, revision)
        .setMeta(RecordingFormat.FINGERPRINT_KEY, RecordingFormat.fingerprint(schema))
        .setSyncInterval(BLOCK_BYTES)
        .create(schema, out);
    container.append(new RecordingItem(header));
    container.sync();
  }

  public void write(RecordedState state) throws IOException {
    container.append(new RecordingItem(state));
  }

  public void write(RecordedStep step) throws IOException {
    container.append(new RecordingItem(step));
    steps++;
  }

  /** Marks the recording as complete. */
  public void finish() throws IOException {
    container.sync();
    container.append(new RecordingItem(new RecordingEnd(steps)));
  }

  @Override
  public void close() throws IOException {
    container.close();
  }
}
