package dev.wayfield.formats.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadOptionsParserTest {
  private static final Path FOLDER = Path.of("maps");

  @Test
  void aChangesOptionsAreNamedAsTheFlagsAre() {
    ReadOptions options =
        ReadOptionsParser.parse(
            Map.of("wall-layer", "Rocks", "unknown-open", "true", "one-way", "false"), FOLDER);
    assertThat(options.wallLayer()).isEqualTo("Rocks");
    assertThat(options.unknownOpen()).isTrue();
    assertThat(options.oneWay()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      wallLayer  | Rocks | options has no 'wallLayer'; choose from map-format,
      moves      | six   | --moves is 'six'
      wall-value | many  | 'many'
      """)
  void aWrongOptionIsRefused(String name, String value, String message) {
    assertThatThrownBy(() -> ReadOptionsParser.parse(Map.of(name, value), FOLDER))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }
}
