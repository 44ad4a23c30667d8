package dev.wayfield.replay.recording;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wayfield.events.internal.BlockSeal;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.apache.avro.file.SeekableFileInput;

/**
 * Finds damage in recordings of format 1. They use deflate, which has no checksum, so each block
 * starts with a {@link BlockSeal}.
 */
final class Format1Checksums {
  private static final byte[] SYNC_MARKER = "Wayfield:sealed\n".getBytes(US_ASCII);

  private final long schemaCrc;

  Format1Checksums(byte[] schema) {
    schemaCrc = crc(ByteBuffer.wrap(schema));
  }

  /** False if a tool rewrote the file, which changes its blocks and its sync marker. */
  static boolean arePresent(Path file, long headerEnd) throws IOException {
    try (var header = new SeekableFileInput(file.toFile())) {
      header.seek(headerEnd - SYNC_MARKER.length);
      byte[] marker = new byte[SYNC_MARKER.length];
      header.readNBytes(marker, 0, marker.length);
      return Arrays.equals(marker, SYNC_MARKER);
    }
  }

  void verify(Object firstItem, ByteBuffer restOfBlock) throws IOException {
    if (!(firstItem instanceof BlockSeal seal) || seal.getCrc() != (crc(restOfBlock) ^ schemaCrc)) {
      throw new IOException("a block does not match its checksum");
    }
  }

  private static long crc(ByteBuffer bytes) {
    var crc = new CRC32();
    crc.update(bytes);
    return crc.getValue();
  }
}
