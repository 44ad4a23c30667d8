package dev.wayfield.cli.maps;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wayfield.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MapInspectCommandTest {
  private static final Path SAMPLES = Path.of("src/test/resources/maps");

  @TempDir Path folder;

  @Test
  void tellsWhatWasUnderstood() {
    Cli.Result result = Cli.run("map", "inspect", SAMPLES.resolve("lab.yaml"));
    assertThat(result.status()).isZero();
    assertThat(result.out())
        .isEqualToNormalizingNewlines(
            """
            format      ROS map
            kind        grid, OCTILE moves
            size        4 x 2 cells, 4 open
            factors     1
            resolution  0.05
            bounds      -1.5,2.25 to -1.3,2.35
            components  2
            note        unknown cells are walls, unless --unknown-open: 2
            """);
  }

  @Test
  void takesReadingOptionsAndPrintsJson() {
    Path town = SAMPLES.resolve("town.osm");
    JsonNode facts = Cli.run("map", "inspect", town, "--profile", "foot", "--json").json().get(0);
    assertThat(facts.get("format").asText()).isEqualTo("osm-xml");
    assertThat(facts.get("nodes").asInt()).isEqualTo(3);
    assertThat(facts.get("edges").asInt()).isEqualTo(2);
    assertThat(facts.get("geographic").asBoolean()).isTrue();
  }

  @Test
  void drawsTheMap() throws IOException {
    Path png = folder.resolve("hall.png");
    assertThat(Cli.run("map", "inspect", SAMPLES.resolve("hall.geojson"), "--png", png).out())
        .contains("area 61");
    assertThat(ImageIO.read(png.toFile()).getWidth()).isGreaterThan(1000);
  }

  @Test
  void refusesABadFileOrOptionWithStatusTwo() throws IOException {
    Path file = Files.writeString(folder.resolve("bad.txt"), "...\n..\n");
    Cli.Result ragged = Cli.run("map", "inspect", file);
    assertThat(ragged.status()).isEqualTo(2);
    assertThat(ragged.err()).contains("bad.txt:2: row has 2 cells");
    Cli.Result option = Cli.run("map", "inspect", file, "--moves", "six");
    assertThat(option.status()).isEqualTo(2);
    assertThat(option.err()).contains("must be one of octile, cut-corners, four");
  }
}
