package dev.wayfield.web;

import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The topics hold whatever anyone wrote to them, so text from there is kept only up to a length.
 */
final class Names {
  /** The service refuses longer names. */
  private static final int MAX_LENGTH = 1000;

  private Names() {}

  static boolean isUsable(String name) {
    return !name.isBlank() && name.length() <= MAX_LENGTH;
  }

  static @Nullable String cut(@Nullable String text) {
    return StringUtils.truncate(text, MAX_LENGTH);
  }
}
