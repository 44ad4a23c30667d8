package dev.wayfield.replay;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.zip.CRC32;

/** What the writer and the reader of recordings agree on, beside {@code recording.avdl}. */
final class RecordingFormat {
  /** Raise it for a change that an older reader would misread. */
  static final int VERSION = 1;

  static final String VERSION_KEY = "wayfield.format";
  static final String REVISION_KEY = "wayfield.revision";

  private RecordingFormat() {}

  /**
   * The container's sync marker. A tool that rewrites a recording cuts new blocks, to which the
   * seals no longer apply; it also picks a new marker, which is how a reader knows.
   */
  static byte[] sealedMarker() {
    return "Wayfield:sealed\n".getBytes(US_ASCII);
  }

  static long crc(byte[] bytes, int offset, int length) {
    var crc = new CRC32();
    crc.update(bytes, offset, length);
    return crc.getValue();
  }

  static long crc(byte[] bytes) {
    return crc(bytes, 0, bytes.length);
  }
}
