package dev.wayfield.formats.source;

import dev.wayfield.events.internal.Descriptions;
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
public final class MapSource {
  private static final int QUOTED_CHARS = 40;

  private final Path file;
  private final ReadOptions options;
  private final Set<String> notes;
  private final Map<String, Long> ignored;

  public MapSource(Path file, ReadOptions options) {
    this(file, options, new LinkedHashSet<>(), new LinkedHashMap<>());
  }

  private MapSource(Path file, ReadOptions options, Set<String> notes, Map<String, Long> ignored) {
    this.file = file;
    this.options = options;
    this.notes = notes;
    this.ignored = ignored;
  }

  public Path file() {
    return file;
  }

  public ReadOptions options() {
    return options;
  }

  /** The file that this one names by a path. It shares this one's options and notes. */
  public MapSource companion(String path) {
    return companion(options.locator().locate(file, path));
  }

  /** The files of a folder whose names have this ending, in order. */
  public List<MapSource> companionsIn(Path folder, String ending) {
    return options.locator().filesIn(folder).stream()
        .filter(other -> other.toString().endsWith(ending))
        .sorted()
        .map(this::companion)
        .toList();
  }

  private MapSource companion(Path other) {
    return new MapSource(other, options, notes, ignored);
  }

  /**
   * The file with this graph's nodes, or null. It is the one in the options, or else a sibling
   * file, compressed or not, whose name is this file's with {@code regex} replaced.
   */
  public @Nullable MapSource nodeFile(String regex, String replacement) {
    if (options.nodes() != null) {
      return companion(options.nodes());
    }
    String own = String.valueOf(file.getFileName()).replaceFirst("\\.(gz|bz2)$", "");
    String other = own.replaceFirst(regex, replacement);
    for (String name : List.of(other, other + ".gz", other + ".bz2")) {
      if (!other.equals(own) && Files.isRegularFile(file.resolveSibling(name))) {
        note("read the nodes from " + name);
        return companion(file.resolveSibling(name));
      }
    }
    return null;
  }

  /** A map is read more than once, and a pipe that nobody writes to would block for ever. */
  public void checkNotPipe() {
    if (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file)) {
      throw error("a map cannot be read from a pipe or a device", "save it to a file");
    }
  }

  public void note(String note) {
    notes.add(note);
  }

  /** Counts one ignored item. {@code things} names its kind, in the plural. */
  public void ignore(String things) {
    ignored.merge(things, 1L, Long::sum);
  }

  /** Counts a title or a similar line above the map's data. */
  public void ignoreTitleLine() {
    ignore("lines of text above the data");
  }

  public List<String> notes() {
    List<String> all = new ArrayList<>(notes);
    ignored.forEach(
        (things, count) -> all.add("ignored " + things + ": " + Descriptions.grouped(count)));
    return List.copyOf(all);
  }

  public MapFormatException error(long line, String cause, String remedy) {
    return new MapFormatException(file, line, cause, remedy);
  }

  public MapFormatException error(String cause, String remedy) {
    return error(MapFormatException.NO_LINE, cause, remedy);
  }

  /** Shortens and escapes text from the file, and quotes it for a message. */
  public static String quote(String text) {
    return "'" + Descriptions.text(StringUtils.abbreviate(text, QUOTED_CHARS)) + "'";
  }

  /** Refuses a name with bytes that could not be decoded, since two such names could become one. */
  public void checkDecoded(long line, @Nullable String name) {
    if (name != null && name.indexOf('\ufffd') >= 0) {
      throw error(line, "the name " + quote(name) + " is not UTF-8", "save the file as UTF-8");
    }
  }
}
