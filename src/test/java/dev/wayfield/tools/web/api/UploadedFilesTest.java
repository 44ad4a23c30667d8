package dev.wayfield.tools.web.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.events.internal.Gzip;
import dev.wayfield.formats.MapFiles;
import dev.wayfield.formats.source.ReadOptions;
import io.javalin.http.ContentTooLargeResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UploadedFilesTest {
  private UploadedFiles files;

  @BeforeEach
  void open() throws IOException {
    files = new UploadedFiles(100);
  }

  @AfterEach
  void closingLeavesNothing() throws IOException {
    files.close();
    assertThat(files.folder()).doesNotExist();
  }

  @Test
  void noPathLeadsOutOfTheUpload() throws IOException {
    Path map = add("maps/level.tmx");
    add("t.tsx");
    List<String> pieces =
        List.of("..", "..", ".", "", "maps", "tmp", "x", files.folder().getFileName().toString());
    for (int seed = 0; seed < 2000; seed++) {
      var random = new Random(seed);
      String path =
          random
              .ints(random.nextInt(7), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining("/"));
      assertThat(files.locate(map, path).normalize())
          .as("seed %d: %s", seed, path)
          .startsWithRaw(files.folder());
    }
  }

  /** A Tiled map does not name its project, which is looked for in the folders above it. */
  @Test
  void aProjectIsFoundOnlyInTheUpload() throws IOException {
    try (var tiled = new UploadedFiles(1000)) {
      tiled.add(
          "maps/level.tmj",
          text(
              "{'type':'map','orientation':'orthogonal','width':1,'height':1,'tilewidth':8,'tileheight':8,'tilesets':[],'layers':[{'type':'tilelayer','name':'walls','class':'Rock','width':1,'height':1,'data':[0]}]}"));
      var options = new ReadOptions().locator(tiled);
      // It is empty, so a reader that opened it would fail.
      Files.createFile(tiled.folder().resolve("not-uploaded.tiled-project"));
      assertThat(MapFiles.read(tiled.mapFile(null), options).notes())
          .anyMatch(note -> note.startsWith("found no .tiled-project"));

      tiled.add("game.tiled-project", text("{'folders':['.'],'propertyTypes':[]}"));
      assertThat(MapFiles.read(tiled.mapFile(null), options).notes())
          .contains("read the classes from game.tiled-project");
    }
  }

  @Test
  void foldersTellFilesOfOneNameApart() throws IOException {
    Path map = add("maps/level.tmx");
    Path cave = add("cave/t.tsx");
    Path town = add("town/t.tsx");

    assertThat(files.locate(map, "../cave/t.tsx")).isEqualTo(cave);
    assertThat(files.locate(map, "../town/t.tsx")).isEqualTo(town);
    assertThatThrownBy(() -> files.locate(map, "t.tsx")).hasMessageContaining("several files");
  }

  @Test
  void aFileWithNoFolderStandsInForOneFileOnly() throws IOException {
    Path map = add("level.tmx");
    Path template = add("door.tx");
    Path tileset = add("t.tsx");

    assertThat(files.locate(map, "cave/t.tsx")).isEqualTo(tileset);
    assertThat(files.locate(map, "templates/door.tx")).isEqualTo(template);
    assertThat(files.locate(template, "../cave/t.tsx")).isEqualTo(tileset);
    assertThatThrownBy(() -> files.locate(map, "town/t.tsx")).hasMessageContaining("several files");
  }

  @Test
  void aGridThatIsTooLargeForTheServerIsRefusedByItsHeader() throws IOException {
    files.add("lab.pgm", text("P5 4000 4000 255 "));
    var options = new ReadOptions().locator(files).maxCells(15_999_999);
    assertThatThrownBy(() -> MapFiles.read(files.mapFile(null), options))
        .hasMessageContaining("over the 15,999,999 cells");
  }

  @Test
  void theLimitIsForAllFilesTogether() throws IOException {
    files.add("a", new ByteArrayInputStream(new byte[60]));
    assertThatThrownBy(() -> files.add("a", InputStream.nullInputStream()))
        .hasMessageContaining("twice");
    assertThatThrownBy(() -> files.add("b", new ByteArrayInputStream(Gzip.pack(new byte[41]))))
        .isInstanceOf(ContentTooLargeResponse.class);
  }

  private Path add(String name) throws IOException {
    files.add(name, InputStream.nullInputStream());
    return files.named(name);
  }

  private static InputStream text(String json) {
    return IOUtils.toInputStream(json.replace('\'', '"'), StandardCharsets.UTF_8);
  }
}
