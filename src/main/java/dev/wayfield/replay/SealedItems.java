package dev.wayfield.replay;

import dev.wayfield.events.internal.BlockSeal;
import dev.wayfield.events.internal.RecordingItem;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableFileInput;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.specific.SpecificDatumReader;
import org.jspecify.annotations.Nullable;

/** The items of a recording's container. Each block is checked before any of it is believed. */
final class SealedItems implements Closeable {
  private final SpecificDatumReader<RecordingItem> reader =
      new SpecificDatumReader<>(
          null, RecordingItem.getClassSchema(), new RecordingItem().getSpecificData());
  private final DataFileReader<RecordingItem> container;
  private final boolean sealed;
  private final long schemaCrc;
  private BinaryDecoder block = DecoderFactory.get().binaryDecoder(new byte[0], null);

  SealedItems(Path file) throws IOException {
    container = new DataFileReader<>(file.toFile(), reader);
    schemaCrc = RecordingFormat.crc(container.getMeta(DataFileConstants.SCHEMA));
    byte[] marker = new byte[DataFileConstants.SYNC_SIZE];
    try (var header = new SeekableFileInput(file.toFile())) {
      header.seek(container.previousSync() - marker.length);
      header.readNBytes(marker, 0, marker.length);
    }
    sealed = Arrays.equals(marker, RecordingFormat.sealedMarker());
  }

  @Nullable String metadata(String key) {
    return container.getMetaString(key);
  }

  /** How far into the file the reading has come. */
  long bytesRead() throws IOException {
    return container.tell();
  }

  /** The next item but a seal, or null where the file ends. Damage may throw anything. */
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

  @Override
  public void close() throws IOException {
    container.close();
  }

  private void open(ByteBuffer bytes) throws IOException {
    int start = bytes.arrayOffset() + bytes.position();
    int end = start + bytes.remaining();
    block = DecoderFactory.get().binaryDecoder(bytes.array(), start, end - start, block);
    if (sealed) {
      Object first = reader.read(null, block).getItem();
      int rest = block.inputStream().available();
      long crc = RecordingFormat.crc(bytes.array(), end - rest, rest) ^ schemaCrc;
      if (!(first instanceof BlockSeal seal) || seal.getCrc() != crc) {
        throw new IOException("a block does not match its checksum");
      }
    }
  }
}
