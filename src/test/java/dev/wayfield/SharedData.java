package dev.wayfield;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The public sample maps, which are not part of the repository. They are in the folder that {@code
 * WAYFIELD_SAMPLE_DATA} names, or else in {@code ../shared/data}.
 */
public final class SharedData {
  private static final String VARIABLE = "WAYFIELD_SAMPLE_DATA";
  private static final String CHOSEN = System.getenv().getOrDefault(VARIABLE, "");
  private static final Path ROOT = Path.of(CHOSEN.isEmpty() ? "../shared/data" : CHOSEN);

  private SharedData() {}

  /** Throws if the variable names no folder, so that a typing error cannot skip tests unnoticed. */
  public static boolean isPresent() {
    boolean present = Files.isDirectory(ROOT);
    if (!present && !CHOSEN.isEmpty()) {
      throw new IllegalStateException(VARIABLE + " is " + CHOSEN + ", which is not a folder");
    }
    return present;
  }

  /** A file or folder such as {@code movingai/arena.map}. Skips the test if the data is absent. */
  public static Path path(String name) {
    assumeTrue(isPresent(), "the sample maps are not in " + ROOT + "; set " + VARIABLE);
    return ROOT.resolve(name);
  }
}
