package dev.wayfield.cli.options;

import dev.wayfield.cli.support.Console;
import dev.wayfield.events.EventReader;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.formats.MapFile;
import dev.wayfield.formats.MapFiles;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.ReadOptions;
import dev.wayfield.formats.source.ReadOptionsParser;
import dev.wayfield.formats.text.TextFiles;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import org.apache.commons.io.input.ProxyInputStream;

/** Opens an events file, or stdin for {@code -}, and reads the map files that it names. */
public final class EventFiles {
  private EventFiles() {}

  public static EventReader open(Path file, Console console) {
    return open(file, console, () -> {}, bytes -> {});
  }

  /**
   * Opens the events, with callbacks for flushing and progress.
   *
   * @param beforeWaiting runs before a read that would block, so that answers can be flushed to a
   *     pipe
   * @param bytesRead receives the number of bytes read so far
   */
  public static EventReader open(
      Path file, Console console, Runnable beforeWaiting, LongConsumer bytesRead) {
    boolean stdin = file.toString().equals("-");
    try {
      InputStream in = stdin ? console.in() : new FileInputStream(file.toFile());
      return new EventReader(
          TextFiles.open(new WatchedInput(in, beforeWaiting, bytesRead)),
          stdin ? "stdin" : file.toString(),
          (name, options) ->
              readMap(
                  file.resolveSibling(name),
                  ReadOptionsParser.parse(options, file.resolveSibling("")),
                  console));
    } catch (IOException e) {
      throw MapFormatException.unreadable(file, e);
    }
  }

  private static MapDefinition readMap(Path file, ReadOptions options, Console console) {
    try {
      MapFile map = MapFiles.read(file, options);
      map.notes().forEach(note -> console.err().println(file + ": " + note));
      return map.definition();
    } catch (MapFormatException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  private static final class WatchedInput extends ProxyInputStream {
    private final Runnable beforeWaiting;
    private final LongConsumer bytesRead;
    private long total;

    WatchedInput(InputStream in, Runnable beforeWaiting, LongConsumer bytesRead) {
      super(in);
      this.beforeWaiting = beforeWaiting;
      this.bytesRead = bytesRead;
    }

    @Override
    protected void beforeRead(int wanted) throws IOException {
      if (in.available() == 0) {
        beforeWaiting.run();
      }
    }

    @Override
    protected void afterRead(int count) {
      total += Math.max(0, count);
      bytesRead.accept(total);
    }
  }
}
