package dev.wayfield.kafka.registry;

import java.io.IOException;
import java.io.StreamTokenizer;
import java.io.StringReader;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.config.ConfigException;

/**
 * Reads a {@code sasl.jaas.config}. Kafka's own parser is internal, and its errors quote the
 * password.
 */
public final class JaasLine {
  private static final Set<String> CONTROL_FLAGS =
      Set.of("required", "requisite", "sufficient", "optional");

  private JaasLine() {}

  /**
   * The options of the line's login module.
   *
   * @throws ConfigException if it is malformed; the message repeats none of it
   */
  public static Map<String, String> options(String setting, String line) {
    try {
      return parse(line);
    } catch (IOException malformed) {
      throw new ConfigException(
          setting
              + " is malformed; write it on one line, as <login module> required username=\"...\" password=\"...\";");
    }
  }

  /** The syntax is that of one entry in a JAAS file, without the braces. */
  private static Map<String, String> parse(String line) throws IOException {
    var tokens = new StreamTokenizer(new StringReader(line));
    tokens.slashSlashComments(true);
    tokens.slashStarComments(true);
    "-_$".chars().forEach(sign -> tokens.wordChars(sign, sign));
    nextText(tokens);
    expect(CONTROL_FLAGS.contains(nextText(tokens).toLowerCase(Locale.ROOT)));
    Map<String, String> options = new HashMap<>();
    while (tokens.nextToken() != ';') {
      tokens.pushBack();
      String name = nextText(tokens);
      expect(tokens.nextToken() == '=');
      options.put(name, nextText(tokens));
    }
    expect(tokens.nextToken() == StreamTokenizer.TT_EOF);
    return options;
  }

  private static String nextText(StreamTokenizer tokens) throws IOException {
    expect(tokens.nextToken() != StreamTokenizer.TT_EOF && tokens.sval != null);
    return tokens.sval;
  }

  private static void expect(boolean condition) throws IOException {
    if (!condition) {
      throw new IOException("malformed JAAS entry");
    }
  }
}
