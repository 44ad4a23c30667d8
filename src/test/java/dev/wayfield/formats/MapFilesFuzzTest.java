package dev.wayfield.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.wayfield.events.Grid;
import dev.wayfield.events.internal.Gzip;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.ReadOptions;
import dev.wayfield.formats.source.ReadOptions.Profile;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Any file gives a map or a one-line refusal. The samples lie beside it, for files that name one.
 */
class MapFilesFuzzTest {
  /** Larger maps are as valid, and only slow the fuzzer down. */
  private static final int LAID_OUT_ROWS = 200;

  @TempDir static Path folder;

  @BeforeAll
  static void copySamples() throws IOException {
    for (Path sample : samples("*")) {
      Files.copy(sample, folder.resolve(sample.getFileName()));
    }
  }

  @MethodSource
  @FuzzTest
  void plainText(byte[] content) throws IOException {
    read("fuzzed", content, "fuzzed");
  }

  static Stream<byte[]> plainText() throws IOException {
    return contents("*.{txt,map,csv,gr,obj,mesh}");
  }

  @MethodSource
  @FuzzTest
  void documents(byte[] content) throws IOException {
    read("fuzzed", content, "fuzzed");
  }

  static Stream<byte[]> documents() throws IOException {
    String own = "{\"grid\":{\"rows\":[\"..\",\".@\"],\"factors\":[1,2,3,4]}}";
    return Stream.concat(
        contents("*.{json,geojson,yaml,tmx,osm,xml,graphml}"), Stream.of(own.getBytes(UTF_8)));
  }

  @MethodSource
  @FuzzTest
  void lif(byte[] content) throws IOException {
    read("fuzzed", content, "fuzzed");
  }

  static Stream<byte[]> lif() throws IOException {
    return contents("*.lif*.json");
  }

  @MethodSource
  @FuzzTest
  void openRmf(byte[] content) throws IOException {
    read("fuzzed", content, "fuzzed");
  }

  static Stream<byte[]> openRmf() throws IOException {
    return contents("*.{nav,building}.yaml");
  }

  @MethodSource
  @FuzzTest
  void openTcs(byte[] content) throws IOException {
    read("fuzzed", content, "fuzzed");
  }

  static Stream<byte[]> openTcs() throws IOException {
    return contents("*.opentcs.xml");
  }

  @MethodSource
  @FuzzTest
  void graphMl(byte[] content) throws IOException {
    read("fuzzed", content, "fuzzed");
  }

  static Stream<byte[]> graphMl() throws IOException {
    return contents("*.graphml");
  }

  @MethodSource
  @FuzzTest
  void openStreetMap(byte[] content) throws IOException {
    read(
        "fuzzed",
        content,
        "fuzzed",
        new ReadOptions().profiles(List.of(Profile.CAR, Profile.BIKE, Profile.FOOT)));
  }

  static Stream<byte[]> openStreetMap() throws IOException {
    return contents("*.osm");
  }

  @MethodSource
  @FuzzTest
  void tiledProject(byte[] content) throws IOException {
    Files.writeString(folder.resolve("classes.tmx"), TiledTest.WITH_CLASSES);
    read("game.tiled-project", content, "classes.tmx");
  }

  static Stream<byte[]> tiledProject() throws IOException {
    return contents("*.tiled-project");
  }

  @MethodSource
  @FuzzTest
  void binary(byte[] content) throws IOException {
    read("fuzzed", content, "fuzzed");
  }

  static Stream<byte[]> binary() throws IOException {
    List<byte[]> seeds = new ArrayList<>(contents("*.pgm").toList());
    seeds.add(OpenStreetMapTest.pbf());
    seeds.add(Gzip.pack(seeds.get(0)));
    for (String format : List.of("png", "gif", "bmp", "jpeg", "tiff")) {
      var bytes = new ByteArrayOutputStream();
      ImageIO.write(new BufferedImage(4, 3, BufferedImage.TYPE_BYTE_GRAY), format, bytes);
      seeds.add(bytes.toByteArray());
    }
    return seeds.stream();
  }

  @MethodSource
  @FuzzTest
  void nodesAndScenarios(byte[] content) throws IOException {
    read("depot-nodes.csv", content, "depot-edges.csv");
    read("ring.co", content, "ring.gr");
    try {
      assertThat(ScenarioRow.read(folder.resolve("ring.co")))
          .isNotEmpty()
          .allMatch(row -> row.length() >= 0);
    } catch (MapFormatException refusal) {
      assertClear(refusal);
    }
  }

  static Stream<byte[]> nodesAndScenarios() throws IOException {
    return contents("*{nodes.csv,.co,.scen}");
  }

  private static void read(String name, byte[] content, String map) throws IOException {
    read(name, content, map, new ReadOptions());
  }

  private static void read(String name, byte[] content, String map, ReadOptions options)
      throws IOException {
    Files.write(folder.resolve(name), content);
    try {
      MapFile file = MapFiles.read(folder.resolve(map), options);
      Grid grid = file.definition().getGrid();
      if (grid == null || grid.getRows().size() <= LAID_OUT_ROWS) {
        assertThat(file.layout().nodeCount()).isPositive();
      }
    } catch (MapFormatException refusal) {
      assertClear(refusal);
    }
  }

  private static void assertClear(MapFormatException refusal) {
    assertThat(refusal.getMessage()).contains("; ").doesNotContain("\n");
  }

  private static Stream<byte[]> contents(String glob) throws IOException {
    List<byte[]> contents = new ArrayList<>();
    for (Path sample : samples(glob)) {
      contents.add(Files.readAllBytes(sample));
    }
    return contents.stream();
  }

  private static List<Path> samples(String glob) throws IOException {
    List<Path> samples = new ArrayList<>();
    try (var found = Files.newDirectoryStream(MapFileFixture.SAMPLES, glob)) {
      found.forEach(samples::add);
    }
    return samples.stream().sorted().toList();
  }
}
