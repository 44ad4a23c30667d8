package dev.wayfield.formats;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** A file being read, with the options to read it by and the notes made on the way. */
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

  /** A file that this one names, relative to itself and perhaps with Windows' separators. */
  Source referenced(String name) {
    return companion(file.resolveSibling(name.replace('\\', '/').replace("\0", "")));
  }

  void note(String note) {
    notes.add(note);
  }

  /** Counts one more of a kind of thing that was left out, named in the plural. */
  void ignore(String things) {
    ignored.merge(things, 1L, Long::sum);
  }

  List<String> notes() {
    List<String> all = new ArrayList<>(notes);
    ignored.forEach((things, count) -> all.add("ignored " + things + ": " + grouped(count)));
    return List.copyOf(all);
  }

  MapFormatException error(long line, String cause, String remedy) {
    return new MapFormatException(file, line, cause, remedy);
  }

  MapFormatException error(String cause, String remedy) {
    return error(MapFormatException.NO_LINE, cause, remedy);
  }

  /** A piece of the file, made short and harmless enough for a message. */
  static String quote(String text) {
    return "'" + StringUtils.abbreviate(text, QUOTED_CHARS).replaceAll("\\p{Cc}", "?") + "'";
  }

  static String grouped(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }
}
