package dev.wayfield.replay.recording;

import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.events.internal.BlockSeal;
import dev.wayfield.events.internal.RecordingItem;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.specific.SpecificDatumReader;
import org.jspecify.annotations.Nullable;

/** Reads the items of a recording's Avro container. It returns none from a damaged block. */
final class RecordingReader implements Closeable {
  private final SpecificDatumReader<RecordingItem> reader =
      new SpecificDatumReader<>(
          null, RecordingItem.getClassSchema(), new RecordingItem().getSpecificData());
  private final DataFileReader<RecordingItem> container;
  private final @Nullable Format1Checksums format1;
  private final boolean foreign;
  private BinaryDecoder block = DecoderFactory.get().binaryDecoder(new byte[0], null);

  RecordingReader(Path file) throws IOException {
    container = new DataFileReader<>(file.toFile(), reader);
    foreign = !container.getSchema().equals(RecordingItem.getClassSchema());
    format1 =
        Format1Checksums.arePresent(file, container.previousSync())
            ? new Format1Checksums(container.getMeta(DataFileConstants.SCHEMA))
            : null;
  }

  @Nullable String metadata(String key) {
    return container.getMetaString(key);
  }

  /** A tool that rewrites a recording may drop the fingerprint, so a missing one is no damage. */
  boolean hasDamagedSchema() {
    String fingerprint = metadata(RecordingFormat.FINGERPRINT_KEY);
    return fingerprint != null
        && !fingerprint.equals(RecordingFormat.fingerprint(container.getSchema()));
  }

  long bytesRead() throws IOException {
    return container.tell();
  }

  /** The next item, or null at the end of the file. Damage may throw any exception. */
  @Nullable Object next() throws IOException {
    while (true) {
      if (!block.isEnd()) {
        Object item = reader.read(null, block).getItem();
        if (!(item instanceof BlockSeal)) {
          return item;
        }
      } else if (container.hasNext()) {
        open(container.nextBlock());
      } else {
        return null;
      }
    }
  }

  private void open(ByteBuffer bytes) throws IOException {
    int start = bytes.arrayOffset() + bytes.position();
    block = DecoderFactory.get().binaryDecoder(bytes.array(), start, bytes.remaining(), block);
    if (format1 != null) {
      Object first = reader.read(null, block).getItem();
      int rest = block.inputStream().available();
      format1.verify(first, bytes.position(bytes.limit() - rest));
    }
    if (foreign) {
      int rest = block.inputStream().available();
      block =
          AvroCodec.foreignDecoder(bytes.array(), bytes.arrayOffset() + bytes.limit() - rest, rest);
    }
  }

  @Override
  public void close() throws IOException {
    container.close();
  }
}
