package dev.wayfield.formats;

import dev.wayfield.events.internal.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A map file that is being read, with the read options and the notes collected so far. */
final class Source {
  private static final int QUOTED_CHARS = 40;

  private final Path file;
  private final ReadOptions options;
  private final Set<String> notes;
  private final Map<String, Long> ignored;

  Source(Path file, ReadOptions options) {
    this(file, options, new LinkedHashSet<>(), new LinkedHashMap<>());
  }

  private Source(Path file, ReadOptions options, Set<String> notes, Map<String, Long> ignored) {
    this.file = file;
    this.options = options;
    this.notes = notes;
    this.ignored = ignored;
  }

  Path file() {
    return file;
  }

  ReadOptions options() {
    return options;
  }

  /** Another file of the same map, which shares its options and notes. */
  Source companion(Path other) {
    return new Source(other, options, notes, ignored);
  }

  /**
   * The file with this graph's nodes, or null. It is the one in the options, or else a sibling
   * file, gzipped or not, whose name is this file's with {@code regex} replaced.
   */
  @Nullable Source nodeFile(String regex, String replacement) {
    if (options.nodes() != null) {
      return companion(options.nodes());
    }
    String own = String.valueOf(file.getFileName()).replaceFirst("\\.gz$", "");
    String other = own.replaceFirst(regex, replacement);
    for (String name : List.of(other, other + ".gz")) {
      if (!other.equals(own) && Files.isRegularFile(file.resolveSibling(name))) {
        note("read the nodes from " + name);
        return companion(file.resolveSibling(name));
      }
    }
    return null;
  }

  void note(String note) {
    notes.add(note);
  }

  /** Counts one ignored item. {@code things} names its kind, in the plural. */
  void ignore(String things) {
    ignored.merge(things, 1L, Long::sum);
  }

  /** Counts a title or a similar line above the map's data. */
  void ignoreTitleLine() {
    ignore("lines of text above the map");
  }

  List<String> notes() {
    List<String> all = new ArrayList<>(notes);
    ignored.forEach((things, count) -> all.add("ignored " + things + ": " + Words.grouped(count)));
    return List.copyOf(all);
  }

  MapFormatException error(long line, String cause, String remedy) {
    return new MapFormatException(file, line, cause, remedy);
  }

  MapFormatException error(String cause, String remedy) {
    return error(MapFormatException.NO_LINE, cause, remedy);
  }

  /** Shortens and escapes text from the file, and quotes it for a message. */
  static String quote(String text) {
    return "'" + Words.text(StringUtils.abbreviate(text, QUOTED_CHARS)) + "'";
  }
}
