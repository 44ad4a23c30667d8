package dev.wayfield.cli.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wayfield.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompareCommandTest {
  @TempDir Path folder;

  /** Along the top is 4 steps and costs 28. The way round is 8 steps and costs 8. */
  private Path swamp;

  @BeforeEach
  void writeMap() throws IOException {
    swamp = Files.writeString(folder.resolve("swamp.txt"), ".999.\n.@@@.\n.....\n");
  }

  @Test
  void scoresEachAlgorithmOnTheRowsOfAScenario() throws IOException {
    Path scenario =
        Files.writeString(
            folder.resolve("swamp.scen"),
            """
            version 1
            0 swamp 5 3 0 0 4 0 8
            0 swamp 5 3 0 2 2 2 2
            0 swamp 5 3 0 0 1 1 0
            """);

    Cli.Result result = Cli.run("compare", swamp, scenario, "--json");

    Map<String, JsonNode> scores = scores(result);
    assertThat(scores)
        .containsKeys("dfs", "bfs", "bidirectional-bfs", "dijkstra", "greedy", "astar")
        .containsKeys("astar/manhattan", "astar/landmarks", "hubs", "human", "table")
        .doesNotContainKeys("jps", "polyanya");
    for (JsonNode score : scores.values()) {
      assertThat(score.get("queries").asInt()).isEqualTo(3);
      assertThat(score.get("solved").asInt()).isEqualTo(2);
      assertThat(score.get("meanMicros").asDouble()).isPositive();
    }
    assertThat(scores.get("table").get("optimal").asInt()).isEqualTo(2);
    assertThat(scores.get("bfs").get("optimal").asInt()).isEqualTo(1);
    assertThat(scores.get("bfs").get("worstRatio").asDouble()).isEqualTo(28 / 8.0);
    assertThat(scores.get("bfs").get("meanRatio").asDouble()).isEqualTo((28 / 8.0 + 1) / 2);
    assertThat(scores.get("astar").get("meanExpanded").asDouble()).isEqualTo((9 + 3) / 2.0);
    assertThat(result.err()).contains("1 of the 3 queries have no route", "A table ");
  }

  @ParameterizedTest
  @CsvSource({"rooms,jps", "town,astar", "plaza,polyanya"})
  void drawsTheSameRandomQueriesOnEveryKindOfMap(String kind, String exact) throws IOException {
    Path map = folder.resolve("map.json");
    Files.writeString(map, Cli.run("map", "generate", kind, "--size", 25, 25).out());
    Object[] command = {"compare", map, "--queries", 20, "--algorithms", exact, "--json"};

    JsonNode first = scores(Cli.run(command)).get(exact);
    JsonNode second = scores(Cli.run(command)).get(exact);

    assertThat(first.get("optimal").asInt()).isEqualTo(20);
    assertThat(first.get("exact").asBoolean()).isTrue();
    assertThat(first.get("meanRatio").asDouble()).isCloseTo(1, within(1e-6));
    assertThat(second.get("meanExpanded")).isEqualTo(first.get("meanExpanded"));
  }

  @Test
  void printsATableThatEndsWithAdvice() {
    List<String> lines = oneQuery("bfs,astar,table").out().lines().toList();

    assertThat(lines.get(0)).contains("optimal", "worst excess", "expanded", "set-up", "memory");
    assertThat(lines.get(1)).matches("bfs +1/1 +0.0% +250% +250% .*");
    assertThat(lines.get(lines.size() - 1)).startsWith("A table ");
  }

  @Test
  void printsCsv() {
    List<String> lines = oneQuery("bfs", "--csv").out().lines().toList();

    assertThat(lines).hasSize(2);
    assertThat(lines.get(0)).startsWith("algorithm,queries,solved,optimal,meanRatio,worstRatio,");
    assertThat(lines.get(1)).startsWith("bfs,1,1,0,3.500000,3.500000,").endsWith(",false,");
  }

  @Test
  void drawsAPanelForEachAlgorithm() throws IOException {
    Path two = folder.resolve("two.png");
    Path three = folder.resolve("three.png");
    oneQuery("bfs,table", "--png", two);
    oneQuery("bfs,astar,table", "--png", three);

    assertThat(2 * ImageIO.read(three.toFile()).getWidth())
        .isEqualTo(3 * ImageIO.read(two.toFile()).getWidth());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --algorithms jps    | on this map; choose from dfs, bfs
          --json --csv        | not both
          --from 0,0          | give both --from and --to
          --from 0,0 --to 1,1 | no route between these places
          --from 0,0 --to 9,9 | no route between these places
          --queries 0         | --queries takes a number from 1
          """)
  void refusesWhatMakesNoSense(String options, String message) {
    Cli.Result result =
        Cli.run(ArrayUtils.addAll(new Object[] {"compare", swamp}, (Object[]) options.split(" ")));

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(message);
  }

  @Test
  void refusesAMapWithNowhereToGo() throws IOException {
    Cli.Result result = Cli.run("compare", Files.writeString(swamp, ".@\n@.\n"));

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("no two places on this map with a route");
  }

  private Cli.Result oneQuery(String algorithms, Object... options) {
    Object[] command = {
      "compare", swamp, "--from", "0,0", "--to", "4,0", "--algorithms", algorithms
    };
    return Cli.run(ArrayUtils.addAll(command, options));
  }

  private static Map<String, JsonNode> scores(Cli.Result result) {
    assertThat(result.status()).as(result.err()).isZero();
    Map<String, JsonNode> scores = new LinkedHashMap<>();
    assertThat(result.out()).startsWith("[");
    result.json().forEach(score -> scores.put(score.get("algorithm").asText(), score));
    return scores;
  }

  @Test
  void doesNotDrawOverItsScenario() throws IOException {
    String rows = "0 swamp 5 3 0 0 4 0 8\n";
    Path scenario = Files.writeString(folder.resolve("swamp.scen"), rows);

    assertThat(Cli.run("compare", swamp, scenario, "--png", scenario).err())
        .contains("would overwrite");
    assertThat(scenario).hasContent(rows);
  }
}
