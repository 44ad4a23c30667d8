package dev.wayfield.formats.text;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Parses the spellings of true and false that files use. */
public final class BooleanParser {
  private BooleanParser() {}

  /** Null if the text is neither. */
  public static @Nullable Boolean parse(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "y", "t", "1", "1.0" -> Boolean.TRUE;
      case "false", "no", "n", "f", "0", "0.0" -> Boolean.FALSE;
      default -> null;
    };
  }
}
