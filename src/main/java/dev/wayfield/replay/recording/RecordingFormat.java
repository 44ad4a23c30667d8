package dev.wayfield.replay.recording;

import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;

/** The metadata of a recording's container. {@code recording.avdl} describes its items. */
final class RecordingFormat {
  /** Raise it for a change that an older reader would misread. */
  static final int VERSION = 2;

  static final String VERSION_KEY = "wayfield.format";
  static final String REVISION_KEY = "wayfield.revision";

  /** The codec checks the blocks but not the header, where a damaged name would drop a field. */
  static final String FINGERPRINT_KEY = "wayfield.schema.fingerprint";

  private RecordingFormat() {}

  static String fingerprint(Schema schema) {
    return Long.toHexString(SchemaNormalization.parsingFingerprint64(schema));
  }
}
