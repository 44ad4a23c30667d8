package dev.wayfield.cli.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.formats.source.ReadOptions;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MapOptionsTest {
  private static final Path FOLDER = Path.of("maps");

  @Test
  void aChangesOptionsAreNamedAsTheFlagsAre() {
    ReadOptions options =
        MapOptions.parse(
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
    assertThatThrownBy(() -> MapOptions.parse(Map.of(name, value), FOLDER))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }
}
