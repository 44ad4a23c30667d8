package dev.wayfield.replay.recording;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times as people write and read them. With no offset, they are in this machine's time zone. */
public final class Times {
  private static final DateTimeFormatter FULL =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSXXX", Locale.ROOT);
  private static final Pattern AGO = Pattern.compile("(\\d{1,9})([smhd])");

  private static final Pattern CLOCK =
      Pattern.compile("\\d:\\d\\d(?<seconds>:\\d\\d)?(?<fraction>\\.)?");

  private Times() {}

  public static String format(long epochMs) {
    return FULL.format(local(epochMs));
  }

  public static ZonedDateTime local(long epochMs) {
    return Instant.ofEpochMilli(epochMs).atZone(ZoneId.systemDefault());
  }

  /**
   * Parses the start of a span on a cluster. A time of day means its last occurrence, and {@code
   * 10m} means ten minutes ago.
   */
  public static long startBefore(String text, long nowMs) {
    Matcher ago = AGO.matcher(text);
    if (!ago.matches()) {
      return parseFrom(text, nowMs - Duration.ofDays(1).toMillis());
    }
    ChronoUnit unit =
        switch (ago.group(2)) {
          case "s" -> ChronoUnit.SECONDS;
          case "m" -> ChronoUnit.MINUTES;
          case "h" -> ChronoUnit.HOURS;
          default -> ChronoUnit.DAYS;
        };
    return nowMs - Duration.of(Long.parseLong(ago.group(1)), unit).toMillis();
  }

  /**
   * Parses a time in a recording. A time of day means its first occurrence, counted from an hour
   * before the recording starts: people ask for 14:00 of a recording that starts at 14:02.
   */
  public static long startWithin(String text, long startMs) {
    return parseFrom(text, startMs - Duration.ofHours(1).toMillis());
  }

  /** The last moment of a time in a recording. */
  public static long endWithin(String text, long startMs) {
    return lastMoment(text, startWithin(text, startMs));
  }

  /**
   * Parses the end of a span on a cluster. A time of day means its first occurrence after the
   * start.
   */
  public static long endBefore(String text, long startMs, long nowMs) {
    boolean afterStart = startMs > Long.MIN_VALUE && !AGO.matcher(text).matches();
    return lastMoment(text, afterStart ? parseFrom(text, startMs) : startBefore(text, nowMs));
  }

  /** A time covers its whole unit: {@code 14:03} lasts a minute, and a date lasts a day. */
  private static long lastMoment(String text, long firstMs) {
    Matcher clock = CLOCK.matcher(text);
    if (!clock.find()) {
      return text.contains("-")
          ? local(firstMs).plusDays(1).toInstant().toEpochMilli() - 1
          : firstMs;
    }
    if (clock.group("fraction") != null) {
      return firstMs;
    }
    return firstMs + (clock.group("seconds") == null ? 59_999 : 999);
  }

  private static long parseFrom(String text, long earliestMs) {
    try {
      return text.matches("\\d+")
          ? Long.parseLong(text)
          : moment(text.strip().replace(' ', 'T'), local(earliestMs)).toInstant().toEpochMilli();
    } catch (DateTimeException | NumberFormatException | ArithmeticException e) {
      throw new RecordingException(
          "'%s' is no time; write 14:03, 2026-03-05T14:03:20, the same with Z or an offset, or epoch milliseconds"
              .formatted(text),
          e);
    }
  }

  private static ZonedDateTime moment(String text, ZonedDateTime earliest) {
    if (!text.contains(":")) {
      return LocalDate.parse(text).atStartOfDay(earliest.getZone());
    }
    if (!text.contains("T")) {
      ZonedDateTime sameDay =
          earliest.with(LocalTime.parse(text.indexOf(':') == 1 ? "0" + text : text));
      return sameDay.isBefore(earliest) ? sameDay.plusDays(1) : sameDay;
    }
    var parsed =
        DateTimeFormatter.ISO_DATE_TIME.parseBest(text, OffsetDateTime::from, LocalDateTime::from);
    return parsed instanceof LocalDateTime local
        ? local.atZone(earliest.getZone())
        : ZonedDateTime.from(parsed);
  }
}
