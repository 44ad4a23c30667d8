package dev.wayfield.tools.web.page;

import dev.wayfield.engine.limits.Limits;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Bounds the length of text from the topics, to which any client may write. */
final class TextLimits {

  private TextLimits() {}

  static boolean isUsable(String name) {
    return !name.isBlank() && !Limits.isTooLong(name);
  }

  static @Nullable String truncate(@Nullable String text) {
    return StringUtils.truncate(text, Limits.MAX_NAME_LENGTH);
  }
}
