package dev.wayfield.events.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Builds the "did you mean" part of a message about a misspelt name. */
public final class Spelling {
  private static final int EXCERPT_CHARS = 60;

  private Spelling() {}

  /** Suggests the nearest of the {@code known} names, and lists them all if none is near. */
  public static String hint(String given, Collection<String> known) {
    String typed = excerpt(given);
    String nearest =
        known.stream().min(Comparator.comparingInt(name -> distance(typed, name))).orElseThrow();
    String question = "did you mean '" + nearest + "'?";
    return distance(typed, nearest) <= typed.length() / 2
        ? question
        : question + " The choices are " + String.join(", ", known);
  }

  /** The user's text, abbreviated and with no control characters. */
  public static String excerpt(String text) {
    return StringUtils.abbreviate(text, EXCERPT_CHARS).replaceAll("\\p{Cc}", "?");
  }

  private static int distance(String one, String other) {
    return new DamerauLevenshteinDistance()
        .apply(one.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
  }
}
