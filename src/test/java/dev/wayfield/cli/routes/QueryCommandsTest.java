package dev.wayfield.cli.routes;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wayfield.cli.Cli;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryCommandsTest {
  @TempDir Path folder;
  private Path floor;

  @BeforeEach
  void writeMap() throws IOException {
    floor = write("floor.txt", "....@.\n.@@.@.\n....@.\n");
  }

  @Test
  void aMatrixIsCsvWithTheNamesOfItsPlaces() throws IOException {
    Path robots = write("robots.csv", "name;x;y;battery\nr1;0;0;80\nr2;1;1;20\n");
    Path goal =
        write(
            "goal.jsonl",
            """
        {"type":"map-change","map":"any","edits":[{"op":"GOAL","name":"dock","area":{"places":[{"x":0,"y":2}]}}]}
        """);

    assertThat(
            Cli.run(
                "matrix",
                floor,
                "--sources",
                robots,
                "--to",
                "3,0",
                "--to",
                "5,0",
                "--goal",
                "dock",
                "--changes",
                goal))
        .isEqualTo(
            new Cli.Result(
                0,
                "from,\"3,0\",\"5,0\",dock\nr1,3,,2\nr2,,,\n",
                "wayfield: sources[1], (1, 1), is in a wall\n"));
  }

  @Test
  void withNoTargetsAMatrixIsBetweenItsSources() {
    var result =
        Cli.run(
            "matrix", floor, "--from", "0,0", "--from", "3,0", "--speed", 2, "--fastest", "--json");

    assertThat(result.json().get(0).get("costs")).hasToString("[[0,1.5],[1.5,0]]");
  }

  @Test
  void aMatrixMayHaveMoreEntriesThanOneAnswer() throws IOException {
    Path places = write("places.csv", "x,y\n" + "0,0\n".repeat(399) + "1,1\n");
    var result = Cli.run("matrix", floor, "--sources", places);

    assertThat(result.out().lines()).hasSize(401);
    assertThat(result.err())
        .isEqualTo(
            "wayfield: targets[399], (1, 1), is in a wall; sources[399], (1, 1), is in a wall\n");
  }

  @Test
  void aMatrixOnAGraphIsDrawnAndWrittenAsLines() throws IOException {
    Path roads =
        write(
            "roads.json",
            """
        {"graph":{"nodes":[{"id":"a","x":0,"y":0},{"id":"b","x":30,"y":40}],"edges":[{"from":"a","to":"b","oneWay":true}]}}""");
    Path lines = folder.resolve("lines.geojson");
    Cli.run(
        "matrix",
        roads,
        "--sources",
        write("both.csv", "node\na\nb\n"),
        "--to",
        "a",
        "--to",
        "15,20",
        "--geojson",
        lines,
        "--png",
        folder.resolve("m.png"));

    assertThat(new ObjectMapper().readTree(lines.toFile()).get("features")).hasSize(2);
    assertThat(Files.readString(lines))
        .contains("{\"from\":\"a\",\"to\":\"15,20\",\"cost\":25.0}", "[[0.0,0.0],[15.0,20.0]]");
    assertThat(ImageIO.read(folder.resolve("m.png").toFile()).getHeight()).isGreaterThan(100);
  }

  @Test
  void aReachIsCountedAndOutlinedWithItsHoles() throws IOException {
    Path outlines = folder.resolve("reach.geojson");

    assertThat(Cli.run("reach", floor, "--from", "0,0", "--within", 9, "--geojson", outlines).out())
        .isEqualTo("10 cells within 9\n");
    JsonNode feature = new ObjectMapper().readTree(outlines.toFile()).get("features").get(0);
    assertThat(feature.at("/properties/count").asInt()).isEqualTo(10);
    assertThat(feature.at("/geometry/coordinates/0"))
        .extracting(JsonNode::size)
        .containsExactly(5, 5);
    assertThat(Cli.run("reach", floor, "--from", "0,0", "--within", 9, "--csv").out().lines())
        .hasSize(9)
        .contains("ring,hole,x,y,z,floor", "0,false,4.0,3.0,,", "1,true,3.0,2.0,,");
  }

  @Test
  void aPictureTintsJustTheReach() throws IOException {
    Path png = folder.resolve("reach.png");
    Cli.run("reach", floor, "--from", "0,0", "--within", 1, "--png", png);
    BufferedImage picture = ImageIO.read(png.toFile());

    // A cell has 48 pixels, after a margin of 8.
    IntUnaryOperator colourOfColumn = column -> picture.getRGB(8 + 48 * column + 24, 32);
    assertThat(colourOfColumn.applyAsInt(1)).isNotEqualTo(colourOfColumn.applyAsInt(2));
    assertThat(colourOfColumn.applyAsInt(2)).isEqualTo(colourOfColumn.applyAsInt(3));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      matrix --from 0,0 --to 5,0            | 1 |
      reach --from 1,1 --within 5           | 1 | is in a wall
      matrix --to 5,0                       | 2 | give the sources
      matrix --from 0,0 --fastest           | 2 | fastest needs a speed
      matrix --from dock                    | 2 | a place on this map is X,Y
      matrix --sources nowhere.csv          | 2 | nowhere.csv
      reach --from 0,0 --within -1          | 2 | within is -1.0
      reach --from 0,0 --within 1 --csv --json | 2 | only one of
      """)
  void theStatusTellsNoResultFromBadInput(String line, int status, String error) {
    List<Object> arguments = new ArrayList<>(List.of(line.split(" ")));
    arguments.add(1, floor);
    var result = Cli.run(arguments.toArray());

    assertThat(result.status()).isEqualTo(status);
    assertThat(result.err()).contains(requireNonNullElse(error, ""));
  }

  @Test
  void aFileOfPlacesWithNoHeaderIsRefused() throws IOException {
    assertThat(Cli.run("matrix", floor, "--sources", write("bare.csv", "0,0\n3,0\n")).err())
        .contains("bare.csv", "name,x,y");
  }

  @Test
  void theDecimalMarkAlsoHoldsForPlaces() throws IOException {
    Path places = write("places.csv", "name;x;y\nr1;3,000;0\n");

    assertThat(Cli.run("matrix", floor, "--sources", places).err()).contains("--decimal-mark");
    assertThat(
            Cli.run("matrix", floor, "--sources", places, "--to", "0,0", "--decimal-mark", "comma")
                .out())
        .endsWith("r1,3\n");
  }

  @Test
  void namesThatLookLikeFormulasStayText() throws IOException {
    Path places = write("places.csv", "name,x,y\n=1+2,0,0\n-1,1,0\n,-2,0\n");

    assertThat(Cli.run("matrix", floor, "--sources", places).out())
        .startsWith("from,'=1+2,-1,\"-2,0\"\n'=1+2,0,1,\n-1,1,0,\n");
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
