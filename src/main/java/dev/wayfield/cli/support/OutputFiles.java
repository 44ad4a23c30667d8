package dev.wayfield.cli.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Checks that an output file can be written and is not an input, before any long work starts. */
public final class OutputFiles {
  private OutputFiles() {}

  /**
   * Throws unless the output is a file in an existing folder, and differs from every input.
   *
   * @param output null if the option is not given
   * @param inputs the files that the command reads; null for an option that is not given
   */
  public static void check(String option, @Nullable Path output, @Nullable Path... inputs)
      throws IOException {
    if (output == null) {
      return;
    }
    Path folder = output.toAbsolutePath().getParent();
    if (Files.isDirectory(output) || folder == null || !Files.isDirectory(folder)) {
      throw CommandException.badInput(
          option + " is " + output + "; name a file in a folder that exists");
    }
    for (Path input : inputs) {
      if (input != null
          && Files.exists(output)
          && Files.exists(input)
          && Files.isSameFile(output, input)) {
        throw CommandException.badInput(
            option + " would overwrite " + input + "; name another file");
      }
    }
  }
}
