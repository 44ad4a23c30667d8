package dev.wayfield;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each file that shows the release's number has that of the pom. */
class VersionTest {
  @ParameterizedTest
  @CsvSource({
    "CHANGELOG.md, '## '",
    "docs/getting-started.md, dev.wayfield:wayfield:",
    "docs/reference/local.md, dev.wayfield:wayfield:",
    "examples/game/pom.xml, <version>",
    "examples/java/pom.xml, <version>",
    "src/main/resources/dev/wayfield/tools/web/api/openapi.yaml, 'version: '"
  })
  void aFileShowsThisVersion(Path file, String before) throws IOException {
    String version =
        StringUtils.substringBetween(
            Files.readString(Path.of("pom.xml")), "<version>", "</version>");

    assertThat(file).content(UTF_8).contains(before + version);
  }
}
