package dev.wayfield.local;

import static dev.wayfield.local.LocalPlanner.at;
import static dev.wayfield.local.LocalPlanner.node;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.formats.MapFiles;
import dev.wayfield.formats.MapSamples;
import dev.wayfield.formats.source.MapFormat;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalMapsTest {
  private static final Path MAPS = Path.of("src/test/resources/maps");

  private final LocalPlanner planner = LocalPlanner.create();
  @TempDir Path folder;

  @Test
  void theSamplesCoverEveryFormat() throws IOException {
    assertThat(MapSamples.writeTo(folder))
        .map(file -> MapFiles.read(file).format())
        .contains(MapFormat.values());
  }

  @Test
  void everyFormatLoadsFromInsideAJar() throws IOException {
    List<Path> maps = MapSamples.writeTo(folder.resolve("maps"));
    try (FileSystem jar =
            FileSystems.newFileSystem(folder.resolve("game.jar"), Map.of("create", "true"));
        Stream<Path> files = Files.list(folder.resolve("maps"))) {
      for (Path file : files.toList()) {
        Files.copy(file, jar.getPath("/" + file.getFileName()));
      }
      for (Path map : maps) {
        LoadedMap loaded =
            planner.loadMap("" + map.getFileName(), jar.getPath("/" + map.getFileName()));
        assertThat(loaded.definition()).as("%s", map).isEqualTo(MapFiles.read(map).definition());
      }
    }
  }

  @Test
  void optionsReachTheReaderAndItsNotesComeBack() throws IOException {
    Path file = Files.writeString(folder.resolve("room.txt"), "...\n...\n");
    assertThat(planner.loadMap("eight", file).notes()).isEmpty();
    LoadedMap four = planner.loadMap("four", file, Map.of("moves", "four", "wall-layer", "Rocks"));

    assertThat(four.notes()).containsExactly("--wall-layer has no effect on this format");
    assertThat(planner.route("four", at(0, 0), at(2, 1)).getCost()).isEqualTo(3);
    assertThat(planner.route("eight", at(0, 0), at(2, 1)).getCost()).isBetween(2.41, 2.42);
  }

  @Test
  void aPathAmongTheOptionsIsBesideTheMap() throws IOException {
    Path edges = Files.writeString(folder.resolve("lanes.csv"), "from,to\na,b\n");
    Files.writeString(folder.resolve("stops.csv"), "id,x,y\na,0,0\nb,3,4\n");
    planner.loadMap("m", edges, Map.of("nodes", "stops.csv"));
    assertThat(planner.route("m", node("a"), node("b")).getCost()).isEqualTo(5);
  }

  @Test
  void aWrongFileOrOptionIsNamed() throws IOException {
    Path negative = Files.writeString(folder.resolve("roads.csv"), "from,to,cost\na,b,-3\n");
    assertThatThrownBy(() -> planner.loadMap("m", negative))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("roads.csv:2: the cost -3 is negative");
    assertThatThrownBy(() -> planner.loadMap("m", folder.resolve("none.tmx")))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("no such file");
    assertThatThrownBy(() -> planner.loadMap("m", negative, Map.of("wallLayer", "Rocks")))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("wall-layer");
  }

  @Test
  void aLimitRefusesAMap() {
    var small = LocalPlanner.create(LocalOptions.DEFAULTS.withLimit("grid-cells", 3));
    assertThatThrownBy(() -> small.loadMap("yard", MAPS.resolve("yard.map")))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("the change to 'yard' is refused", "grid-cells");
    assertThatThrownBy(() -> LocalOptions.DEFAULTS.withLimit("grid-cell", 3))
        .hasMessageContaining("did you mean 'grid-cells'");
  }
}
