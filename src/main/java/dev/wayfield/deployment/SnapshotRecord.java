package dev.wayfield.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wayfield.events.internal.CheckpointPiece;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.StoredFormat;
import dev.wayfield.events.internal.VersionedCodec;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;

/**
 * A record of {@code map-snapshots}.
 *
 * <p>The topic is a series of generations. Each is a copy of the keeper's store, as {@link
 * CheckpointPiece}s, and then the {@link JournalEntry}s of the changes accepted after that copy. A
 * record's key is its index in its generation. So compaction removes old generations, and never
 * touches the newest.
 */
public record SnapshotRecord(ConsumerRecord<String, byte[]> raw) {
  public static final VersionedCodec<CheckpointPiece> PIECES =
      new VersionedCodec<>(new CheckpointPiece());
  public static final VersionedCodec<JournalEntry> ENTRIES =
      new VersionedCodec<>(new JournalEntry());

  private static final String GENERATION_HEADER = "wayfield.generation";

  public static void addHeaders(Headers headers, String generation) {
    headers.add(GENERATION_HEADER, generation.getBytes(UTF_8));
    headers.add(InternalSerde.FORMAT_HEADER, String.valueOf(StoredFormat.CURRENT).getBytes(UTF_8));
  }

  public long offset() {
    return raw.offset();
  }

  public int index() {
    return Integer.parseInt(raw.key());
  }

  public String generation() {
    return header(GENERATION_HEADER);
  }

  /** Its offset is the version of the last change in the copy, or 0 if the writer cannot tell. */
  public CheckpointPiece piece() {
    return PIECES.decode(format(), raw.value());
  }

  public JournalEntry entry() {
    return ENTRIES.decode(format(), raw.value());
  }

  private int format() {
    return NumberUtils.toInt(header(InternalSerde.FORMAT_HEADER));
  }

  private String header(String name) {
    Header header = raw.headers().lastHeader(name);
    return header == null || header.value() == null ? "" : new String(header.value(), UTF_8);
  }
}
