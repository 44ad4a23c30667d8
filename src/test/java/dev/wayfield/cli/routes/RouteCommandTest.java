package dev.wayfield.cli.routes;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wayfield.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouteCommandTest {
  @TempDir static Path folder;
  private static Path floor;

  @BeforeAll
  static void writeMap() throws IOException {
    floor = Files.writeString(folder.resolve("floor.txt"), "....@.\n.@@.@.\n....@.\n");
  }

  @Test
  void takesTheLinksOfAFileOfChanges() throws IOException {
    Path changes =
        Files.writeString(
            folder.resolve("links.jsonl"),
            """
            {"type":"map-change","map":"any","edits":[{"op":"LINK","name":"hatch","from":{"x":3,"y":0},"to":{"x":5,"y":0},"cost":4,"ttlMs":1}]}
            """);
    assertThat(route("--from 0,0 --to 5,2 --changes " + changes).out())
        .contains("cost 9", "(0,0) > (3,0) > (5,0) by 'hatch' > (5,2)");

    Files.writeString(changes, "{\"type\":\"request\",\"agent\":\"a\"}");
    assertThat(route("--from 0,0 --to 5,2 --changes " + changes).status()).isEqualTo(2);

    Files.writeString(
        changes,
        """
        {"type":"map-change","map":"m","id":"x","part":{"index":0,"count":2,"bytes":"AA=="}}""");
    assertThat(route("--from 0,0 --to 5,2 --changes " + changes).err())
        .contains("--changes takes only map changes with edits");
  }

  @Test
  void showsTheCostAndTheTurns() {
    assertThat(route("--from 0,0 --to 3,0 --avoid 2,0").out())
        .isEqualTo(
            "OK: cost 7, the cheapest, length 7, 8 places, by search\nroute: (0,0) > (0,2) > (3,2) > (3,0)\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --from 0,0 --to 3,0 --algorithm table                   | 0 | OK            | 3
          --from 0,0 --to 3,0 --algorithm astar --heuristic zero  | 0 | OK            | 3
          --from -1,0 --to 3,0                                    | 1 | OFF_MAP       |
          --from -1,0 --to 3,0 --snap 2                           | 0 | OK            | 3
          --from 0,0 --to 3,0 --via 0,2 --via 3,2                 | 0 | OK            | 7
          --from 0,0 --to 3,0 --avoid 2,0,2,2                     | 1 | UNREACHABLE   |
          --from 0,0 --to 3,0 --avoid {"places":[{"x":1,"y":0}]}  | 0 | OK            | 7
          --from 0,0 --to 5,0 --partial                           | 1 | UNREACHABLE   | 3
          --from 0,0 --to 3,0 --radius 0.8                        | 1 | BLOCKED_START |
          --from 0,0 --to 3,0 --arrive-within 3                   | 0 | ARRIVED       | 0
          --from 0,0 --to 3,0 --radius -1                         | 2 | INVALID       |
          """)
  void eachOptionReachesThePlanner(String options, int exit, String status, Double cost) {
    var result = route(options + " --json");
    JsonNode answer = result.json().get(0);
    assertThat(result.status()).isEqualTo(exit);
    assertThat(answer.get("status").asText()).isEqualTo(status);
    assertThat(answer.get("cost").isNull() ? null : answer.get("cost").asDouble()).isEqualTo(cost);
  }

  @Test
  void smoothsAndLooksAhead() {
    assertThat(route("--from 0,0 --to 3,0 --smooth --json").json().get(0).get("path")).hasSize(2);
    assertThat(route("--from 0,0 --to 3,0 --lookahead 2").out()).contains("ahead: (1,0) (2,0)\n");
  }

  @Test
  void aNodesIdWinsOverCoordinates() throws IOException {
    Path graph =
        Files.writeString(
            folder.resolve("roads.json"),
            """
            {"graph":{"nodes":[{"id":"@home","x":1,"y":2},{"id":"1,2","x":4,"y":6}],
                      "edges":[{"from":"@home","to":"1,2"}]}}
            """);
    assertThat(Cli.run("route", graph, "--from", "@home", "--to", "1,2").out())
        .contains("cost 5,", "@home > 1,2");
    assertThat(route("--from home --to 1,2").err()).contains("a place on this map is X,Y");
  }

  @Test
  void writesAPictureAndGeoJson() throws IOException {
    Path png = folder.resolve("route.png");
    Path geoJson = folder.resolve("route.geojson");
    Cli.run("route", floor, "--from", "0,0", "--to", "3,0", "--png", png, "--geojson", geoJson);
    assertThat(ImageIO.read(png.toFile()).getWidth()).as("48 pixels a cell").isGreaterThan(6 * 48);
    assertThat(new ObjectMapper().readTree(geoJson.toFile()).findValue("coordinates")).hasSize(4);
  }

  private static Cli.Result route(String options) {
    return Cli.run(
        Stream.concat(Stream.of("route", floor), Stream.of(options.split(" ", -1))).toArray());
  }

  @Test
  void routesAProfileOfTheFileAndGivesItsTime() throws IOException {
    Path roads =
        Files.writeString(
            folder.resolve("roads.json"),
            """
            {"profiles":[{"name":"car"},{"name":"bike","speed":4}],"graph":{
            "nodes":[{"id":"a","x":0,"y":0},{"id":"b","x":300,"y":400},{"id":"c","x":600,"y":0}],
            "edges":[{"from":"a","to":"c","speed":5,"only":["bike"]},
            {"from":"a","to":"b","speed":20},{"from":"b","to":"c","speed":20}]}}""");
    Function<String, Cli.Result> route =
        flags ->
            Cli.run(
                Stream.concat(
                        Stream.of("route", roads, "--from", "a", "--to", "c"),
                        Stream.of(flags.split(" ")))
                    .toArray());

    assertThat(route.apply("--profile bike").out())
        .contains("cost 600, the cheapest, length 600, 150 s");
    assertThat(route.apply("--profile car --fastest").out())
        .contains("cost 50, the fastest, length 1000, 50 s");
    assertThat(route.apply("--profile car").err()).isEmpty();
    assertThat(route.apply("--profile bike --speed 40 --fastest").out())
        .contains("length 1000, 50 s");
    assertThat(route.apply("--speed 10").out()).contains("length 1000, 100 s");
    assertThat(route.apply("--profile cart --speed 1").err()).contains("no profile 'cart'");
  }
}
