package dev.wayfield.tools.web.page;

import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Bounds the length of text from the topics, to which any client may write. */
final class TextLimits {
  /** The service refuses longer names. */
  private static final int MAX_LENGTH = 1000;

  private TextLimits() {}

  static boolean isUsable(String name) {
    return !name.isBlank() && name.length() <= MAX_LENGTH;
  }

  static @Nullable String truncate(@Nullable String text) {
    return StringUtils.truncate(text, MAX_LENGTH);
  }
}
