package dev.wayfield.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.events.Moves;
import dev.wayfield.events.internal.Places;
import dev.wayfield.formats.source.MapFormat;
import dev.wayfield.formats.source.ReadOptions;
import dev.wayfield.formats.source.ReadOptions.DecimalMark;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.grid.GridLayout;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextGridsTest extends MapFileFixture {
  @Test
  void readsAMovingAiMapWithTheMovesAskedFor() {
    MapFile map = sample("yard.map", new ReadOptions().moves(Moves.FOUR));
    assertThat(map.format()).isEqualTo(MapFormat.MOVING_AI);
    assertThat(rows(map)).containsExactly("..T.", ".@G.", "S..W");
    assertThat(map.definition().getGrid().getMoves()).isEqualTo(Moves.FOUR);
    assertThat(map.notes()).isEmpty();
  }

  @Test
  void readsPlainRowsAndNotesWhatItPassedOver() {
    MapFile map = read("Ground floor\n####\n12.9\n", new ReadOptions().vehicle("tug"));
    assertThat(rows(map)).containsExactly("####", "12.9");
    assertThat(map.notes())
        .containsExactly(
            "--vehicle has no effect on this format", "ignored lines of text above the data: 1");
  }

  @Test
  void givesEachCellOfACsvItsCostExactlyOnce() {
    var grid = (GridLayout) read("3,1,0\n2,2.5,4\n").layout();
    var map = new LiveMap(grid);
    assertThat(
            Stream.of(
                    grid.node(0, 0),
                    grid.node(1, 0),
                    grid.node(0, 1),
                    grid.node(1, 1),
                    grid.node(2, 1))
                .map(map::factor))
        .containsExactly(300, 100, 200, 250, 400);
    assertThat(map.isWall(grid.node(2, 0))).isTrue();
  }

  @Test
  void keepsWholeCostsAsDigits() {
    MapFile map = read("1 9 X\n# 2 inf\n");
    assertThat(rows(map)).containsExactly(".9@", "@2@");
    assertThat(map.definition().getGrid().getFactors()).isEmpty();
  }

  @Test
  void saysHowItReadATableOfZerosAndOnes() {
    assertThat(rows(read("0,1\n0,0\n"))).containsExactly("@.", "@@");
    assertThat(read("0,1\n0,0\n").notes()).singleElement().asString().contains("--wall-value 1");
    assertThat(rows(read("0,1\n0,0\n", new ReadOptions().wallValue(1.0))))
        .containsExactly(".@", "..");
    assertThat(rows(read("2,-1\n0,1\n", new ReadOptions().wallValue(-1.0))))
        .containsExactly("2@", "..");
  }

  @Test
  void dropsTheLabelsOfADataFrame() {
    assertThat(rows(read(",0,1,2\n0,1,2,3\n1,4,5,6\n"))).containsExactly(".23", "456");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1,250;0,5|1.25",
        "1,250;0.5|1250",
        "1.250;0,5|1250",
        "1.250,0.5|1.25",
        "1 250;0,5|1250",
        "1.250,5;0,5|1250.5"
      })
  void settlesADoubtfulNumberByTheOthers(String row, double first) {
    assertThat(read(row).definition().getGrid().getFactors()).containsExactly(first, 0.5);
  }

  @Test
  void asksWhenNothingSettlesANumber() {
    assertThat(refusal("1;2\n1,250;1\n"))
        .startsWith("f:2: '1,250' is ambiguous: it could mean 1.250 or 1250");
    var comma = new ReadOptions().decimalMark(DecimalMark.COMMA);
    assertThat(read("1,250;1\n", comma).definition().getGrid().getFactors())
        .containsExactly(1.25, 1.0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      type octile/height 2/width 3/map/.../..     | f:6: row has 2 cells, but the header says 3
      type octile/height 2/width 3/map/...        | f:5: the file ends after 1 rows
      type octile/height 1/width 3/map/.../...    | f:6: there are more rows than the 1
      type octile/height 1/width 3/...            | f:4: the header does not end with the line 'map'
      type octile/height 9000/width 9000/map      | f:3: a grid of 9000 x 9000 cells is over the limit
      type octile/height 4294967297/width 1/map/. | f:3: a grid of 1 x 4294967297 cells is over
      type octile/height -1/width 1/map           | f:3: a grid of 1 x -1 cells is empty
      ....//...                                   | f:3: row has 3 cells, but the first row has 4
      ..x./....                                   | f:1: character 3 is 'x', not a cell
      1,1,1/1,1                                   | f:2: row has 2 cells, but the first row has 3
      1,1,1/1,,1                                  | f:2: column 2 is empty
      1,1,1/1,-2,1                                | f:2: the cost '-2' in column 2 is negative
      1,NaN,1/1,1,1                               | f:1: column 2 is 'NaN', which is not a number
      1,1/1,20000                                 | f:2: the cost '20000' in column 2 is outside
      1,1/1,"1/1,1                                | f:2: a quote that opens here is never closed
      """)
  void namesThePlaceAndTheCause(String lines, String message) {
    assertThat(refusal(lines.replace('/', '\n'))).startsWith(message);
  }

  @Test
  void readsScenariosOfGridsAndMeshes() {
    Path file = write("s", "version 1.0\r\n\r\n3 my maps/a.map 9 9 -1.5 2 3 4,5 2.83\r\n");
    ScenarioRow row = ScenarioRow.read(file).get(0);
    assertThat(row).isEqualTo(new ScenarioRow(3, Places.at(-1.5, 2.0), Places.at(3.0, 4.5), 2.83));
    assertThat(row.matches(Math.sqrt(8))).isTrue();
    assertThat(row.matches(2.82)).isFalse();
    assertThatThrownBy(() -> ScenarioRow.read(write("s", "version 1\n0 a.map 9 9 1 2 3 4\n")))
        .hasMessageContaining("s:2: row has 8 columns, not 9");
  }
}
