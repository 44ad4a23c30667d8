package dev.wayfield.formats.text;

import dev.wayfield.formats.source.MapSource;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/**
 * The start of a text, which is enough to tell its format and its delimiter.
 *
 * @param lines the first lines that are not blank, trimmed
 */
public record TextSample(String text, List<String> lines) {
  private static final int MAX_CHARS = 1 << 17;
  private static final int MAX_LINES = 200;

  public static TextSample of(MapSource source) throws IOException {
    try (Reader reader = TextFiles.open(source.file())) {
      char[] buffer = new char[MAX_CHARS];
      String text = new String(buffer, 0, IOUtils.read(reader, buffer));
      if (text.indexOf('\0') >= 0) {
        throw source.error(
            "the format of this file is unknown: it is binary data, or UTF-16 text with no byte-order mark",
            "save it as UTF-8 text, or unpack it if it is an archive");
      }
      List<String> lines =
          text.lines()
              .map(LineCursor::trim)
              .filter(line -> !line.isEmpty())
              .limit(MAX_LINES)
              .toList();
      return new TextSample(text, lines);
    }
  }

  /** Whether a line starts with a match, ignoring leading blanks and letter case. */
  public boolean hasLine(String regex) {
    return Pattern.compile("(?im)^\\h*+(?:" + regex + ")").matcher(text).find();
  }

  /**
   * Whether the text starts with a JSON object or list, after any comments. A title in brackets
   * does not count.
   */
  public boolean isJson() {
    return startsWith("(?:(?://.*+|/\\*(?s:.*?)\\*/)\\s*+){0,100}+(?:\\{|\\[\\s*[\\[{\\]])");
  }

  /** Whether the text starts with a match, after any white space. */
  public boolean startsWith(String regex) {
    return Pattern.compile("[\\s\\ufeff]*+(?:" + regex + ")").matcher(text).lookingAt();
  }
}
