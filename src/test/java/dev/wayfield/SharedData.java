package dev.wayfield;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** The public sample maps, which lie beside the repository and are not part of it. */
public final class SharedData {
  private static final Path ROOT = Path.of("..", "shared", "data");

  private SharedData() {}

  public static boolean isPresent() {
    return Files.isDirectory(ROOT);
  }

  /** A file or folder such as {@code movingai/arena.map}. Skips the test if the data is absent. */
  public static Path path(String name) {
    assumeTrue(isPresent(), "the sample maps are not in " + ROOT);
    return ROOT.resolve(name);
  }
}
