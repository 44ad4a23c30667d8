package dev.wayfield.events.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Ties an answer on a topic to the journal entry that gave it. It travels in a Kafka header, as
 * {@code partition:offset:index}.
 *
 * @param index the answer's place among those of the entry; a next step and a full path that were
 *     made together share it
 */
public record OriginHeader(int partition, long offset, int index) {
  public static final String HEADER = "journal";

  private static final Pattern FORM = Pattern.compile("(\\d{1,9}):(\\d{1,18}):(\\d{1,9})");

  public byte[] toHeader() {
    return (partition + ":" + offset + ":" + index).getBytes(US_ASCII);
  }

  /** Null if the value has another form. */
  public static @Nullable OriginHeader fromHeader(byte[] value) {
    Matcher parts = FORM.matcher(new String(value, US_ASCII));
    if (!parts.matches()) {
      return null;
    }
    return new OriginHeader(
        Integer.parseInt(parts.group(1)),
        Long.parseLong(parts.group(2)),
        Integer.parseInt(parts.group(3)));
  }
}
