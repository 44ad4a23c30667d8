package dev.wayfield.vda5050.message;

import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;

/** Makes text from MQTT safe for a log: one line, of bounded length, with no control characters. */
public final class LogText {
  private static final int MAX_LENGTH = 300;

  private LogText() {}

  public static String escape(String text) {
    return StringEscapeUtils.escapeJava(StringUtils.abbreviate(text, MAX_LENGTH));
  }

  public static String quote(String name) {
    return '"' + escape(name) + '"';
  }
}
