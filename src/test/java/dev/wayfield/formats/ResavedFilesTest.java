package dev.wayfield.formats;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.ReadOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A sample of each text format, saved again as people do, must give the map of the clean one. */
class ResavedFilesTest extends MapFileFixture {
  private static final List<String> TABLES = List.of("costs.csv", "depot-edges.csv");
  private static final List<String> LINES =
      List.of("yard.map", "rows.txt", "ring.gr", "ramp.obj", "square.mesh");
  private static final List<String> DOCUMENTS =
      List.of(
          "lab.yaml",
          "level.tmx",
          "level.json",
          "streets.geojson",
          "nav2.geojson",
          "plant.lif.json",
          "office.nav.yaml",
          "plant.opentcs.xml",
          "streets.graphml",
          "town.osm",
          "hall.geojson");
  private static final Map<String, String> COMPANIONS =
      Map.of("depot-edges.csv", "depot-nodes.csv", "ring.gr", "ring.co");

  static Stream<String> samples() {
    return Stream.of(TABLES, LINES, DOCUMENTS).flatMap(List::stream);
  }

  static Stream<String> linesAndTables() {
    return Stream.concat(TABLES.stream(), LINES.stream());
  }

  @ParameterizedTest
  @MethodSource("samples")
  void survivesEncodingsAndLineEnds(String name) {
    assertSameBytes(name, "BOM", text -> ("\ufeff" + text).getBytes(UTF_8));
    assertSameBytes(name, "UTF-16", text -> text.replace("UTF-8", "UTF-16").getBytes(UTF_16));
    assertSameBytes(
        name, "UTF-16LE", text -> ("\ufeff" + text.replace("UTF-8", "UTF-16")).getBytes(UTF_16LE));
    assertSameBytes(name, "gzip", text -> gzip(text.getBytes(UTF_8)));
    assertSame(name, "CRLF", text -> text.replace("\n", "\r\n"));
    assertSame(name, "CR", text -> text.replace('\n', '\r'));
    assertSame(name, "blank rows", text -> text.replace("\n", " \n\n"));
    assertSame(name, "no last line end", String::strip);
  }

  @ParameterizedTest
  @MethodSource("linesAndTables")
  void survivesWhatPeopleType(String name) {
    assertSame(name, "title", text -> "Routes from the depot to the stores, May 2024\n\n" + text);
    assertSame(name, "indent", text -> text.indent(2));
    assertSame(
        name,
        "capitals",
        text ->
            text.toUpperCase(Locale.ROOT)
                .replace("DOCK", "Dock")
                .replace("CAFÉ", "Café")
                .replace("STORE", "Store"));
    assertSame(name, "tabs", text -> text.replace(TABLES.contains(name) ? ',' : ' ', '\t'));
    assertSame(
        name,
        "decimal commas",
        text ->
            text.replace(',', ';')
                .replaceAll("(?<=\\d)\\.(?=\\d)", name.equals("rows.txt") ? "." : ","));
  }

  @ParameterizedTest
  @ValueSource(strings = {"costs.csv", "depot-edges.csv"})
  void survivesASpreadsheet(String name) {
    assertSame(name, "quotes", text -> text.replaceAll("[^,\n]+", "\"$0\""));
    assertSame(name, "empty cells", text -> text.replace("\n", ",,\n,,,,\n"));
    assertSame(name, "sep line", text -> "sep=;\n" + text.replace(',', ';'));
    assertSame(name, "grouping", text -> text.replaceAll("\\b1(\\d{3})\\b", "\"1,$1\""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"level.json", "streets.geojson", "nav2.geojson", "plant.lif.json", "hall.geojson"})
  void survivesLooseJson(String name) {
    assertSame(name, "comment", text -> "// exported\n" + text);
    assertSame(
        name,
        "numbers as text",
        text -> text.replaceAll("(?<![\\w.\"])\\d+(\\.\\d+)?(?![\\w.\"])", "\"$0\""));
    assertSame(
        name,
        "capitals",
        text ->
            Pattern.compile("\"\\w+\":")
                .matcher(text)
                .replaceAll(key -> key.group().toUpperCase(Locale.ROOT)));
  }

  /** Whatever is done to a file, it is read or refused: nothing else is thrown. */
  @ParameterizedTest
  @MethodSource("samples")
  void refusesDamageInItsOwnWords(String name) {
    write("lab.pgm", text("lab.pgm"));
    List<String> pieces =
        List.of(
            "", "-1", "0", "1e999", "99999999999", "\"", "\n", "null", "[]", "{}", ",", " ", "x");
    for (int seed = 0; seed < Integer.getInteger("seeds", 40); seed++) {
      var random = new Random(seed);
      var tokens =
          new ArrayList<>(
              Pattern.compile("(?s)[\\w.]+|.")
                  .matcher(text(name))
                  .results()
                  .map(match -> match.group())
                  .toList());
      tokens.set(random.nextInt(tokens.size()), pieces.get(random.nextInt(pieces.size())));
      Path file = write("f", String.join("", tokens));
      assertThat(catchThrowable(() -> MapFiles.read(file).layout()))
          .as("seed %d", seed)
          .satisfiesAnyOf(
              thrown -> assertThat(thrown).isNull(),
              thrown -> assertThat(thrown).isInstanceOf(MapFormatException.class));
    }
  }

  @Test
  void saysWhatAFileIsIfNotAMap() {
    var plain = new ReadOptions();
    assertThat(refusal(folder.resolve("gone"), plain)).startsWith("gone: no such file");
    assertThat(refusal(" \n")).startsWith("f: the file is empty");
    assertThat(refusal("Dear all,\nthe map follows."))
        .startsWith("f: the format of this file is unknown");
    assertThat(refusal(text("yard.map.scen"))).startsWith("f: this is a scenario");
    assertThat(refusal("{\"type\":\"position\",\"agent\":\"a\"}"))
        .startsWith("f: this holds events");
    assertThat(refusal("```\n..\n```")).startsWith("f:1: the map is inside a Markdown code fence");
    assertThat(refusal(write("f", "....".getBytes(UTF_16LE)), plain))
        .contains("no byte-order mark");
    assertThat(
            refusal(write("f", Arrays.copyOf(gzip(text("town.osm").getBytes(UTF_8)), 99)), plain))
        .contains("cut short");
  }

  private void assertSame(String name, String change, Function<String, String> resave) {
    assertSameBytes(name, change, text -> resave.apply(text).getBytes(UTF_8));
  }

  private void assertSameBytes(String name, String change, Function<String, byte[]> resave) {
    write("lab.pgm", text("lab.pgm"));
    String companion = COMPANIONS.get(name);
    if (companion != null) {
      write(companion, resave.apply(text(companion)));
    }
    MapFile resaved = MapFiles.read(write(name, resave.apply(text(name))));
    assertThat(resaved.definition()).as(change).isEqualTo(sample(name).definition());
  }

  private static byte[] gzip(byte[] bytes) {
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
    return packed.toByteArray();
  }
}
