package dev.wayfield.interop;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.kafka.common.utils.Utils;

/**
 * A local Maven repository that keeps Wayfield's artifacts to itself. For every other group it
 * links to the user's, so that nothing is fetched twice.
 */
final class ScratchRepository {
  private static final Path GROUP = Path.of("dev", "wayfield");

  private ScratchRepository() {}

  static Path create(Path folder) throws IOException {
    // Failsafe sets the property.
    String usual = Path.of(System.getProperty("user.home"), ".m2", "repository").toString();
    Path theirs = Path.of(System.getProperty("localRepository", usual));
    Path ours = folder;
    for (Path name : GROUP) {
      linkAllBut(name, theirs, Files.createDirectory(ours));
      theirs = theirs.resolve(name);
      ours = ours.resolve(name);
    }
    return folder;
  }

  private static void linkAllBut(Path name, Path theirs, Path ours) throws IOException {
    if (Files.isDirectory(theirs)) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(theirs)) {
        for (Path entry : entries) {
          if (!entry.endsWith(name)) {
            Files.createSymbolicLink(ours.resolve(entry.getFileName()), entry);
          }
        }
      }
    }
  }

  /** JUnit would clear the links away too, but with a warning for each. */
  static void delete(Path folder) throws IOException {
    Utils.delete(folder.toFile());
  }
}
