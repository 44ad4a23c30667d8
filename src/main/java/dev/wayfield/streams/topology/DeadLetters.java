package dev.wayfield.streams.topology;

import static org.apache.commons.lang3.StringUtils.abbreviate;

import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.RecordHeader;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** Makes a record into a dead letter that itself fits in a Kafka record. */
final class DeadLetters {
  private static final int MAX_BYTES = 1_000_000;
  private static final int MAX_REASON_LENGTH = 2_000;
  private static final int CUT_KEY_BYTES = 8_192;
  private static final int CUT_HEADERS_BYTES = 65_536;
  private static final int HEADER_OVERHEAD_BYTES = 12;

  private DeadLetters() {}

  /** The dead letter, under the record's own key. */
  static Record<byte[], DeadLetter> of(
      Record<byte[], byte[]> record, RecordMetadata origin, String reason, long now) {
    long headersBytes = 0;
    for (Header header : record.headers()) {
      headersBytes += size(header);
    }
    // The key counts twice: it is in the letter, and is also the letter's own key.
    boolean truncated =
        2L * length(record.key()) + headersBytes + length(record.value()) > MAX_BYTES;
    byte[] key = head(record.key(), truncated ? CUT_KEY_BYTES : MAX_BYTES);
    long room = MAX_BYTES - 2L * length(key);
    long roomForHeaders = truncated ? CUT_HEADERS_BYTES : room;
    List<RecordHeader> headers = new ArrayList<>();
    for (Header header : record.headers()) {
      if (size(header) <= roomForHeaders) {
        headers.add(new RecordHeader(header.key(), wrap(header.value())));
        roomForHeaders -= size(header);
        room -= size(header);
      }
    }
    var letter =
        new DeadLetter(
            origin.topic(),
            origin.partition(),
            origin.offset(),
            wrap(key),
            wrap(head(record.value(), (int) room)),
            headers,
            abbreviate(reason, MAX_REASON_LENGTH),
            truncated);
    return new Record<>(key, letter, now);
  }

  private static long size(Header header) {
    // A character takes up to three bytes.
    return HEADER_OVERHEAD_BYTES + 3L * header.key().length() + length(header.value());
  }

  private static int length(byte @Nullable [] bytes) {
    return bytes == null ? 0 : bytes.length;
  }

  private static byte @Nullable [] head(byte @Nullable [] bytes, int most) {
    return bytes == null || bytes.length <= most ? bytes : Arrays.copyOf(bytes, most);
  }

  private static @Nullable ByteBuffer wrap(byte @Nullable [] bytes) {
    return bytes == null ? null : ByteBuffer.wrap(bytes);
  }
}
