package dev.wayfield.formats.source;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Finds the other files of a map, such as its image or its tilesets. A reader opens no others. */
public interface FileLocator {
  /** Takes a path as relative to the file that holds it. */
  FileLocator RELATIVE =
      new FileLocator() {
        @Override
        public Path locate(Path referrer, String path) {
          return referrer.resolveSibling(path);
        }

        @Override
        public List<Path> filesIn(Path folder) {
          try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(Files::isRegularFile).toList();
          } catch (IOException | UncheckedIOException e) {
            return List.of();
          }
        }
      };

  /**
   * The file that {@code referrer} means by a path. It need not exist.
   *
   * @throws InvalidPathException if the text is no path
   */
  Path locate(Path referrer, String path);

  /** The files in a folder. There are none if it may not be read. */
  List<Path> filesIn(Path folder);
}
