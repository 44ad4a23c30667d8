package dev.wayfield.cli.routes;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wayfield.SharedData;
import dev.wayfield.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScenCommandTest {
  private static final int SAMPLE_ROWS = 12;

  @TempDir Path folder;

  @Test
  void countsEachKindOfMissAndNamesTheFirst() throws IOException {
    Path map = Files.writeString(folder.resolve("floor.txt"), "....@.\n.@@.@.\n");
    Path rows =
        Files.writeString(
            folder.resolve("floor.scen"),
            """
            version 1
            0 floor 6 2 0 0 3 0 3.004
            0 floor 6 2 0 0 3 0 2
            0 floor 6 2 0 0 3 0 3.006
            0 floor 6 2 0 0 1 1 1.41
            0 floor 6 2 0 0 5 0 5
            """);
    var result = Cli.run("scen", map, rows);
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out())
        .contains(
            "5 queries: 1 optimal, 1 blocked, 1 longer, 1 shorter, 1 unreachable",
            "worst 1.5000",
            "first longer: line 3, (0,0) to (3,0): cost 3, published 2");
    assertThat(Cli.run("scen", map, rows, "--algorithm", "astra").status()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "32room_000",
        "AR0011SR",
        "Aftershock",
        "Berlin_0_256",
        "arena",
        "brc202d",
        "den520d",
        "lak303d",
        "maze512-8-0",
        "orz900d",
        "random512-25-0",
        "warehouse-20-40-10-2-2"
      })
  void aSampleMatchesThePublishedLengths(String name) throws IOException {
    Path map = SharedData.path("movingai/" + name + ".map");
    Path rows = sample("movingai/" + name + ".map.scen");
    for (String algorithm : List.of("auto", "table", "astar")) {
      var result = Cli.run("scen", map, rows, "--algorithm", algorithm, "--json");
      assertThat(result.json().get(0).get("optimal").asInt()).as(algorithm).isEqualTo(SAMPLE_ROWS);
      assertThat(result.status()).isZero();
    }
  }

  @Test
  void battlegroundsScenarioDoesNotFitItsMap() {
    var result =
        Cli.run(
            "scen",
            SharedData.path("movingai/battleground.map"),
            SharedData.path("movingai/battleground.map.scen"));
    assertThat(result.out()).contains("1,237 queries: 1,167 optimal, 15 blocked, 55 longer\n");
    assertThat(result.status()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"scene_mp_2p_01.mesh, scene_mp_2p_01.mesh.scen", "arena.mesh, arena.octile.scen"})
  void aMeshPassesOnExactLengthsOrOnAGridsUpperBounds(String mesh, String rows) throws IOException {
    var result =
        Cli.run(
            "scen",
            SharedData.path("meshes/" + mesh),
            sample("meshes/" + rows),
            "--algorithm",
            "polyanya",
            "--json");
    JsonNode tally = result.json().get(0);
    assertThat(tally.get("optimal").asInt() + tally.get("shorter").asInt()).isEqualTo(SAMPLE_ROWS);
    assertThat(result.status()).isZero();
  }

  /** Rows from all of a file, which runs from short routes to long ones. */
  private Path sample(String scenario) throws IOException {
    List<String> rows =
        Files.readAllLines(SharedData.path(scenario)).stream()
            .skip(1)
            .filter(row -> !row.isBlank())
            .toList();
    return Files.write(
        folder.resolve("sample.scen"),
        IntStream.rangeClosed(1, SAMPLE_ROWS)
            .mapToObj(i -> rows.get(i * rows.size() / SAMPLE_ROWS - 1))
            .toList());
  }
}
