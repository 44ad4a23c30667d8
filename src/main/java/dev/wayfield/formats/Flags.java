package dev.wayfield.formats;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Parses the spellings of true and false that files use. */
final class Flags {
  private Flags() {}

  /** Null if the text is neither. */
  static @Nullable Boolean parse(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "y", "1", "1.0" -> Boolean.TRUE;
      case "false", "no", "n", "0", "0.0" -> Boolean.FALSE;
      default -> null;
    };
  }
}
