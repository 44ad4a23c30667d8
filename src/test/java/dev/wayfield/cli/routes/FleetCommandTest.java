package dev.wayfield.cli.routes;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wayfield.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FleetCommandTest {
  private static final String HALL = "type octile\nheight 3\nwidth 5\nmap\nE...S\n.@.T.\n.....\n";

  @TempDir Path folder;

  @Test
  void aLoneAgentTakesShortestRoutesAndScoresAgainOnlyAfterAStep() throws IOException {
    // Six steps to the far corner, one on the spot, and six back.
    JsonNode figures = run("1\n0\n", "3\n14\n14\n0\n", "--steps", 13, "--json").json().get(0);
    assertThat(figures.get("tasks").asInt()).isEqualTo(3);
    assertThat(figures.get("longestTask").asInt()).isEqualTo(6);
    assertThat(figures.fieldNames())
        .toIterable()
        .containsExactly("tasks", "steps", "agents", "longestTask", "meanMillis", "worstMillis");
  }

  @Test
  void theTraceBearsOutTheCountAndIsTheSameEachTime() throws IOException {
    int[] tasks = {14, 0, 10, 4, 7, 2, 12};
    String listed = "7\n14\n0\n10\n4\n7\n2\n12\n";
    Path trace = folder.resolve("trace");
    var result = run("3\n0\n14\n4\n", listed, "--steps", 200, "--json", "--trace", trace);
    List<String> lines = Files.readAllLines(trace);
    assertThat(lines).hasSize(201).startsWith("0 14 4");
    int[] done = new int[3];
    for (String line : lines.subList(1, 201)) {
      String[] cells = line.split(" ", -1);
      assertThat(cells).doesNotHaveDuplicates().doesNotContain("6", "8");
      for (int k = 0; k < 3; k++) {
        done[k] += Integer.parseInt(cells[k]) == tasks[(done[k] * 3 + k) % 7] ? 1 : 0;
      }
    }
    assertThat(Arrays.stream(done).min().orElseThrow()).isGreaterThan(30);
    assertThat(result.json().get(0).get("tasks").asInt()).isEqualTo(Arrays.stream(done).sum());

    run("3\n0\n14\n4\n", listed, "--steps", 200, "--trace", trace);
    assertThat(Files.readAllLines(trace)).isEqualTo(lines);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''      | agents: the file is empty
          0       | agents:1: the count is 0
          2/0     | agents: the file ends after 1 cells, but the count says 2
          1/0/1   | agents:3: there are more cells than the 1
          2/3/3   | agents:3: another agent starts on cell 3
          1/15    | agents:2: cell 15 is off the map, whose cells are 0 to 14
          1/-1    | agents:2: cell -1 is off the map
          1/8     | agents:2: cell 8, in row 1 and column 3, is a wall
          1/1.5   | which is not whole
          1/north | which is not a number
          1/2 1   | agents:2: the line has 2 values
          """)
  void refusesABadFile(String lines, String message) throws IOException {
    var result = run(lines.replace('/', '\n'), "1\n0\n", "--steps", 1);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(message);
  }

  @Test
  void refusesBadOptions() throws IOException {
    assertThat(run("1\n0\n", "1\n1\n", "--steps", 0).err()).contains("--steps");
    assertThat(run("1\n0\n", "1\n1\n", "--steps", 1, "--trace", folder.resolve("tasks")).err())
        .contains("would overwrite");
  }

  private Cli.Result run(String agents, String tasks, Object... flags) throws IOException {
    Stream<Object> files =
        Stream.of(
            "fleet",
            Files.writeString(folder.resolve("hall.map"), HALL),
            "--agents",
            Files.writeString(folder.resolve("agents"), agents),
            "--tasks",
            Files.writeString(folder.resolve("tasks"), tasks));
    return Cli.run(Stream.concat(files, Stream.of(flags)).toArray());
  }
}
