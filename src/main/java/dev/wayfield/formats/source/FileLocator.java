package dev.wayfield.formats.source;

import java.nio.file.Path;

/** Finds the other files of a map, such as its image or its tilesets. A reader opens no others. */
public interface FileLocator {
  /** Takes a path as relative to the file that holds it. */
  FileLocator RELATIVE = Path::resolveSibling;

  /**
   * The file that {@code referrer} means by a path. It need not exist.
   *
   * @throws InvalidPathException if the text is no path
   */
  Path locate(Path referrer, String path);
}
