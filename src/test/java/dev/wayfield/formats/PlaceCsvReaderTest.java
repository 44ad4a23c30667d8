package dev.wayfield.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.events.internal.Places;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.source.ReadOptions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlaceCsvReaderTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,x,y\nr1,0.5,2\n",
        "name x y\nr1 0.5 2\n",
        "Robots, by node or by x and y\n\nName,X (m),Y (m)\nr1,0.5,2\n",
        "sep=;\nid;lat;lon\nr1;2;0,5\n",
        "name\tx\ty\tlong\n# idle\nr1\t0.5\t2\tyes\nname\tx\ty\tlong\n"
      })
  void readsAPointHoweverItIsSaved(String text) throws IOException {
    assertThat(read(text)).containsExactly(new NamedPlace("r1", Places.of(0.5, 2.0, null, null)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"node\nBay 2\n", "note,node\nidle,Bay 2\n", "Node ID;note\nBay 2;a, b\n"})
  void aNodeMayHaveASpaceInItsName(String text) throws IOException {
    assertThat(read(text)).containsExactly(new NamedPlace("Bay 2", Places.node("Bay 2")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      name,x,y   | r1,0,5,2,5 | :2: row has 5 cells
      x,y,x,y    | 0,0,1,1    | :1: there are two columns 'x'
      name,node  | r1,        | :2: the row has no place
      name,x,y   | Müller,0,0 | is not UTF-8
      """)
  void refusesWhatItWouldMisread(String header, String row, String error) {
    assertThatThrownBy(() -> read(header + "\n" + row)).hasMessageContaining(error);
  }

  private List<NamedPlace> read(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("places.csv"), text, StandardCharsets.ISO_8859_1);
    return PlaceCsvReader.read(new MapSource(file, new ReadOptions()));
  }
}
