package dev.wayfield.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.events.internal.BlockSeal;
import dev.wayfield.events.internal.RecordedState;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.events.internal.RecordingEnd;
import dev.wayfield.events.internal.RecordingHeader;
import dev.wayfield.events.internal.RecordingItem;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.specific.SpecificDatumWriter;

/** Writes a recording: first every state, then the steps, then {@link #finish}. */
public final class RecordingWriter implements Closeable {
  /** Small, since damage costs the whole block that it falls in. */
  private static final int BLOCK_BYTES = 64_000;

  private static final int NO_AUTOMATIC_BLOCKS = 1 << 30;

  private final AvroCodec<RecordingItem> codec = new AvroCodec<>(new RecordingItem());
  private final DataFileWriter<RecordingItem> container;
  private final long schemaCrc;
  private final List<byte[]> block = new ArrayList<>();
  private long blockBytes;
  private long steps;

  public RecordingWriter(OutputStream out, RecordingHeader header, int revision)
      throws IOException {
    Schema schema = RecordingItem.getClassSchema();
    schemaCrc = RecordingFormat.crc(schema.toString().getBytes(UTF_8));
    container = new DataFileWriter<>(new SpecificDatumWriter<>(schema));
    container
        // Deflate is the one compression that every Avro tool must have.
        .setCodec(CodecFactory.deflateCodec(CodecFactory.DEFAULT_DEFLATE_LEVEL))
        .setMeta(RecordingFormat.VERSION_KEY, RecordingFormat.VERSION)
        .setMeta(RecordingFormat.REVISION_KEY, revision)
        .create(schema, out, RecordingFormat.sealedMarker())
        .setSyncInterval(NO_AUTOMATIC_BLOCKS);
    append(header);
    endBlock();
  }

  public void write(RecordedState state) throws IOException {
    append(state);
  }

  public void write(RecordedStep step) throws IOException {
    append(step);
    steps++;
  }

  /** Marks the recording as whole. */
  public void finish() throws IOException {
    endBlock();
    append(new RecordingEnd(steps));
  }

  @Override
  public void close() throws IOException {
    try (container) {
      endBlock();
    }
  }

  private void append(EventRecord item) throws IOException {
    byte[] body = codec.encode(new RecordingItem(item));
    block.add(body);
    blockBytes += body.length;
    if (blockBytes >= BLOCK_BYTES) {
      endBlock();
    }
  }

  private void endBlock() throws IOException {
    if (block.isEmpty()) {
      return;
    }
    var crc = new CRC32();
    block.forEach(crc::update);
    container.append(new RecordingItem(new BlockSeal(crc.getValue() ^ schemaCrc)));
    for (byte[] body : block) {
      container.appendEncoded(ByteBuffer.wrap(body));
    }
    container.sync();
    block.clear();
    blockBytes = 0;
  }
}
