package dev.wayfield.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.lang3.StringUtils.abbreviate;

import dev.wayfield.planner.store.NewerFormatException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;

/**
 * Lets a later release mark a journal or relay record that this one must not read. Avro alone would
 * drop a new field unseen, and make a dead letter of a new kind of entry. Records of the first
 * format have no mark, which saves its bytes.
 */
final class InternalFormat {
  static final String HEADER = "wayfield.format";

  private static final int KNOWN = 1;
  private static final int MAX_SHOWN = 20;

  private InternalFormat() {}

  static void check(String topic, Headers headers) {
    Header mark = headers.lastHeader(HEADER);
    if (mark != null && mark.value() != null) {
      String found = abbreviate(new String(mark.value(), UTF_8), MAX_SHOWN);
      if (!found.equals(String.valueOf(KNOWN))) {
        throw new NewerFormatException("a record on " + topic, found, KNOWN);
      }
    }
  }
}
