package dev.wayfield.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The manual installs the library with {@code -DskipTests}, which must start no test. */
class SkipTestsIT {
  @ParameterizedTest
  @CsvSource({"-DskipTests, 2", "-DskipITs, 1", "-Dquick, 0"})
  void aFlagSkipsJustItsKindsOfTest(String flag, int kindsSkipped, @TempDir Path folder)
      throws Exception {
    Files.copy(Path.of("pom.xml"), folder.resolve("pom.xml"));

    List<String> log =
        Program.run(
            Program.command(
                    "mvn", "--batch-mode", flag, "surefire:test", "failsafe:integration-test")
                .directory(folder.toFile()));

    assertThat(log).filteredOn(line -> line.contains("Tests are skipped")).hasSize(kindsSkipped);
  }
}
