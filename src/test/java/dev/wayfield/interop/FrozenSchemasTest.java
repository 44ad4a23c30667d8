package dev.wayfield.interop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds {@code schemas/} to each release's copy, which {@code scripts/make-fixtures} makes. */
class FrozenSchemasTest {
  private static final Path CURRENT = Path.of("schemas");

  private static final String ORDER =
      """
      {"type": "record", "name": "Order", "fields": [
        {"name": "count", "type": "int"},
        {"name": "lines", "default": [], "type": {"type": "array", "items": ["null",
          {"type": "record", "name": "Line", "fields": [
            {"name": "note", "type": "string", "default": ""},
            {"name": "kind", "default": "BOX", "type":
              {"type": "enum", "name": "Kind", "symbols": ["BOX", "BAG", "OTHER"], "default": "OTHER"}}
          ]}]}}
      ]}""";

  @TempDir private Path released;
  @TempDir private Path changed;

  static List<Path> releases() throws IOException {
    try (Stream<Path> folders = Files.list(Path.of("src/test/resources/fixtures"))) {
      return folders.map(release -> release.resolve("schemas")).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("releases")
  void programsOfThatReleaseStillReadAndWriteEveryEvent(Path release) throws IOException {
    assertThat(release).isNotEmptyDirectory();
    assertThat(SchemaBreaks.between(release, CURRENT))
        .as("a released schema may only gain enum symbols, and fields with defaults")
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "name": "note" | "name": "remark"                     | Line lost the field note
          "BAG",         | ''                                   | Kind lost the symbol BAG
          "default": "BOX" | "default": "BAG"                   | Line.kind has another default
          , "default": "OTHER" | ''                             | Kind has another default
          "Line"         | "Row"                                | lost the type Line
          "int"          | "long"                               | cannot be read by the release
          "int"}         | "int"}, {"name": "x", "type": "int"} | cannot read the release's records
          """)
  void aBreakIsFound(String before, String after, String complaint) throws IOException {
    assertThat(breaksOf(ORDER.replace(before, after))).anyMatch(each -> each.contains(complaint));
  }

  @Test
  void aNewSymbolOrAFieldWithADefaultIsNoBreak() throws IOException {
    String grown =
        ORDER
            .replace("\"BAG\"", "\"BAG\", \"CRATE\"")
            .replace("\"int\"}", "\"int\"}, {\"name\": \"x\", \"type\": \"int\", \"default\": 0}");
    assertThat(breaksOf(grown)).isEmpty();
  }

  @Test
  void aRemovedFileIsABreak() throws IOException {
    PathUtils.copyDirectory(CURRENT, changed);
    Files.delete(changed.resolve("MapStatus.avsc"));
    assertThat(SchemaBreaks.between(CURRENT, changed)).containsExactly("MapStatus.avsc: is gone");
  }

  private List<String> breaksOf(String order) throws IOException {
    Files.writeString(released.resolve("Order.avsc"), ORDER);
    Files.writeString(changed.resolve("Order.avsc"), order);
    return SchemaBreaks.between(released, changed);
  }
}
