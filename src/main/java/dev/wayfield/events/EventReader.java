package dev.wayfield.events;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads events from JSON Lines, one at a time. Blank lines are skipped. */
public final class EventReader implements Closeable {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  /** Unicode's replacement character. It is refused, since it can make two names equal. */
  private static final char UNDECODABLE = '\uFFFD';

  private final BufferedReader lines;
  private final String source;
  private final @Nullable MapFileReader mapFiles;
  private long lineNumber;

  /** A reader that refuses {@code file} in a map change. Errors call the text {@code source}. */
  public EventReader(Reader text, String source) {
    this(text, source, (MapFileReader) null);
  }

  /**
   * A reader that gets the map behind a change's {@code file} by name, and refuses {@code options}.
   */
  public EventReader(Reader text, String source, Function<String, MapDefinition> mapFiles) {
    this(
        text,
        source,
        (file, options) -> {
          if (!options.isEmpty()) {
            throw new IllegalArgumentException("a file takes no options here");
          }
          return mapFiles.apply(file);
        });
  }

  /** A reader that gets that map from {@code mapFiles}, with the change's {@code options}. */
  public EventReader(Reader text, String source, @Nullable MapFileReader mapFiles) {
    this.lines = new BufferedReader(text);
    this.source = source;
    this.mapFiles = mapFiles;
  }

  /**
   * The next event, or null at the end.
   *
   * @throws EventFormatException with source, line and cause; the next call reads on after it
   */
  public @Nullable EventRecord next() throws IOException {
    return next(null);
  }

  /**
   * As {@link #next()}, but gives each sync line before that event to {@code onSync}. Without a
   * listener, such a line is an error.
   */
  public @Nullable EventRecord next(@Nullable Consumer<SyncLine> onSync) throws IOException {
    for (String line = nextLine(); line != null; line = nextLine()) {
      if (!line.isBlank()) {
        try {
          SyncLine sync = onSync == null ? null : EventJson.readSync(line);
          if (onSync == null || sync == null) {
            return EventJson.read(line, null, mapFiles);
          }
          onSync.accept(sync);
        } catch (IllegalArgumentException e) {
          throw new EventFormatException(location() + ": " + e.getMessage(), e);
        }
      }
    }
    return null;
  }

  /** Where the last event stood, such as {@code run.jsonl:17}. */
  public String location() {
    return source + ":" + lineNumber;
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }

  private @Nullable String nextLine() throws IOException {
    lineNumber++;
    String line = lines.readLine();
    if (line != null && line.indexOf(UNDECODABLE) >= 0) {
      throw new EventFormatException(location() + ": the text is not UTF-8; save it as that", null);
    }
    // Concatenated files may have a byte-order mark at the start of any line.
    return line != null && line.startsWith(BYTE_ORDER_MARK) ? line.substring(1) : line;
  }
}
