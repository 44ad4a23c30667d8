package dev.wayfield.cli.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.cli.Cli;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.engine.journal.Partitioning;
import dev.wayfield.engine.limits.Limit;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.streams.ServiceOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class LimitOptionsTest {
  private static final String MAP =
      "{\"type\":\"map-change\",\"map\":\"m\",\"define\":{\"grid\":{\"rows\":[\"....\"]}}}";

  @Test
  void planTakesLimits() {
    assertThat(Cli.runWithInput(MAP, "plan", "-", "--limit", "grid-cells=4").out())
        .contains("\"accepted\":true");
    assertThat(Cli.runWithInput(MAP, "plan", "-", "--limit", "via=1,grid-cells=3").out())
        .contains("the grid has 4 cells; the limit is 3 (--limit grid-cells)");
  }

  @Test
  void theServicesFlagsReachItsOptions() {
    var flags = new ServeOptions();
    new CommandLine(flags)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .parseArgs("--limit", "via=7, edits = 8", "--limit", "all-maps-bytes=8g");
    assertThat(flags.options().limits())
        .isEqualTo(Map.of("via", 7L, "edits", 8L, "all-maps-bytes", 8L << 30));
    assertThatThrownBy(() -> ServiceOptions.DEFAULTS.withLimit("via", -1))
        .hasMessageContaining("from 0 to 10000");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          grid-cell=5      | grid-cells
          via              | such as via=20
          via=5k           | not a whole number
          change-bytes=big | not a size
          name-length=1001 | from 1 to 1000
          """)
  void namesWhatIsWrongWithALimit(String setting, String cause) {
    Cli.Result result = Cli.runWithInput(MAP, "plan", "-", "--limit", setting);
    assertThat(result.status()).isEqualTo(ExitStatus.BAD_INPUT);
    assertThat(result.err()).contains(cause);
  }

  @Test
  void theManualHasEachLimitWithItsDefaultAndHighestValue() throws IOException {
    List<String> manual = Files.readAllLines(Path.of("docs/reference/limits.md"));
    for (Limit limit : Limit.values()) {
      List<String> rows =
          manual.stream().filter(line -> line.startsWith("| `" + limit.label() + "`")).toList();
      assertThat(rows).as(limit.label()).hasSize(1);
      String[] cells = rows.get(0).replace(",", "").split(" *\\| *", -1);
      assertThat(Stream.of(cells[2], cells[3]).map(new SizeConverter()::convert))
          .as(limit.label())
          .containsExactly(
              Limits.forHeap(Long.MAX_VALUE, Partitioning.SINGLE).get(limit),
              Limits.HIGHEST.get(limit));
    }
  }
}
